r"""A network has one logistic output and the cross-entropy error. Derive the outer-product approximation to
its Hessian.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.derivations.setups.classification import cross_entropy
from prml_sym.script import Exercise, Sum, diff

ex = Exercise("The outer-product Hessian for a logistic output")
N, W = ex.sizes("N W")
n = ex.indices("n", N)
w = ex.vectors("w", W)
a = ex.scalars("a_n", of=[w])
t = ex.scalars("t_n", within={0, 1})
sigma = logistic(ex, ex.scalars("a"))

y = ex.define("y_n", sigma(a[n](w)), why="It turns the activation for a pattern into an output.")
error = ex.define("E", cross_entropy(t, y, n), of=[w], tag="5.21", why="The error is")
b = ex.define("b_n", diff(a[n](w), w), why="Name the gradient of the activation.")
ex.step(diff(error(w), w), Sum((y[n] - t[n]) * b[n], n), why="By (5.18), the gradient of the error is")
ex.step(diff(y[n], w), y[n] * (1 - y[n]) * b[n], why="The first factor of each term has the gradient")
ex.step(
    diff(error(w), w, w),
    Sum(y[n] * (1 - y[n]) * b[n] @ b[n].T, n) + Sum((y[n] - t[n]) * diff(a[n](w), w, w), n),
    why="Use the product rule. In a trained network the residuals in the second sum tend to cancel, and "
    "dropping it leaves (5.85).",
)
