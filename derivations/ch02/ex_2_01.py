r"""Check that the Bernoulli distribution is normalised, and find its mean, its variance and its entropy."""

from prml_sym.script import Exercise, Sum, log

ex = Exercise("The Bernoulli distribution")
x = ex.indices("x", 1, start=0)
mu = ex.scalars(r"\mu", within=(0, 1))

p = ex.define("p", mu**x * (1 - mu) ** (1 - x), of=[x], tag="2.2")
ex.step(p(0), 1 - mu, why="Every sum below has just these two terms.")
ex.step(p(1), mu)
ex.step(Sum(p(x), x), 1, tag="2.257")
ex.step(Sum(x * p(x), x), mu, tag="2.258", why="Only $x = 1$ adds to the mean.")
spread = ex.step(
    Sum((x - mu) ** 2 * p(x), x),
    mu**2 * (1 - mu) + (1 - mu) ** 2 * mu,
    why="The variance is the mean squared distance from it.",
)
ex.step(spread.right, mu * (1 - mu), tag="2.259")
ex.step(
    -Sum(p(x) * log(p(x)), x),
    -mu * log(mu) - (1 - mu) * log(1 - mu),
    tag="2.260",
    why="The entropy is the mean of the negative log probability.",
)
