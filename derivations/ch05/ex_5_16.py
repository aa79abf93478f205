r"""Extend the outer-product approximation (5.84) of the Hessian of the squared error to $K$ outputs."""

from prml_sym.derivations.setups.networks import squared_error
from prml_sym.script import Eq, Exercise, Sum, diff

ex = Exercise("The outer-product Hessian for several outputs")
n, k, w, y, t, error, b = squared_error(ex)

residual = y[n, k](w) - t[n, k]
ex.step(diff(error, w), Sum(residual * b[n, k], n, k), why="Differentiate once.")
outer = Sum(b[n, k] @ b[n, k].T, n, k)
ex.step(
    diff(error, w, w),
    outer + Sum(residual * diff(y[n, k](w), w, w), n, k),
    why="Differentiate again, by the product rule.",
)
with ex.suppose(
    Eq(y[n, k](w), t[n, k]), why="The approximation neglects the residuals of a trained network."
):
    ex.step(diff(error, w, w), outer, why="That leaves one outer product for each pattern and output.")
