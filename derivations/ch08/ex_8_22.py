r"""Some variables of a factor tree form a connected subgraph, together with the factors that join them. Show
how the sum-product algorithm gives their joint marginal. Write $F$ for the product of those factors, and
number its variables so that $x_1, \dots, x_L$ are the ones wanted, and $x_{L+1}, \dots, x_M$ are any others.
"""

from prml_sym.script import Exercise, Joint, Product

ex = Exercise("The marginal of a connected set of variables")
p = Joint(ex)
M = ex.sizes("M")
m, L = ex.indices("m L", M)
x, X = p.sequences("x X")
u, v = ex.scalars("u v")
f, G = ex.scalars("F", of=[u], positive=True), ex.scalars("G_m", of=[u, v], positive=True)

inside, outside = f(x[1:M]), Product(G[m](x[m], X[m]), m)
p.undirected(
    inside * outside,
    x[1:M],
    X[1:M],
    why="The graph has no loop, so without these factors it falls into one subtree for each $x_m$. Write "
    "$X_m$ for the other variables of that subtree, and $G_m$ for the product of its factors.",
)
Z = ex.define("Z", p.sum(inside * outside, x[1:M], X[1:M]), why="The normaliser is")
message = ex.define(
    r"\mu_m",
    p.sum(G[m](x[m], X[m]), X[m]),
    why="By (8.67) and (8.69), the product of the messages that enter the subgraph at $x_m$ is",
)
ex.step(
    p(x[1:M]),
    inside * Product(message[m], m) / Z,
    why="The subtrees share no variable, so each is summed out alone.",
)
ex.step(
    p(x[1:L]),
    p.sum(inside * Product(message[m], m), x[L + 1 : M]) / Z,
    why="So multiply the factors inside by the messages that enter, and sum out the variables not wanted.",
)
