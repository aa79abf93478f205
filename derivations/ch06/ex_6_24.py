r"""Show that a diagonal matrix $\mathbf{W}$ with $0 < W_{ii} < 1$ is positive definite, and that the sum of
two positive definite matrices is positive definite.
"""

from prml_sym.script import Exercise, Ne, Sum, definite, diag, rows

ex = Exercise("Two facts on positive definite matrices")
N = ex.sizes("N")
i = ex.indices("i", N)
x = ex.vectors("x", N)
w = ex.scalars("w_i", within=(0, 1))
A, B = ex.matrices("A B", N, definite=True)

W = ex.define("W", diag(rows(w[i], i)), why="Call the diagonal entries $w_i$.")
ex.step(x.T @ W @ x, Sum(W[i, i] * x[i] ** 2, i), why="The quadratic form is a weighted sum of squares.")
ex.step(x.T @ (A + B) @ x, x.T @ A @ x + x.T @ B @ x, why="That of a sum is the sum of the forms.")
with ex.suppose(Ne(x, 0), why="For any vector but zero,"):
    ex.show(Sum(W[i, i] * x[i] ** 2, i) > 0, why="some square is positive,")
    ex.show(x.T @ A @ x + x.T @ B @ x > 0, why="and so are both forms.")
ex.show(definite(W), why="So both matrices are positive definite.")
ex.show(definite(A + B))
