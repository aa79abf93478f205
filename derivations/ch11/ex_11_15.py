r"""Show that Hamilton's equations (11.58) and (11.59) are the equations of motion (11.53) and (11.55)."""

from prml_sym.script import Eq, Exercise, Sum, diff

ex = Exercise("Hamilton's equations")
D = ex.sizes("D")
i = ex.indices("i", D)
z, r = ex.vectors("z r", D)
dz, dr = ex.scalars(r"\dot{z}_i \dot{r}_i")
potential = ex.scalars("E", of=[z])(z)

K = ex.define("K", Sum(r[i] ** 2, i) / 2, of=[r], tag="11.56", why="The kinetic and the total energy are")
H = ex.define("H", potential + K(r), of=[z, r], tag="11.57")(z, r)
ex.step(diff(H, r[i]), r[i], why="Only the kinetic energy depends on the momentum,")
ex.step(diff(H, z[i]), diff(potential, z[i]), why="and only the potential on the position.")
hamilton = Eq(dz[i], diff(H, r[i])), Eq(dr[i], -diff(H, z[i]))
newton = Eq(dz[i], r[i]), Eq(dr[i], -diff(potential, z[i]))
with ex.suppose(
    *hamilton, why=r"Let Hamilton's equations hold. A dot marks a derivative by the time $\tau$."
):
    ex.show(newton[0], tag="11.53", why="Then so do the equations of motion.")
    ex.show(newton[1], tag="11.55")
with ex.suppose(*newton, why="Conversely, let the equations of motion hold."):
    ex.show(hamilton[0], tag="11.58", why="Then so do Hamilton's.")
    ex.show(hamilton[1], tag="11.59")
