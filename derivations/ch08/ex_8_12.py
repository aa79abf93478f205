r"""Show that there are $2^{M(M-1)/2}$ undirected graphs over $M$ distinct variables, and list those for
$M = 3$.
"""

from prml_sym.script import Eq, Exercise, Matrix, Sum, binomial

ex = Exercise("Counting undirected graphs")
M, L = ex.sizes("M L")
i, j = ex.indices("i j", M)
k = ex.indices("k", L, start=0)

ex.assume(M >= 2, why="A single node has just one graph, so take")
pairs = ex.step(
    Sum(1, j, (i, 1, j - 1)), M * (M - 1) / 2, why="A link may join any two nodes $i < j$. Count those pairs."
)
graphs = ex.define(
    "G",
    Sum(binomial(L, k), k),
    of=[L],
    why="A graph is a choice of some number $k$ of the $L$ possible links, so the number of graphs is",
)
count = ex.step(graphs(L), 2**L, why="By the binomial theorem,")
with ex.suppose(Eq(L, pairs.left), why="Each pair is a possible link."):
    ex.step(graphs(L), 2 ** (M * (M - 1) / 2), using=[count, pairs])
ex.step(
    Matrix([[binomial(3, links) for links in range(4)]]),
    Matrix([[1, 3, 3, 1]]),
    why="Three nodes have the empty graph, three single links, three chains and the triangle.",
)
ex.step(graphs(3), 8)
