r"""Use the first two derivatives of the von Mises density (2.179) to find its maximum and its minimum."""

from prml_sym.script import Eq, Exercise, cos, diff, exp, pi, sin, subs

ex = Exercise("The extremes of a von Mises distribution")
theta, theta0 = ex.scalars(r"\theta \theta_0")
m = ex.scalars("m", positive=True)
I0 = ex.scalars("I_0", of=[m], positive=True)

p = ex.define("p", exp(m * cos(theta - theta0)) / (2 * pi * I0(m)), of=[theta], tag="2.179")
ex.step(p(theta + 2 * pi), p(theta), why=r"Angles matter only modulo $2\pi$.")
slope, curvature = diff(p(theta), theta), diff(p(theta), theta, theta)
ex.step(slope, -m * sin(theta - theta0) * p(theta), why="Differentiate twice.")
ex.step(curvature, (m**2 * sin(theta - theta0) ** 2 - m * cos(theta - theta0)) * p(theta))
with ex.suppose(Eq(slope, 0), why="The density is positive, so where"):
    ex.step(sin(theta - theta0), 0, why=r"the angle is $\theta_0$ or $\theta_0 + \pi$, since")
for point, factor, where in ((theta0, -m, "first"), (theta0 + pi, m, "second")):
    ex.step(subs(slope, {theta: point}), 0, why=f"At the {where} of these,")
    ex.step(subs(curvature, {theta: point}), factor * p(point))
ex.show(subs(curvature, {theta: theta0}) < 0, why="So the first is the maximum, and the second the minimum.")
ex.show(subs(curvature, {theta: theta0 + pi}) > 0)
