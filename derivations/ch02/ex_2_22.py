r"""Show that the inverse of a symmetric matrix is symmetric."""

from prml_sym.script import Exercise, Ne, det, eye, inv

ex = Exercise("The inverse of a symmetric matrix")
D = ex.sizes("D")
A = ex.matrices("A", D, symmetric=True)
ex.assume(Ne(det(A), 0))

ex.step((A @ inv(A)).T, eye(D), why="Transpose the equation that defines the inverse.")
ex.step(inv(A).T @ A.T, eye(D), why="A transpose reverses a product.")
ex.step(inv(A).T @ A, eye(D), why="The matrix is symmetric.")
ex.step(inv(A).T, inv(A), why="Multiply on the right by the inverse.")
