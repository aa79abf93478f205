r"""Show that the observations of a state space model need not form a Markov chain of any order: however many
of the latest ones are given, the next still depends on the first.
"""

from prml_sym.derivations.setups.graphs import hidden_markov_model
from prml_sym.script import Exercise, Integral, Ne, Normal, Product, Sum, diff

ex = Exercise("A state space model is Markov of no order")
p, N, m, n, x, z = hidden_markov_model(ex)

ex.show(
    p.dependent(x[n], x[1], given=x[2 : n - 1]),
    why=r"The path $x_1 \leftarrow z_1 \to \dots \to z_n \to x_n$ has no head-to-head node and no observed "
    "one, so nothing blocks it.",
)
y, s = ex.scalars("y_m s")
weight = Normal(s, 0, 1) * Product(Normal(y[m], s, 1), m)
mean = ex.define(
    r"\widehat{y}",
    Integral(s * weight, s) / Integral(weight, s),
    why="One model shows this at every order at once. Let the state keep its first value $s$, and let "
    "$y_1, \\dots, y_N$ observe it with Gaussian noise. The next observation then has the conditional mean",
)
ex.step(mean, Sum(y[m], m) / (N + 1), why="Complete the square in $s$.")
slope = ex.step(diff(mean, y[1]), 1 / (N + 1), why="It depends on the first observation, whatever $N$ is.")
ex.show(Ne(slope.right, 0))
