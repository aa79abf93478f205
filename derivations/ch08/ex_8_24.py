r"""The sum-product algorithm has been run on a tree. Show that the marginal of the variables of a factor
$f_s$ is the product (8.72) of that factor and the messages that arrive along all its links.
"""

from prml_sym.derivations.setups.graphs import factor_in_a_tree
from prml_sym.script import Exercise, Product

ex = Exercise("A factor times its incoming messages")
p, M, m, x, X, f, G, Z = factor_in_a_tree(ex)

message = ex.define(
    r"\mu_m",
    p.sum(G[m](x[m], X[m]), X[m]),
    tag="8.67",
    why="The algorithm has left this message on the link from $x_m$ to $f_s$.",
)
belief = ex.define("b", f(x[1:M]) * Product(message[m], m), why="Multiply the factor by all of them.")
ex.step(
    belief,
    p.sum(f(x[1:M]) * Product(G[m](x[m], X[m]), m), X[1:M]),
    why="Multiplying out the sums gives one term for each joint state of the subtrees.",
)
ex.step(p.sum(belief, x[1:M]), Z, why="So the normaliser too can be found locally.")
ex.step(p(x[1:M]), belief / Z, tag="8.72", why="By the sum rule, this is the marginal.")
