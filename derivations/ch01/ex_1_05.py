r"""The variance of $f(x)$ is its mean squared distance from its mean. Show that it is also the mean of the
square less the square of the mean.
"""

from prml_sym.script import E, Exercise, var

ex = Exercise("The variance from two moments")
x = ex.scalars("x")
f = ex.scalars("f", of=[x])
ex.random(x, why="The distribution of $x$ is arbitrary.")

mean = E(f(x))
spread = ex.step(var(f(x)), E((f(x) - mean) ** 2), tag="1.38", why="Start from the definition.")
square = ex.step(spread.right, E(f(x) ** 2 - 2 * f(x) * mean + mean**2), why="Expand the square.")
ex.step(
    square.right,
    E(f(x) ** 2) - 2 * mean * mean + mean**2,
    why="The expectation is linear, and the mean is a constant.",
)
ex.step(var(f(x)), E(f(x) ** 2) - mean**2, tag="1.39", why="Collect the terms.")
