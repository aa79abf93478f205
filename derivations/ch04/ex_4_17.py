r"""Find the derivatives of the softmax function by its activations."""

from prml_sym.derivations.setups.activations import softmax
from prml_sym.script import Exercise, Sum, delta, diff, exp

ex = Exercise("The derivatives of the softmax")
K = ex.sizes("K")
k, j, i = ex.indices("k j i", K)
a = ex.scalars("a_k")

y = ex.define("y_k", softmax(a[k], k, j), tag="4.104", why="The softmax is")
total = Sum(exp(a[i]), i)
ex.step(diff(exp(a[k]), a[j]), delta(k, j) * exp(a[k]), why="The numerator depends on one activation,")
ex.step(diff(total, a[j]), exp(a[j]), why="and the denominator on all of them.")
ex.step(
    diff(y[k], a[j]),
    delta(k, j) * exp(a[k]) / total - exp(a[k]) * exp(a[j]) / total**2,
    why="Use the quotient rule.",
)
ex.step(diff(y[k], a[j]), y[k] * (delta(k, j) - y[j]), tag="4.106", why="Each fraction is made of outputs.")
