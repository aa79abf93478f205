r"""Find the Kullback-Leibler divergence between two Gaussians in one variable."""

from prml_sym.script import Exercise, Integral, Normal, Rational, log

ex = Exercise("The divergence between two Gaussians")
x, mu, m = ex.scalars(r"x \mu m")
sigma, s = ex.scalars(r"\sigma s", positive=True)

p = ex.define("p", Normal(x, mu, sigma**2), of=[x])
q = ex.define("q", Normal(x, m, s**2), of=[x])
divergence = ex.define(r"\mathrm{KL}", -Integral(p(x) * log(q(x) / p(x)), x), tag="1.113")
ex.step(
    -log(q(x) / p(x)),
    log(s / sigma) + (x - m) ** 2 / (2 * s**2) - (x - mu) ** 2 / (2 * sigma**2),
    why="The logarithm of the ratio is a quadratic.",
)
ex.step(Integral(p(x) * (x - mu) ** 2, x), sigma**2, why="One square averages to the variance.")
other = ex.step(
    Integral(p(x) * (x - m) ** 2, x),
    Integral(p(x) * ((x - mu) ** 2 + 2 * (x - mu) * (mu - m) + (mu - m) ** 2), x),
    why=r"Expand the other about $\mu$.",
)
ex.step(other.right, sigma**2 + (mu - m) ** 2, why="Its middle term averages to zero.")
ex.step(
    divergence,
    log(s / sigma) + (sigma**2 + (mu - m) ** 2) / (2 * s**2) - Rational(1, 2),
    why="Add the three averages.",
)
