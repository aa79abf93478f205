r"""Show that the product (8.5) of the conditional distributions of a directed acyclic graph is normalised, if
each of them is. Number the nodes so that parents come first. The conditional $f_k$ of node $k$ is then a
function of $x_k$ and of earlier variables only.
"""

from prml_sym.script import Eq, Exercise, Joint, Product, oo

ex = Exercise("A directed graph's distribution is normalised")
p = Joint(ex)
K, k = ex.indices("K k", oo)
x = p.sequences("x")
g = ex.scalars("g_k", of=[ex.scalars("u")], positive=True)

f = ex.define(
    "f_k",
    g[k](x[1:k]) / p.sum(g[k](x[1:k]), x[k]),
    why="A normalised conditional, whichever of the earlier nodes are its parents, has the form",
)
ex.step(p.sum(f[k], x[k]), 1, why="Its sum over its own variable is")
total = ex.define("S_K", p.sum(Product(f[k], (k, 1, K)), x[1:K]), why="The total mass of $K$ nodes is")
ex.step(
    total[K + 1],
    p.sum(Product(f[k], (k, 1, K)) * p.sum(f[K + 1], x[K + 1]), x[1:K]),
    why="The last node has no children, so only its own factor depends on it. Sum over it first.",
)
ex.step(total[K + 1], total[K])
ex.induction(Eq(total[K], 1), K)
