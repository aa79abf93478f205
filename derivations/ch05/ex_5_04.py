r"""A network's output $y_n$ is the probability that pattern $n$ has the class $1$, but each training label
has been flipped with probability $\epsilon$. Find the negative log likelihood, and check that $\epsilon = 0$
gives the usual cross-entropy.
"""

from prml_sym.derivations.setups.classification import cross_entropy
from prml_sym.script import Bern, Exercise, Product, Sum, log, subs

ex = Exercise("Cross-entropy with noisy labels")
N = ex.sizes("N")
n, k = ex.indices("n", N), ex.indices("k", 1, start=0)
y = ex.scalars("y_n", within=(0, 1))
t = ex.scalars("t_n", within={0, 1})
flip = ex.scalars(r"\epsilon", within=[0, 1])

q = ex.define(
    "q_n",
    Sum(flip ** (1 - k) * (1 - flip) ** k * Bern(k, y[n]), k),
    why="Sum over the true class $k$ to get the probability that the label is 1.",
)
ex.step(q[n], (1 - flip) * y[n] + flip * (1 - y[n]), why="Either a 1 was kept or a 0 was flipped.")
error = ex.define("E", -log(Product(q[n] ** t[n] * (1 - q[n]) ** (1 - t[n]), n)), why="The error is")
ex.step(error, cross_entropy(t, q, n), why="The logarithm turns the product into a sum.")
ex.step(subs(q[n], {flip: 0}), y[n], why="If no label is flipped,")
ex.step(subs(error, {flip: 0}), cross_entropy(t, y, n), tag="5.21", why="then this is the usual error.")
