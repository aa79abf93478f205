r"""Check the formula for the inverse of a matrix of four blocks by multiplying it out."""

from prml_sym.script import Exercise, Matrix, eye, inv

ex = Exercise("The inverse of a partitioned matrix")
P, Q = ex.sizes("P Q")
A, B, C, D = ex.matrices("A", P), ex.matrices("B", P, Q), ex.matrices("C", Q, P), ex.matrices("D", Q)

M = ex.define("M", inv(A - B @ inv(D) @ C), tag="2.77", why="This is the inverse of a Schur complement.")
right, below = -M @ B @ inv(D), -inv(D) @ C @ M
corner = inv(D) + inv(D) @ C @ M @ B @ inv(D)
ex.step(A @ M + B @ below, eye(P), why=r"In the first row of the product, $\mathbf{M}$ meets its inverse.")
ex.step(A @ right + B @ corner, 0)
ex.step(C @ M + D @ below, 0, why=r"In the second row, $\mathbf{D}$ does, and the other terms cancel.")
ex.step(C @ right + D @ corner, eye(Q))
ex.step(
    inv(Matrix([[A, B], [C, D]])),
    Matrix([[M, right], [below, corner]]),
    tag="2.76",
    why="So the product is the identity.",
)
