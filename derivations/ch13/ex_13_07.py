r"""A hidden Markov model has Gaussian emission densities. Maximise $Q$ over their means and covariances, and
derive the M step (13.20) and (13.21). We write $\gamma_{nk}$ for $\gamma(z_{nk})$.
"""

from prml_sym.derivations.setups.mixtures import solve_for_covariance, solve_for_mean
from prml_sym.script import Exercise, Normal, Sum, log

ex = Exercise("The M step for Gaussian emissions")
N, D, K = ex.sizes("N D K")
n, k = ex.indices("n", N), ex.indices("k", K)
x, mu = ex.vectors(r"x_n \mu_k", D)
Sigma = ex.matrices(r"\Sigma_k", D, definite=True)
gamma = ex.scalars(r"\gamma_{nk}", positive=True)

Q = ex.define(
    "Q",
    Sum(gamma[n, k] * log(Normal(x[n], mu[k], Sigma[k])), n, k),
    why="Only the last term of (13.17) depends on the emission densities.",
)
count = Sum(gamma[n, k], n)
solve_for_mean(ex, Q, mu[k], Sigma[k], Sum(gamma[n, k] * x[n], n), count, tag="13.20")
scatter = Sum(gamma[n, k] * (x[n] - mu[k]) @ (x[n] - mu[k]).T, n)
solve_for_covariance(ex, Q, Sigma[k], scatter, count, tag="13.21")
