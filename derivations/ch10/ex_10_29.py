r"""Show that $f(x) = \ln x$ is concave. Find its dual function $g(\lambda)$ from (10.133), and check that
minimising $\lambda x - g(\lambda)$, as in (10.132), gives the logarithm back.
"""

from prml_sym.script import Exercise, diff, log, subs

ex = Exercise("The dual of the logarithm")
x, slope = ex.scalars(r"x \lambda", positive=True)

f = ex.define("f", log(x), of=[x])
ex.step(diff(f(x), x, x), -1 / x**2, why="Differentiate twice.")
ex.show(diff(f(x), x, x) < 0, why="So the logarithm is concave.")

gap = slope * x - f(x)
ex.step(diff(gap, x), slope - 1 / x, why="For the dual, minimise the gap between a line and the function.")
with ex.suppose():
    touching = ex.minimise(gap, x, 1 / slope)
g = ex.define("g", subs(gap, touching), of=[slope], tag="10.133", why="The dual is the least gap.")
ex.step(g(slope), 1 + log(slope))

line = slope * x - g(slope)
ex.step(diff(line, slope), x - 1 / slope, why="Now minimise over the slope.")
with ex.suppose():
    best = ex.minimise(line, slope, 1 / x)
ex.step(subs(line, best), log(x), tag="10.132", why="The least value is the function that we began with.")
