r"""A symmetric matrix has orthonormal eigenvectors, the rows of $\mathbf{U}$. Expand the matrix and its
inverse in them.
"""

from prml_sym.script import Eq, Exercise, Ne, Sum, delta, eye, inv, rows

ex = Exercise("The expansion of a matrix in its eigenvectors")
D = ex.sizes("D")
i, j = ex.indices("i j", D)
u = ex.vectors("u_i", D)
lam = ex.scalars(r"\lambda_i")
Sigma = ex.matrices(r"\Sigma", D, symmetric=True)

ex.assume(Eq(Sigma @ u[i], lam[i] * u[i]), tag="2.45")
ex.assume(Eq(u[i].T @ u[j], delta(i, j)), tag="2.46")
U = ex.define("U", rows(u[i].T, i))
ex.step(U @ U.T, eye(D), why="Orthonormal rows make an orthogonal matrix.")
ex.step(U.T @ U, eye(D), why="For a square matrix, a right inverse is also a left inverse.")
ex.step(Sum(u[i] @ u[i].T, i), eye(D), why="Write this as a sum.")
ex.step(Sigma, Sum(Sigma @ u[i] @ u[i].T, i), why=r"Multiply it by $\boldsymbol\Sigma$.")
ex.step(Sigma, Sum(lam[i] * u[i] @ u[i].T, i), tag="2.48", why="Use the eigenvector equation.")
ex.assume(Ne(lam[i], 0), why="For the inverse, no eigenvalue may be zero.")
ex.step(Sigma @ Sum(u[i] @ u[i].T / lam[i], i), eye(D), why="Then the eigenvalues cancel in this product.")
ex.step(inv(Sigma), Sum(u[i] @ u[i].T / lam[i], i), tag="2.49")
