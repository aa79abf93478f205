r"""Let $\mathbf{z}$ be a standard Gaussian vector, and let $\boldsymbol\Sigma = \mathbf{L} \mathbf{L}^T$.
Show that $\boldsymbol\mu + \mathbf{L} \mathbf{z}$ is Gaussian, with the mean $\boldsymbol\mu$ and the
covariance $\boldsymbol\Sigma$.
"""

from prml_sym.script import E, Exercise, Normal, cov, det, eye, inv

ex = Exercise("Sampling a Gaussian by a Cholesky factor")
D = ex.sizes("D")
z, mu, u = ex.vectors(r"z \mu u", D)
L = ex.matrices("L", D)

Sigma = ex.define(r"\Sigma", L @ L.T, why="The covariance and the new variable are")
y = ex.define("y", mu + L @ z)
ex.random(Normal(z, 0, eye(D)))
ex.step(E(y), mu + L @ E(z), why="Expectation is linear,")
ex.step(E(y), mu, why="and the noise has mean zero.")
ex.step(cov(y), L @ E(z @ z.T) @ L.T, why="Subtract the mean and take the outer product.")
ex.step(cov(y), Sigma, why="The middle factor is the identity.")
ex.step(
    Normal(inv(L) @ (u - mu), 0, eye(D)) / abs(det(L)),
    Normal(u, mu, Sigma),
    why=r"By the change of variables (11.9), the density of $\mathbf{y}$ at any point is Gaussian.",
)
