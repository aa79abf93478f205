r"""Derive the EM equations of a Gaussian mixture whose components all share one covariance matrix
$\boldsymbol\Sigma$.
"""

from prml_sym.derivations.setups.mixtures import (
    responsibilities,
    solve_for_covariance,
    solve_for_mean,
    solve_for_mixing,
)
from prml_sym.script import Exercise, Normal, Sum, exp, inv, log

ex = Exercise("EM with a shared covariance")
N, D, K = ex.sizes("N D K")
n = ex.indices("n", N)
k, j = ex.indices("k j", K)
x, mu = ex.vectors(r"x_n \mu_k", D)
Sigma = ex.matrices(r"\Sigma", D, definite=True)
mixing = ex.scalars(r"\pi_k", positive=True)

joint = ex.define(
    "p_{nk}",
    mixing[k] * Normal(x[n], mu[k], Sigma),
    why=r"The joint probability of $\mathbf{x}_n$ and component $k$ is",
)
weight = ex.define(
    r"\rho_{nk}",
    mixing[k] * exp(-(x[n] - mu[k]).T @ inv(Sigma) @ (x[n] - mu[k]) / 2),
    why="Without the normalising constant of the Gaussian, it is",
)
ex.step(
    joint[n, k] / Sum(joint[n, j], j),
    weight[n, k] / Sum(weight[n, j], j),
    why="The E step is Bayes' theorem, as in (9.13). The shared normalising constant cancels.",
)

gamma, count = responsibilities(ex, n, k)
Q = ex.define("Q", Sum(gamma[n, k] * (log(mixing[k]) + log(Normal(x[n], mu[k], Sigma))), n, k), tag="9.40")
solve_for_mean(ex, Q, mu[k], Sigma, Sum(gamma[n, k] * x[n], n), count[k], tag="9.17")
ex.step(Sum(count[k], k), N, why="Every point of every component bears on the shared covariance.")
solve_for_covariance(ex, Q, Sigma, Sum(gamma[n, k] * (x[n] - mu[k]) @ (x[n] - mu[k]).T, n, k), N)
solve_for_mixing(ex, Q, mixing, k, count[k], N, tag="9.22")
