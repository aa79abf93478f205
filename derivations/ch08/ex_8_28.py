r"""Show that if the graph has a cycle, the sum-product algorithm always has a message pending, however long
it runs. Number the $L$ links of the cycle, and consider the messages that go round it in one direction. Let
$q_i = 1$ if one is pending on link $i$, and $q_i = 0$ otherwise.
"""

from prml_sym.script import Eq, Exercise, Ne, Sum, delta, subs, without

ex = Exercise("A cycle always has a pending message")
L = ex.sizes("L")
i, j, k = ex.indices("i j k", L)
q, e = ex.scalars("q_i e_i", within={0, 1})

count = ex.define("Q", Sum(q[i], i), why="The number pending on the cycle is")
ex.show(
    subs(count, {q[i]: 1}) >= 1,
    why="At the start each node is taken to have received on all its links, so every message is pending.",
)
ex.assume(count >= 1, why="Suppose that at some time one still is, and send any message.")
with ex.suppose(
    Eq(q[j], 1),
    Ne(k, j),
    fix=[j, k],
    why="It may be one of these, on link $j$. A cycle has no end, so another link $k$ follows.",
):
    after = ex.define(
        "q'_i",
        q[i] - delta(i, j) + delta(i, k) * (1 - q[i]),
        why="Link $j$ is cleared, and its message makes one pending on link $k$.",
    )
    new = ex.step(Sum(after[i], i), Sum(q[i], without(i, k)), why="The new number is")
    ex.show(new.right >= q[j], why="This sum has the term $q_j = 1$, and no negative one.")
after = ex.define(
    "q''_i",
    q[i] + e[i] * (1 - q[i]),
    why="Any other message clears none of these links, and makes those with $e_i = 1$ pending.",
)
ex.show(Sum(after[i], i) >= 1, why="In both cases a message is pending, so by induction one always is.")
