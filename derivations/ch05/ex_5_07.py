r"""Differentiate the multiclass cross-entropy by the activation of a softmax output unit. An activation
belongs to one pattern, so we look at that pattern's term of (5.24).
"""

from prml_sym.derivations.setups.activations import softmax
from prml_sym.script import Eq, Exercise, Sum, delta, diff, log

ex = Exercise("The error signal of a softmax output")
K = ex.sizes("K")
k, j = ex.indices("k j", K)
a = ex.scalars("a_k")
t = ex.scalars("t_k", within={0, 1})

y = ex.define("y_k", softmax(a[k], k, j), tag="5.25", why="The outputs and the error are")
error = ex.define("E", -Sum(t[k] * log(y[k]), k))
ex.step(diff(error, a[k]), -Sum(t[j] / y[j] * diff(y[j], a[k]), j), why="Every output depends on $a_k$.")
ex.step(diff(y[j], a[k]), y[j] * (delta(j, k) - y[k]), why="By (4.106), its derivative is")
ex.step(diff(error, a[k]), y[k] * Sum(t[j], j) - t[k], why="Put that in, and sum the delta away.")
ex.assume(Eq(Sum(t[k], k), 1), why="The pattern belongs to exactly one class.")
ex.step(diff(error, a[k]), y[k] - t[k], tag="5.18")
