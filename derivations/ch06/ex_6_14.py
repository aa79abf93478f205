r"""Find the Fisher kernel (6.33) of a Gaussian whose mean $\boldsymbol\mu$ is the parameter and whose
covariance $\mathbf{S}$ is fixed.
"""

from prml_sym.script import Exercise, Integral, Normal, det, diff, inv, log, pi

ex = Exercise("The Fisher kernel of a Gaussian")
D = ex.sizes("D")
u, v, mu = ex.vectors(r"x x' \mu", D)
S = ex.matrices("S", D, definite=True)

p = Normal(u, mu, S)
ex.step(
    log(p),
    -D / 2 * log(2 * pi) - log(det(S)) / 2 - (u - mu).T @ inv(S) @ (u - mu) / 2,
    why="The log density is quadratic in the mean.",
)
g = ex.define("g", diff(log(p), mu), of=[mu, u], tag="6.32", why="Its gradient is the Fisher score.")
ex.step(g(mu, u), inv(S) @ (u - mu))
F = ex.define(
    "F",
    Integral(g(mu, u) @ g(mu, u).T * p, u),
    tag="6.34",
    why="The Fisher information is the mean of the score's outer product.",
)
ex.step(F, inv(S) @ Integral((u - mu) @ (u - mu).T * p, u) @ inv(S))
ex.step(F, inv(S), why=r"The integral is the covariance $\mathbf{S}$.")
k = ex.define("k", g(mu, u).T @ inv(F) @ g(mu, v), of=[u, v], tag="6.33", why="So the Fisher kernel")
ex.step(k(u, v), (u - mu).T @ inv(S) @ (v - mu), why="is the inner product of the Mahalanobis distance.")
