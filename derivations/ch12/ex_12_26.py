r"""In kernel PCA, show that each solution of (12.80) solves (12.79). Show that adding an eigenvector of
$\mathbf{K}$ with eigenvalue zero gives another solution of (12.79), with the same projection (12.82).
"""

from prml_sym.script import Eq, Exercise, norm, zeros

ex = Exercise("The two eigenvalue equations of kernel PCA")
N, M = ex.sizes("N M")
Phi = ex.matrices(r"\Phi", N, M)
a, b = ex.vectors("a_i b", N)
phi = ex.vectors(r"\phi", M)
eigenvalue = ex.scalars(r"\lambda_i")

K = ex.define("K", Phi @ Phi.T, why=r"The rows of $\boldsymbol\Phi$ are the features of the data.")
ex.assume(Eq(K @ a, eigenvalue * N * a), tag="12.80", why="Now take an eigenvector.")
ex.step(K @ K @ a, eigenvalue * N * K @ a, tag="12.79", why=r"Multiply by $\mathbf{K}$.")
ex.assume(Eq(K @ b, 0), why=r"Add a vector $\mathbf{b}$ of eigenvalue zero, which changes neither side.")
ex.step(K @ K @ (a + b), eigenvalue * N * K @ (a + b))
ex.step(norm(Phi.T @ b) ** 2, b.T @ K @ b, why=r"Weight the features by $\mathbf{b}$, and take the length.")
length = ex.step(norm(Phi.T @ b) ** 2, 0)
null = ex.step(Phi.T @ b, zeros(M), why="A vector of no length is zero.", using=[length])
ex.step(
    (Phi @ phi).T @ (a + b),
    (Phi @ phi).T @ a,
    why=r"So the projection (12.82) of a point with the features $\boldsymbol\phi$ is unchanged.",
    using=[null],
)
