r"""From the joint distribution of Table 8.2, evaluate $p(a)$, $p(c | a)$ and $p(b | c)$. Show that their
product is $p(a, b, c)$, and give the directed graph.
"""

from prml_sym.derivations.setups.graphs import square, three_binary_variables
from prml_sym.script import Exercise, Matrix, Sum

ex = Exercise("A table that factorises as a chain")
a, b, c, p = three_binary_variables(ex)

first = ex.define("f_a", Sum(p[a, b, c], b, c), why="The sum rule gives $p(a)$.")
ex.step(Matrix([[first[0], first[1]]]), Matrix([[0.6, 0.4]]))
middle = ex.define("g_{ac}", Sum(p[a, b, c], b) / first[a], why="The product rule gives $p(c | a)$.")
ex.step(square(lambda i, j: middle[i, j]), Matrix([[0.4, 0.6], [0.6, 0.4]]))
last = ex.define("h_{cb}", Sum(p[a, b, c], a) / Sum(p[a, b, c], a, b), why="Likewise it gives $p(b | c)$.")
ex.step(square(lambda i, j: last[i, j]), Matrix([[0.8, 0.2], [0.4, 0.6]]))
for value, why in enumerate([r"The product is the table, so the graph is $a \to c \to b$.", ""]):
    ex.step(
        square(lambda i, j, k=value: first[i] * middle[i, k] * last[k, j]),
        square(lambda i, j, k=value: p[i, j, k]),
        why=why,
    )
