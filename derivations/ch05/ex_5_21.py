r"""Extend the outer-product approximation of the Hessian to $K$ outputs. Find how it grows with one more
pattern or one more output, and how its inverse is then updated.
"""

from prml_sym.derivations.setups.networks import squared_error
from prml_sym.script import Exercise, Sum, diff, eye, inv, rows

ex = Exercise("Updating the inverse Hessian for several outputs")
n, k, w, y, t, error, b = squared_error(ex)
N, K = ex.ranges[n].upper, ex.ranges[k].upper

outer = b[n, k] @ b[n, k].T
neglected = Sum((y[n, k](w) - t[n, k]) * diff(y[n, k](w), w, w), n, k)
ex.step(diff(error, w, w), Sum(outer, n, k) + neglected, why="Differentiate twice.")
H = ex.define(
    "H", Sum(outer, n, k), why="Neglect the residuals. Each output then adds its own copy of (5.86)."
)
for name, added, grown, what in (
    ("B", rows(b[N + 1, k].T, k).T, Sum(outer, (n, 1, N + 1), k), "pattern"),
    ("C", rows(b[n, K + 1].T, n).T, Sum(outer, n, (k, 1, K + 1)), "output"),
):
    B = ex.define(name, added, why=f"Collect the gradients for a new {what} as columns.")
    ex.step(grown, H + B @ B.T, why="They add one product to the Hessian.")
    ex.step(
        inv(H + B @ B.T),
        inv(H) - inv(H) @ B @ inv(eye(B.shape[1]) + B.T @ inv(H) @ B) @ B.T @ inv(H),
        why="Woodbury's identity (C.7) updates the inverse.",
    )
