r"""Iterated conditional modes minimises the energy (8.42) one pixel at a time. Find the difference in energy
between the two states of a pixel $x_j$, with all others fixed, and show that it is local to $x_j$. Write
$a_{ik} = 1$ if pixels $i$ and $k$ are neighbours, and $a_{ik} = 0$ otherwise.
"""

from prml_sym.script import Eq, Exercise, Sum, delta, subs

ex = Exercise("The local update of iterated conditional modes")
D = ex.sizes("D")
i, j, k = ex.indices("i j k", D)
x, y = ex.scalars("x_i y_i")
a = ex.scalars("a_{ik}")
h, beta, eta, s = ex.scalars(r"h \beta \eta s")

ex.assume(Eq(a[i, k], a[k, i]), Eq(a[i, i], 0), why="Being neighbours is mutual, and no pixel is its own.")
energy = ex.define(
    "E",
    h * Sum(x[i], i) - beta / 2 * Sum(a[i, k] * x[i] * x[k], i, k) - eta * Sum(x[i] * y[i], i),
    tag="8.42",
    why="The double sum meets each pair of neighbours twice.",
)
changed = ex.define(
    "E_j",
    subs(energy, {x[i]: x[i] + delta(i, j) * (s - x[j])}),
    of=[s],
    why="Put $x_j$ in the state $s$, and leave the other pixels as they are.",
)
field = h - beta * Sum(a[j, k] * x[k], k) - eta * y[j]
ex.step(changed[j](s), energy + (s - x[j]) * field, why="Only the terms with $x_j$ change.")
ex.step(
    changed[j](1) - changed[j](-1),
    2 * h - 2 * beta * Sum(a[j, k] * x[k], k) - 2 * eta * y[j],
    why="So the difference has only the observation $y_j$ and the neighbours of $x_j$.",
)
