r"""Maximise the function $Q$ of a mixture of linear regression models over the mixing coefficients, with a
Lagrange multiplier for their sum. Derive the M step (14.38).
"""

from prml_sym.derivations.setups.mixtures import responsibilities, solve_for_mixing
from prml_sym.script import Exercise, Normal, Sum, log

ex = Exercise("The M step for the coefficients of a mixture of regressions")
N, K, M = ex.sizes("N K M")
n, k = ex.indices("n", N), ex.indices("k", K)
w, phi = ex.vectors(r"w_k \phi_n", M)
t = ex.scalars("t_n")
mixing, beta = ex.scalars(r"\pi_k \beta", positive=True)
gamma, count = responsibilities(ex, n, k)

Q = ex.define(
    "Q",
    Sum(gamma[n, k] * (log(mixing[k]) + log(Normal(t[n], w[k].T @ phi[n], 1 / beta))), n, k),
    why="The expectation of (14.36) is",
)
ex.step(Sum(count[k], k), N, why="The responsibilities of each point add up to one.")
solve_for_mixing(ex, Q, mixing, k, count[k], N, tag="14.38")
