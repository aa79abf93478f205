r"""In the linear-Gaussian model, find the marginal distribution of $\mathbf{y}$ by completing the square in
$\mathbf{x}$ and integrating it out.
"""

from prml_sym.derivations.setups.latent_gaussian import linear_gaussian
from prml_sym.script import Exercise, Integral, Normal, det, exp, inv, pi, sqrt

ex = Exercise("The marginal of a linear-Gaussian model")
x, mu, Lambda, y, A, b, L = linear_gaussian(ex)

joint = Normal(x, mu, inv(Lambda)) * Normal(y, A @ x + b, inv(L))
Sigma = ex.define(r"\Sigma", inv(Lambda + A.T @ L @ A))
r = ex.define("r", y - A @ mu - b, why=r"Measure $\mathbf{y}$ from its value at the prior mean.")
m = ex.define("m", mu + Sigma @ A.T @ L @ r)
precision = L - L @ A @ Sigma @ A.T @ L
square = (x - m).T @ inv(Sigma) @ (x - m)
ex.step(
    (x - mu).T @ Lambda @ (x - mu) + (y - A @ x - b).T @ L @ (y - A @ x - b),
    square + r.T @ precision @ r,
    why="Complete the square in the exponent of the joint density.",
)
ex.step(
    Integral(exp(-square / 2), x),
    (2 * pi) ** (x.shape[0] / 2) * sqrt(det(Sigma)),
    why=r"The first term integrates to a constant, which leaves a Gaussian in $\mathbf{r}$ with mean zero.",
)
covariance = inv(L) + A @ inv(Lambda) @ A.T
ex.step(precision, inv(covariance), tag="2.110", why="The Woodbury identity (2.289) gives its covariance.")
ex.step(Integral(joint, x), Normal(y, A @ mu + b, covariance), tag="2.115", why="The mean is (2.109).")
