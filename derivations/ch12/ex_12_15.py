r"""Maximise the expected complete-data log likelihood (12.53) of probabilistic PCA, and derive the M step
(12.56) and (12.57). The mean $\boldsymbol\mu$ is already at the sample mean.
"""

from prml_sym.script import E, Exercise, Normal, Sum, diff, eye, inv, log, norm, pi, stationary, trace

ex = Exercise("The M step of probabilistic PCA")
N, D, M = ex.sizes("N D M")
n = ex.indices("n", N)
x, centre = ex.vectors(r"x_n \bar{x}", D)
z = ex.vectors("z_n", M)
W = ex.matrices("W", D, M)
sigma = ex.scalars(r"\sigma", positive=True)

ex.random(z, why="The latent variables follow the posterior of the E step, which is held fixed.")
complete = log(Normal(x[n], W @ z[n] + centre, sigma**2 * eye(D))) + log(Normal(z[n], 0, eye(M)))
Q = ex.define("Q", Sum(E(complete), n), tag="12.53")
d, second = x[n] - centre, E(z[n] @ z[n].T)
error = Sum(norm(d) ** 2 - 2 * E(z[n]).T @ W.T @ d + trace(second @ W.T @ W), n)
ex.step(
    Q,
    -N * (D * log(2 * pi * sigma**2) + M * log(2 * pi)) / 2
    - Sum(trace(second), n) / 2
    - error / (2 * sigma**2),
    why="Expand the squares, and take their expectations.",
)
cross = Sum(d @ E(z[n]).T, n)
ex.step(diff(Q, W), (cross - W @ Sum(second, n)) / sigma**2, why=r"Differentiate by $\mathbf{W}$.")
with ex.suppose():
    ex.solve(stationary(Q, W), W, cross @ inv(Sum(second, n)), tag="12.56")
ex.step(diff(Q, sigma), error / sigma**3 - N * D / sigma, why=r"Differentiate by $\sigma$.")
ex.solve(stationary(Q, sigma), sigma**2, error / (N * D), tag="12.57")
