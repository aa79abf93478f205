r"""Show that the multivariate Student distribution (2.162) tends to a Gaussian as $\nu \to \infty$."""

from prml_sym.script import Exercise, Gamma, Limit, Normal, St, det, exp, inv, log, oo, pi, sqrt

ex = Exercise("The multivariate Student distribution tends to a Gaussian")
D = ex.sizes("D")
x, mu = ex.vectors(r"x \mu", D)
Lambda = ex.matrices(r"\Lambda", D, definite=True)
nu = ex.scalars(r"\nu", positive=True)

square = ex.define(r"\Delta^2", (x - mu).T @ Lambda @ (x - mu), tag="2.163")
ratio = Gamma((D + nu) / 2) / (Gamma(nu / 2) * (nu / 2) ** (D / 2))
shape = (1 + square / nu) ** (-(D + nu) / 2)
ex.step(
    St(x, mu, Lambda, nu),
    sqrt(det(Lambda)) / (2 * pi) ** (D / 2) * ratio * shape,
    why="Take the Gaussian's constant out of (2.162).",
)
ex.step(Limit(ratio, nu, oo), 1, why="By Stirling's formula, the second factor tends to one.")
ex.step(
    Limit(-(D + nu) / 2 * log(1 + square / nu), nu, oo),
    -square / 2,
    why="In the logarithm of the third, only the first order survives.",
)
ex.step(Limit(shape, nu, oo), exp(-square / 2))
ex.step(Limit(St(x, mu, Lambda, nu), nu, oo), Normal(x, mu, inv(Lambda)), why="Multiply the limits.")
