r"""In the model of Exercise 4.9, let the classes be Gaussian with one shared covariance matrix. Find the
maximum likelihood means and covariance.
"""

from prml_sym.derivations.setups.classification import one_hot_targets
from prml_sym.script import Eq, Exercise, Normal, Sum, diff, inv, log

ex = Exercise("Maximum likelihood for Gaussian classes")
N, M, K = ex.sizes("N M K")
n = ex.indices("n", N)
k, j = ex.indices("k j", K)
phi, mu = ex.vectors(r"\phi_n \mu_k", M)
Sigma = ex.matrices(r"\Sigma", M, definite=True)
prior = ex.scalars(r"\pi_k", positive=True)
t = one_hot_targets(ex, n, k)

count = ex.define("N_k", Sum(t[n, k], n), why="Count the points of each class.")
L = ex.define(
    "L",
    Sum(t[n, k] * (log(prior[k]) + log(Normal(phi[n], mu[k], Sigma))), n, k),
    why="With the densities (4.160), the log likelihood is",
)
gap = phi[n] - mu[k]
slope = ex.step(
    diff(L, mu[j]), inv(Sigma) @ Sum(t[n, j] * (phi[n] - mu[j]), n), why="Differentiate by one mean."
)
with ex.suppose(Eq(slope.right, 0), why="Set this to zero."):
    ex.step(count[j] * mu[j], Sum(t[n, j] * phi[n], n), why="Multiply by the covariance.")
    ex.step(
        mu[j], Sum(t[n, j] * phi[n], n) / count[j], tag="4.161", why="So a class with points has the mean"
    )

S = ex.define(
    "S_k", Sum(t[n, k] * gap @ gap.T, n) / count[k], tag="4.163", why="Each class has the covariance"
)
scatter = Sum(count[k] * S[k], k)
slope = ex.step(
    diff(L, Sigma),
    -N * inv(Sigma) / 2 + inv(Sigma) @ scatter @ inv(Sigma) / 2,
    why="Differentiate by the shared covariance. The targets sum to $N$.",
)
ex.solve(Eq(slope.right, 0), Sigma, Sum(count[k] / N * S[k], k), tag="4.162", why="Set this to zero.")
