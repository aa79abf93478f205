r"""Extend the outer-product approximation of the Hessian to $K$ outputs. Find how it grows with one more
pattern or one more output, and how its inverse is then updated. The vector $\mathbf{b}_{nk}$ is the gradient
of output $k$ for pattern $n$.
"""

from prml_sym.script import Exercise, Sum, eye, inv, rows

ex = Exercise("Updating the inverse Hessian for several outputs")
N, K, W = ex.sizes("N K W")
n, k = ex.indices("n", N), ex.indices("k", K)
b = ex.vectors("b_{nk}", W)

outer = b[n, k] @ b[n, k].T
H = ex.define("H", Sum(outer, n, k), why="Each output adds its own copy of (5.86).")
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
