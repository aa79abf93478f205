r"""A committee averages $M$ models whose errors $\epsilon_m(\mathbf{x})$ have zero mean and are uncorrelated.
Show that its expected squared error is $1/M$ times the average of its members' errors.
"""

from prml_sym.script import E, Eq, Exercise, Sum, for_all, without

ex = Exercise("A committee of uncorrelated models")
M = ex.sizes("M")
m, l = ex.indices("m l", M)
error = ex.scalars(r"\epsilon_m")

ex.random(error, why=r"The errors $\epsilon_m$ are random, as they depend on the input.")
average = ex.define(r"E_{\mathrm{AV}}", Sum(E(error[m] ** 2), m) / M, tag="14.10")
committee = ex.define(r"E_{\mathrm{COM}}", E((Sum(error[m], m) / M) ** 2), tag="14.11")
ex.step(committee, Sum(E(error[m] * error[l]), m, l) / M**2, why="Expand the square.")
ex.step(
    committee,
    (Sum(E(error[m] ** 2), m) + Sum(E(error[m] * error[l]), m, without(l, m))) / M**2,
    why="Separate the terms with $l = m$.",
)
ex.assume(Eq(E(error[m]), 0), tag="14.12", why="The errors have zero mean, and are uncorrelated.")
ex.assume(for_all(Eq(E(error[m] * error[l]), 0), without(l, m)), tag="14.13")
ex.step(committee, Sum(E(error[m] ** 2), m) / M**2, why="So the cross terms vanish.")
ex.step(committee, average / M, tag="14.14")
