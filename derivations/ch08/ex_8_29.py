r"""Show that on a tree the sum-product algorithm has no pending message left after finitely many have been
sent. Number the $L$ links, counting each direction apart. Let $q_i = 1$ if a message is pending on link $i$,
and $a_{ji} = 1$ if link $i$ leads onwards from the end of link $j$. Otherwise they are 0.
"""

from prml_sym.script import Eq, Exercise, Sum, delta, oo, without

ex = Exercise("On a tree, the pending messages run out")
L, T = ex.sizes("L T")
i, j = ex.indices("i j", L)
t, s = ex.indices("t", T), ex.indices("s", T + 1)
q, a = ex.scalars("q_i a_{ji}", within={0, 1})
w = ex.scalars("w_i", positive=True)

weight = ex.define(
    "W",
    Sum(w[i] * q[i], i),
    why="Weigh each pending message by the number $w_i$ of nodes that lie beyond its link.",
)
ex.show(weight >= 0, why="The total is finite, and")
with ex.suppose(Eq(q[j], 1), fix=[j], why="Send any pending message."):
    ex.assume(
        Eq(w[j], 1 + Sum(a[j, i] * w[i], i)),
        why="There is no loop, so the nodes beyond its link are the link's end and, once each, those beyond "
        "the onward links.",
    )
    left = q[i] * (1 - delta(i, j))
    after = ex.define(
        "q'_i",
        1 - (1 - left) * (1 - a[j, i]),
        why="That message is no longer pending, and those on the onward links are.",
    )
    already = Sum(w[i] * q[i] * a[j, i], without(i, j))
    ex.step(Sum(w[i] * after[i], i), weight - 1 - already, why="The new total is")
    ex.show(already >= 0, why="So each message lowers the total by at least 1, since")

totals = ex.scalars("W_t", within=[0, oo])
ex.assume(totals[t + 1] <= totals[t] - 1, why="Let $T$ messages be sent, and $W_t$ be the total before each.")
fallen = ex.induction(totals[s] + s <= totals[1] + 1, s)
ex.show(totals[T + 1] + T <= totals[1], why="It is never negative, so $T$ is at most $W_1$.", using=[fallen])
