r"""Find the differential entropy of a Gaussian in one variable."""

from prml_sym.script import Exercise, Integral, Normal, log, pi

ex = Exercise("The entropy of a Gaussian")
x, mu = ex.scalars(r"x \mu")
sigma = ex.scalars(r"\sigma", positive=True)

p = ex.define("p", Normal(x, mu, sigma**2), of=[x], tag="1.109")
H = ex.define("H", -Integral(p(x) * log(p(x)), x), tag="1.104")
constant = log(2 * pi * sigma**2) / 2
ex.step(-log(p(x)), constant + (x - mu) ** 2 / (2 * sigma**2), why="The log density is a quadratic.")
mass, spread = Integral(p(x), x), Integral(p(x) * (x - mu) ** 2, x)
ex.step(H, constant * mass + spread / (2 * sigma**2), why="Integrate it term by term.")
ex.step(mass, 1, tag="1.105", why="The integrals are the mass and the variance.")
ex.step(spread, sigma**2, tag="1.107")
ex.step(H, (1 + log(2 * pi * sigma**2)) / 2, tag="1.110")
