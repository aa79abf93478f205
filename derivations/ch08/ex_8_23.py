r"""A variable $x$ of a factor tree has the neighbouring factors $f_1, \dots, f_S$. Show that its marginal is
the product of the two messages on any one of its links, one in each direction.
"""

from prml_sym.script import Exercise, Joint, Product

ex = Exercise("A marginal from the two messages on one link")
p, S = Joint(ex), ex.sizes("S")
s, l = ex.indices("s l", S)
x, X = p.variables("x"), p.sequences("X")
F = ex.scalars("F_l", of=ex.scalars("u v"), positive=True)

product = Product(F[l](x, X[l]), l)
p.undirected(
    product,
    x,
    X[1:S],
    tag="8.62",
    why="The subtree behind $f_l$ has the variables $X_l$, and $F_l$ is the product of its factors.",
)
Z = ex.define("Z", p.sum(product, x, X[1:S]), why="The normaliser is")
arriving = ex.define(r"\mu_l", p.sum(F[l](x, X[l]), X[l]), tag="8.64", why="The message from $f_l$ to $x$ is")
leaving = ex.define(
    r"\nu_s",
    Product(arriving[l], (l, 1, s - 1)) * Product(arriving[l], (l, s + 1, S)),
    tag="8.69",
    why="The message from $x$ to $f_s$ is the product of those on the other links.",
)
ex.step(p(x), Product(arriving[l], l) / Z, tag="8.63", why="Sum out each subtree.")
ex.step(p(x), arriving[s] * leaving[s] / Z, why="Take the factor with $l = s$ out of the product.")
