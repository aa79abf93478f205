r"""Maximise the function $Q$ of a hidden Markov model (13.17) over the initial probabilities and the
transition matrix, under their constraints. Derive the M step (13.18) and (13.19). We write $\gamma_{nk}$ for
$\gamma(z_{nk})$, and $\xi_{njk}$ for $\xi(z_{n-1,j}, z_{nk})$.
"""

from prml_sym.derivations.setups.mixtures import solve_for_mixing
from prml_sym.script import Eq, Exercise, Sum, diff, log

ex = Exercise("The M step for a hidden Markov chain")
N, K = ex.sizes("N K")
n = ex.indices("n", N)
j, k, l = ex.indices("j k l", K)
mixing, A, gamma, xi = ex.scalars(r"\pi_k A_{jk} \gamma_{nk} \xi_{njk}", positive=True)
row_multiplier = ex.scalars(r"\eta_j")

ex.assume(N >= 2, why="The sequence has at least one transition.")
Q = ex.define(
    "Q",
    Sum(gamma[1, k] * log(mixing[k]), k) + Sum(xi[n, j, k] * log(A[j, k]), (n, 2, N), j, k),
    why="The emission term of (13.17) is free of these parameters, so we leave it out.",
)
solve_for_mixing(ex, Q, mixing, k, gamma[1, k], Sum(gamma[1, j], j), tag="13.18")

moves, departures = Sum(xi[n, j, k], (n, 2, N)), Sum(xi[n, j, l], l, (n, 2, N))
gradient = ex.step(
    diff(Q + Sum(row_multiplier[j] * (Sum(A[j, k], k) - 1), j), A[j, k]),
    moves / A[j, k] + row_multiplier[j],
    why=r"Each row of the transition matrix needs a multiplier $\eta_j$ of its own.",
)
ex.assume(Eq(gradient.right, 0), Eq(Sum(A[j, k], k), 1), why="Set this to zero, and impose the constraints.")
scaled = ex.step(row_multiplier[j] * A[j, k], -moves, why="Multiply by $A_{jk}$.")
value = ex.step(row_multiplier[j], -departures, why="Sum over $k$.", using=[scaled])
ex.step(A[j, k], moves / departures, tag="13.19", why=r"Eliminate $\eta_j$.", using=[scaled, value])
