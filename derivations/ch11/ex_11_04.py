r"""Let $(z_1, z_2)$ be uniform on the unit disc. Show that the Box-Muller method makes two independent
standard Gaussians of it. The logarithm in (11.10) and (11.11) is corrected to that of $r^2$.
"""

from prml_sym.script import Exercise, Matrix, Normal, det, diff, exp, log, pi, sqrt

ex = Exercise("The Box-Muller method")
z1, z2 = ex.scalars("z_1 z_2")

s = ex.define("s", z1**2 + z2**2, why="Write $s$ for the squared radius $r^2$.")
ex.assume(s > 0, s < 1, why=r"The disc has the area $\pi$, so the density is $1 / \pi$ where")
g = ex.define("g", sqrt(-2 * log(s) / s), why="The method scales both coordinates by one factor.")
y1, y2 = ex.define("y_1", z1 * g, tag="11.10"), ex.define("y_2", z2 * g, tag="11.11")
radius = ex.step(y1**2 + y2**2, -2 * log(s), why="It keeps the direction, and changes the radius.")
ex.step(s, exp(-radius.left / 2), why="This can be undone, so each point of the plane is reached once.")
rate = -2 * (1 - log(s)) / (s**2 * g)
for z in (z1, z2):
    ex.step(diff(g, z), z * rate, why="Differentiate the factor." if z is z1 else "")
J = ex.define(
    "J", Matrix([[diff(y, z) for z in (z1, z2)] for y in (y1, y2)]), why="The Jacobian matrix of the map is"
)
ex.step(det(J), g**2 + g * (z1 * diff(g, z1) + z2 * diff(g, z2)), why="In its determinant, two terms cancel.")
volume = ex.step(det(J), -2 / s)
density = ex.step(
    1 / (pi * abs(det(J))), s / (2 * pi), why="By (11.9), the new variables have the density", using=[volume]
)
ex.step(
    density.right,
    Normal(y1, 0, 1) * Normal(y2, 0, 1),
    tag="11.12",
    why="In terms of them, it is a product of standard Gaussians.",
)
