r"""Check that the uniform density on an interval is normalised, and find its mean and its variance."""

from prml_sym.script import Exercise, Integral

ex = Exercise("The uniform distribution")
x, a, b = ex.scalars("x a b")
ex.assume(a < b)

p = ex.define("p", 1 / (b - a), of=[x], tag="2.278", why="The density is constant between $a$ and $b$.")
ex.step(Integral(p(x), (x, a, b)), 1)
first = ex.step(
    Integral(x * p(x), (x, a, b)), (b**2 - a**2) / (2 * (b - a)), why="Integrate $x$ for the mean."
)
mean = ex.step(first.right, (a + b) / 2)
second = ex.step(
    Integral(x**2 * p(x), (x, a, b)), (b**3 - a**3) / (3 * (b - a)), why="Do the same for $x^2$."
)
ex.step(
    Integral((x - mean.right) ** 2 * p(x), (x, a, b)),
    (a**2 + a * b + b**2) / 3 - mean.right**2,
    why="The variance is the second moment less the squared mean.",
)
ex.step(second.right - mean.right**2, (b - a) ** 2 / 12)
