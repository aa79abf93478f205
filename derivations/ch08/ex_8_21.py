r"""Show that the marginal of the variables $x_1, \dots, x_M$ of a factor $f_s$ in a tree is (8.72): the
factor, times the messages that its variables send to it.
"""

from prml_sym.derivations.setups.graphs import factor_in_a_tree
from prml_sym.script import Exercise, Product

ex = Exercise("The marginal of a factor's variables")
p, M, m, x, X, f, G, Z = factor_in_a_tree(ex)

message = ex.define(
    r"\mu_m", p.sum(G[m](x[m], X[m]), X[m]), tag="8.67", why="The message from $x_m$ to $f_s$ is"
)
subtrees = Product(G[m](x[m], X[m]), m)
ex.step(
    p(x[1:M]),
    f(x[1:M]) * p.sum(subtrees, X[1:M]) / Z,
    why="Sum out all other variables. The factor $f_s$ has none of them.",
)
ex.step(
    p.sum(subtrees, X[1:M]),
    Product(p.sum(G[m](x[m], X[m]), X[m]), m),
    why="No two subtrees share a variable, so the sum of the product is the product of the sums.",
)
ex.step(p(x[1:M]), f(x[1:M]) * Product(message[m], m) / Z, tag="8.72", why="These sums are the messages.")
