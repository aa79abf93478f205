r"""Extend exercise 14.3 to any error $E(y)$ that is convex in the prediction $y$: the expected error of a
committee is at most the average of its members' expected errors. We take $E$ to be differentiable.
"""

from prml_sym.script import Exercise, Integral, Sum, convex, for_all, gradient

ex = Exercise("A committee under a convex error")
M = ex.sizes("M")
m = ex.indices("m", M)
x, z = ex.vectors("x", ex.sizes("D")), ex.scalars("y")
y = ex.scalars("y_m", of=[x])
p = ex.scalars("p", of=[x], positive=True)
error = ex.scalars("E", of=[z])
ex.assume(convex(error(z), z))

mean = ex.define(r"y_{\mathrm{COM}}", Sum(y[m](x), m) / M, of=[x], tag="14.7")
slope = gradient(error(z), z, mean(x))
tangent = error(mean(x)) + slope * (y[m](x) - mean(x))
ex.show(
    error(y[m](x)) >= tangent,
    why="At any input, the error lies above its tangent at the committee's prediction.",
)
ex.step(Sum(tangent, m) / M, error(mean(x)), why="On average over the members, the linear term cancels.")
jensen = ex.show(
    for_all(error(mean(x)) <= Sum(error(y[m](x)), m) / M, x), why="This gives Jensen's inequality (1.115)."
)
average = ex.define(
    r"E_{\mathrm{AV}}", Sum(Integral(error(y[m](x)) * p(x), x), m) / M, why="Now average over the input."
)
committee = ex.define(r"E_{\mathrm{COM}}", Integral(error(mean(x)) * p(x), x))
ex.show(committee <= average, tag="14.54", using=[jensen])
