r"""The outputs of a network are the probabilities of $K$ classes. Show that maximising the likelihood is the
same as minimising the multiclass cross-entropy.
"""

from prml_sym.script import Exercise, Product, Sum, log

ex = Exercise("The multiclass likelihood")
N, D, K, W = ex.sizes("N D K W")
n, k = ex.indices("n", N), ex.indices("k", K)
u, x = ex.vectors("x x_n", D)
w = ex.vectors("w", W)
y = ex.scalars("y_k", of=[u, w], positive=True)
t = ex.scalars("t_{nk}", within={0, 1})

p = ex.define(
    "p_n",
    Product(y[k](x[n], w) ** t[n, k], k),
    why="In the 1-of-$K$ coding, the exponents pick out the probability of a pattern's own class.",
)
ex.step(log(p[n]), Sum(t[n, k] * log(y[k](x[n], w)), k), why="Take the logarithm.")
error = ex.define("E", -log(Product(p[n], n)), of=[w], why="This error falls just as the likelihood rises.")
ex.step(error(w), -Sum(log(p[n]), n), why="Each pattern adds one term,")
ex.step(error(w), -Sum(t[n, k] * log(y[k](x[n], w)), n, k), tag="5.24", why="which gives the cross-entropy.")
