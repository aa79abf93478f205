r"""A binary variable takes the values $-1$ and $1$, with the distribution below. Check that it is normalised,
and find its mean, its variance and its entropy.
"""

from prml_sym.script import Exercise, Sum, log

ex = Exercise("A symmetric form of the Bernoulli distribution")
x = ex.scalars("x", within={-1, 1})
mu = ex.scalars(r"\mu", within=(-1, 1))

low, high = (1 - mu) / 2, (1 + mu) / 2
p = ex.define("p", low ** ((1 - x) / 2) * high ** ((1 + x) / 2), of=[x], tag="2.261")
ex.step(p(-1), low, why="At each value, one exponent is 0 and the other is 1.")
ex.step(p(1), high)
ex.step(Sum(p(x), x), 1, why="So the distribution is normalised.")
ex.step(Sum(x * p(x), x), mu, why="The mean is the difference of the two probabilities.")
ex.step(Sum(x**2 * p(x), x), 1, why="The square is always one,")
ex.step(Sum((x - mu) ** 2 * p(x), x), 1 - mu**2, why="which gives the variance.")
ex.step(-Sum(p(x) * log(p(x)), x), -low * log(low) - high * log(high), why="The entropy has two terms.")
