r"""Each training point has, in place of a class label $t_n$, only the probability $\pi_n$ that $t_n = 1$. For
a model whose output $y_n$ is $p(t = 1 | \boldsymbol\phi_n)$, find the log likelihood that suits such data.
"""

from prml_sym.derivations.setups.classification import cross_entropy
from prml_sym.script import Bern, E, Exercise, Product, Sum, log

ex = Exercise("Learning from soft labels")
N = ex.sizes("N")
n = ex.indices("n", N)
y, soft = ex.scalars("y_n", within=(0, 1)), ex.scalars(r"\pi_n", within=[0, 1])
t = ex.scalars("t_n", within={0, 1})

p = ex.define(
    "p",
    Product(y[n] ** t[n] * (1 - y[n]) ** (1 - t[n]), n),
    tag="4.89",
    why="If the labels were known, the likelihood would be",
)
ex.step(log(p), -cross_entropy(t, y, n), why="Its logarithm is linear in the labels.")
ex.random(Bern(t[n], soft[n]), why="We know only their distribution.")
ex.step(E(t[n]), soft[n], why="So each label has this mean.")
ex.step(
    E(log(p)),
    Sum(soft[n] * log(y[n]) + (1 - soft[n]) * log(1 - y[n]), n),
    why="Average the log likelihood over the labels.",
)
