r"""Show that a node $x$ of a directed graph, given its Markov blanket, is independent of all other nodes.
Write $a$ for its parents, $c_1, \dots, c_K$ for its children, $s$ for their other parents, and $r$ for all
the remaining nodes.
"""

from prml_sym.script import Exercise, Joint, Product

ex = Exercise("The Markov blanket")
p, K = Joint(ex), ex.sizes("K")
k = ex.indices("k", K)
x, a, s, r = p.variables("x a s r")
c = p.sequences("c")
places = ex.scalars("t u v w")
f = ex.scalars("f", of=places[:2], positive=True)
g, h = ex.scalars("g_k h", of=places, positive=True)

blanket = [a, s, c[1:K]]
near, far = f(x, a) * Product(g[k](x, a, s, c[1:k]), k), h(*blanket, r)
p.undirected(
    near * far,
    x,
    *blanket,
    r,
    why="In (8.5), let $f$ be the conditional of $x$, $g_k$ that of $c_k$, and $h$ the product of all "
    "others. A conditional has only its own node and that node's parents. So $h$ is free of $x$, and $f$ "
    "and $g_k$ are free of $r$.",
)
posterior = p(x, given=[*blanket, r])
ex.step(posterior, near * far / p.sum(near * far, x), why="Condition on all the other nodes.")
ex.step(posterior, near / p.sum(near, x), why="The factor $h$ cancels.")
ex.show(
    p.independent(x, r, given=blanket),
    why="What is left has only the blanket, which thus blocks every path from $x$ to the other nodes.",
)
