r"""Show that a node $x$ of a directed graph, given its Markov blanket, is independent of all other nodes.
Write $a$ for its parents, $c_1, \dots, c_K$ for its children, $s$ for their other parents, and
$r_1, \dots, r_J$ for the remaining nodes.
"""

from prml_sym.script import Exercise, Joint, Product

ex = Exercise("The Markov blanket")
p = Joint(ex)
K, J = ex.sizes("K J")
k, j = ex.indices("k", K), ex.indices("j", J)
x, a, s = p.variables("x a s")
c, r = p.sequences("c r")
u = ex.scalars("t u v w")
f = ex.scalars("f", of=u[:2], positive=True)
g, h = ex.scalars("g_k h_j", of=u, positive=True)
others = ex.scalars("e", of=u, positive=True)

near = f(x, a) * Product(g[k](x, a, s, c[1:k]), k)
far = others(a, s, c[1:K], r[1:J]) * Product(h[j](a, s, c[1:K], r[1:J]), j)
p.undirected(
    near * far,
    x,
    a,
    s,
    c[1:K],
    r[1:J],
    why="In (8.5), let $f$ be the conditional of $x$, $g_k$ that of $c_k$, $h_j$ that of $r_j$, and $e$ the "
    "product of those of $a$ and $s$. Only $f$ and the $g_k$ can have $x$, since no other node is its child, "
    "and they have no $r_j$, since no $r_j$ is a parent or a co-parent.",
)
blanket = [a, s, c[1:K]]
ex.step(
    p(x, given=[*blanket, r[1:J]]),
    near * far / p.sum(near * far, x),
    why="Condition on all the other nodes.",
)
ex.step(p(x, given=[*blanket, r[1:J]]), near / p.sum(near, x), why="The factors without $x$ cancel.")
ex.show(
    p.independent(x, r[1:J], given=blanket),
    why="What is left has only the blanket, which thus blocks every path from $x$ to the other nodes.",
)
