r"""Minimise the expected exponential error (14.27) over all functions $y(\mathbf{x})$, and show that the best
is half the log odds. Here $p_+$ and $p_-$ are the probabilities of $t = 1$ and $t = -1$ given the input.
"""

from prml_sym.script import Eq, Exercise, Integral, exp, log, sqrt, subs, variation

ex = Exercise("The minimiser of the exponential error")
D = ex.sizes("D")
x = ex.vectors("x", D)
p, plus, minus = ex.scalars("p p_+ p_-", of=[x], positive=True)
y = ex.scalars("y", of=[x])

local = exp(-y(x)) * plus(x) + exp(y(x)) * minus(x)
error = ex.define("E", Integral(local * p(x), x), tag="14.27", why="Write out the sum over the two targets.")
slope = ex.step(
    variation(error, y(x)), (exp(y(x)) * minus(x) - exp(-y(x)) * plus(x)) * p(x), why="Vary the function."
).right
with ex.suppose(Eq(slope, 0), why="Set this to zero."):
    odds = ex.step(exp(2 * y(x)), plus(x) / minus(x), why="Gather the exponentials,")
    best = ex.step(
        y(x), log(plus(x) / minus(x)) / 2, tag="14.28", why="and take logarithms.", using=[odds]
    ).right
floor = ex.step(
    subs(local, {y(x): best}),
    2 * sqrt(plus(x) * minus(x)),
    why="This function leaves, at each input, the error",
).right
ex.step(
    local - floor,
    (exp(-y(x) / 2) * sqrt(plus(x)) - exp(y(x) / 2) * sqrt(minus(x))) ** 2,
    why="Any other exceeds that by a square, so it is the minimum.",
)
