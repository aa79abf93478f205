r"""The nodes of a directed graph are numbered so that no link goes to a lower-numbered node. Show that the
graph has no directed cycle. Write $v_1, \dots, v_{L+1}$ for the numbers of the nodes along any directed path
of $L$ links.
"""

from prml_sym.script import Exercise

ex = Exercise("An ordered graph has no directed cycle")
L = ex.sizes("L")
i, j = ex.indices("i", L), ex.indices("j", L + 1, start=2)
v = ex.scalars("v_i")

ex.assume(v[i + 1] > v[i], why="A link joins two different nodes, so each one leads to a higher number.")
higher = ex.induction(v[j] > v[1], j, why="The path stays above its first node.")
ex.show(v[L + 1] > v[1], why="So it cannot end where it began, as a cycle would.", using=[higher])
