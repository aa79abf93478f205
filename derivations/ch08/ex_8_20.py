r"""In a tree, messages go from the leaves to a root and then back. Show that they can be sent in an order in
which every node has received all that it needs before it sends.
"""

from prml_sym.script import Exercise

ex = Exercise("A schedule for the sum-product algorithm")
N = ex.sizes("N")
k, l = ex.indices("k l", N, start=2)
parent, v = ex.scalars("a_k v")

ex.assume(
    parent[k] >= 1,
    parent[k] <= k - 1,
    why="Grow the tree from its root, node 1, by adding one leaf at a time. Node $k$ is then joined to just "
    "one earlier node, its parent $a_k$.",
)
up = ex.define(
    "U",
    N + 1 - v,
    of=[v],
    why="A new leaf sends first and receives last, and between these the smaller tree keeps its order. So "
    "node $v$ sends to its parent at the time $U(v)$, and hears from it at the time $D(v)$.",
)
down = ex.define("D", N - 2 + v, of=[v])
ex.show(
    up(k) < up(parent[k]), why="To send inwards, a node needs the messages of its children. They come first."
)
ex.show(up(l) < down(k), why="To send outwards, it needs those too, and all inward messages come first.")
ex.show(
    down(parent[k]) < down(k), why="It also needs the message of its own parent, which comes first as well."
)
ex.step(down(N) - up(N) + 1, 2 * (N - 1), why="The schedule has one step for each direction of each link.")
