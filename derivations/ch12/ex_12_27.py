r"""Show that kernel PCA with the linear kernel $k(\mathbf{x}, \mathbf{x}') = \mathbf{x}^T \mathbf{x}'$ is
ordinary PCA. The rows of $\mathbf{X}$ are the centred data.
"""

from prml_sym.script import Eq, Exercise

ex = Exercise("Kernel PCA with a linear kernel")
N, D = ex.sizes("N D")
X = ex.matrices("X", N, D)
a, x = ex.vectors("a_i", N), ex.vectors("x", D)
eigenvalue = ex.scalars(r"\lambda_i")

K = ex.define("K", X @ X.T, why="The Gram matrix of the linear kernel and the sample covariance are")
S = ex.define("S", X.T @ X / N)
u = ex.define("u_i", X.T @ a, why="Combine the points with the coefficients of kernel PCA.")
ex.step(S @ u, X.T @ (K @ a) / N, why="Regroup the product.")
ex.step((X @ x).T @ a, u.T @ x, why="The kernel projection (12.82) is the projection on this vector.")
ex.assume(
    Eq(K @ a, eigenvalue * N * a), tag="12.80", why="The coefficients solve the kernel's eigenvalue problem."
)
ex.step(S @ u, eigenvalue * u, tag="12.3", why="So the vector is an eigenvector of the covariance.")
length = ex.step(u.T @ u, eigenvalue * N * a.T @ a, why="Its squared length is")
ex.assume(Eq(length.right, 1), tag="12.81", why="Kernel PCA normalises the coefficients,")
ex.step(u.T @ u, 1, why="which makes it a unit vector, as in ordinary PCA.", using=[length])
