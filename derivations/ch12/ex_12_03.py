r"""When there are fewer points than dimensions, PCA finds unit eigenvectors $\mathbf{v}_i$ of the small
matrix $\mathbf{X}\mathbf{X}^T / N$. Show that the vectors $\mathbf{u}_i$ which (12.30) makes of them have
unit length.
"""

from prml_sym.script import Eq, Exercise, norm, sqrt

ex = Exercise("Normalising the eigenvectors of high-dimensional PCA")
N, D, M = ex.sizes("N D M")
i = ex.indices("i", M)
X = ex.matrices("X", N, D)
v = ex.vectors("v_i", N)
eigenvalue = ex.scalars(r"\lambda_i", positive=True)

u = ex.define("u_i", X.T @ v[i] / sqrt(N * eigenvalue[i]), tag="12.30")
ex.step(
    u[i].T @ u[i],
    v[i].T @ (X @ X.T @ v[i] / N) / eigenvalue[i],
    why="Write out the squared length.",
)
with ex.suppose(fix=[i]):
    ex.assume(Eq(X @ X.T @ v[i] / N, eigenvalue[i] * v[i]), tag="12.28", why="Take one of the eigenvectors.")
    ex.step(u[i].T @ u[i], v[i].T @ v[i], why="The eigenvalue cancels.")
    ex.step(
        X.T @ X @ u[i] / N, eigenvalue[i] * u[i], why="The new vector is an eigenvector of the covariance."
    )
    ex.assume(Eq(v[i].T @ v[i], 1), why=r"Let $\mathbf{v}_i$ have unit length.")
    ex.step(norm(u[i]), 1, why=r"Then so has $\mathbf{u}_i$.")
