r"""Use Jensen's inequality for the square to show that the expected squared error of a committee is at most
the average of its members' errors, with no assumption about those errors.
"""

from prml_sym.script import E, Exercise, Sum

ex = Exercise("A committee is no worse than its average member")
M = ex.sizes("M")
m = ex.indices("m", M)
error = ex.scalars(r"\epsilon_m")

mean, mean_square = Sum(error[m], m) / M, Sum(error[m] ** 2, m) / M
ex.step(
    mean_square - mean**2,
    Sum((error[m] - mean) ** 2, m) / M,
    why=r"At any input, the gap in Jensen's inequality is the spread of the errors $\epsilon_m$.",
)
ex.show(mean**2 <= mean_square, why="This is never negative.")

ex.random(error, why="Now let the input be random, and the errors with it.")
average = ex.define(r"E_{\mathrm{AV}}", Sum(E(error[m] ** 2), m) / M, tag="14.10")
committee = ex.define(r"E_{\mathrm{COM}}", E(mean**2), tag="14.11")
gap = ex.step(
    average - committee, E(Sum((error[m] - mean) ** 2, m)) / M, why="Take the expectation of the gap."
)
ex.show(committee <= average, tag="14.54", using=[gap])
