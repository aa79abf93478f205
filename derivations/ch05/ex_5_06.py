r"""Differentiate the cross-entropy error by the activation of a logistic output unit."""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.derivations.setups.classification import cross_entropy
from prml_sym.script import Exercise, diff

ex = Exercise("The error signal of a logistic output")
N = ex.sizes("N")
n, k = ex.indices("n k", N)
u, a = ex.scalars("a a_n")
t = ex.scalars("t_n", within={0, 1})
sigma = logistic(ex, u)

y = ex.define("y_n", sigma(a[n]), why="It gives the output for each pattern.")
error = ex.define("E", cross_entropy(t, y, n), tag="5.21", why="The error is")
ex.step(
    diff(error, a[k]),
    -(t[k] / y[k] - (1 - t[k]) / (1 - y[k])) * diff(y[k], a[k]),
    why="Only one term depends on $a_k$. Use the chain rule.",
)
ex.step(diff(y[k], a[k]), y[k] * (1 - y[k]), why="By (4.88), the last factor is")
ex.step(diff(error, a[k]), -t[k] * (1 - y[k]) + (1 - t[k]) * y[k], why="It clears the denominators.")
ex.step(diff(error, a[k]), y[k] - t[k], tag="5.18", why="The products cancel.")
