r"""Average a Gaussian vector over a gamma distribution of the scale of its precision, as in (2.161). Show
that the result is the multivariate Student distribution (2.162), and that it is normalised.
"""

from prml_sym.script import Exercise, Gam, Gamma, Integral, Normal, det, exp, inv, pi, sqrt

ex = Exercise("The multivariate Student distribution")
D = ex.sizes("D")
x, mu = ex.vectors(r"x \mu", D)
Lambda = ex.matrices(r"\Lambda", D, definite=True)
eta, nu = ex.scalars(r"\eta \nu", positive=True)

gaussian, weight = Normal(x, mu, inv(eta * Lambda)), Gam(eta, nu / 2, nu / 2)
p = ex.define("p", Integral(gaussian * weight, eta), of=[x], tag="2.161")
square = ex.define(r"\Delta^2", (x - mu).T @ Lambda @ (x - mu), tag="2.163")
c = ex.define("c", (nu / 2) ** (nu / 2) * sqrt(det(Lambda)) / (Gamma(nu / 2) * (2 * pi) ** (D / 2)))
shape, rate = (D + nu) / 2, (nu + square) / 2
ex.step(p(x), c * Integral(eta ** (shape - 1) * exp(-rate * eta), eta), why=r"Gather the factors in $\eta$.")
ex.step(p(x), c * Gamma(shape) * rate ** (-shape), why="The integral is that of a gamma density.")
ex.step(
    p(x),
    Gamma(shape) * sqrt(det(Lambda)) / (Gamma(nu / 2) * (pi * nu) ** (D / 2)) * (1 + square / nu) ** (-shape),
    tag="2.162",
    why=r"Take $\nu / 2$ out of the last factor.",
)
swapped = ex.step(
    Integral(p(x), x),
    Integral(Integral(gaussian, x) * weight, eta),
    why="For the mass, exchange the two integrals.",
)
inner = ex.step(
    swapped.right, Integral(weight, eta), why="The Gaussian is normalised, and so is the gamma density."
)
ex.step(inner.right, 1)
