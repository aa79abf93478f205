r"""A network has $K$ softmax outputs and the cross-entropy error. Derive the outer-product approximation to
its Hessian.
"""

from prml_sym.derivations.setups.activations import softmax
from prml_sym.derivations.setups.classification import one_hot_targets
from prml_sym.script import Exercise, Sum, delta, diff, log

ex = Exercise("The outer-product Hessian for softmax outputs")
N, K, W = ex.sizes("N K W")
n, (k, l) = ex.indices("n", N), ex.indices("k l", K)
w = ex.vectors("w", W)
a = ex.scalars("a_{nk}", of=[w])
t = one_hot_targets(ex, n, k)

y = ex.define("y_{nk}", softmax(a[n, k](w), k, l), tag="5.25", why="The outputs are")
error = ex.define("E", -Sum(t[n, k] * log(y[n, k]), n, k), tag="5.24", why="The error is")
b = ex.define("b_{nk}", diff(a[n, k](w), w), why="Name the gradient of each activation.")
share = y[n, k] * (delta(k, l) - y[n, l])
ex.step(diff(y[n, k], w), Sum(share * b[n, l], l), why="By (4.106), an output has the gradient")
ex.step(
    diff(error, w), Sum((y[n, k] - t[n, k]) * b[n, k], n, k), why="The targets sum to one, so the error has"
)
ex.step(
    diff(error, w, w),
    Sum(share * b[n, k] @ b[n, l].T, n, k, l) + Sum((y[n, k] - t[n, k]) * diff(a[n, k](w), w, w), n, k),
    why="Use the product rule. The approximation keeps the first sum, and drops that of the residuals.",
)
