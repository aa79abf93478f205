r"""Show that $k_3(\boldsymbol\phi(\mathbf{x}), \boldsymbol\phi(\mathbf{x}'))$ is a valid kernel if $k_3$ is
one on $\mathbb{R}^M$, and that $\mathbf{x}^T \mathbf{A} \mathbf{x}'$ is one if $\mathbf{A}$ is symmetric and
positive semidefinite.
"""

from prml_sym.derivations.setups.kernels import gram, kernel_inputs, valid_kernel
from prml_sym.script import Eq, Exercise, rows, semidefinite

ex = Exercise("Kernels of mapped inputs")
n, m, u, v, x = kernel_inputs(ex)
M, L = ex.sizes("M L")
y, z = ex.vectors("z z'", M)
phi, psi = ex.vectors(r"\phi", M, of=[u]), ex.vectors(r"\psi", L, of=[y])
A, B = ex.matrices("A B", u.shape[0])

with ex.suppose():
    k3 = valid_kernel(ex, "k_3", psi, y, z, phi(x[n]), n, m)
    k = ex.define("k", k3(phi(u), phi(v)), of=[u, v], tag="6.19", why="Apply it to mapped inputs.")
    ex.step(k(u, v), psi(phi(u)).T @ psi(phi(v)), why="The features are the two maps composed.")
    ex.show(semidefinite(gram(k(x[n], x[m]), n, m)), why="So every Gram matrix is positive semidefinite.")

k = ex.define("k", u.T @ A @ v, of=[u, v], tag="6.20", why="Now take a bilinear form.")
X = ex.define("X", rows(x[n].T, n), why="With the points as the rows of a matrix,")
K = ex.step(gram(k(x[n], x[m]), n, m), X @ A @ X.T, why="its Gram matrix is").left
with ex.suppose(semidefinite(A), why=r"If $\mathbf{A}$ is positive semidefinite,"):
    ex.show(semidefinite(K), why="then so is the Gram matrix.")
ex.assume(Eq(A, B.T @ B), cite="a positive semidefinite matrix has a square root")
ex.step(k(u, v), (B @ u).T @ (B @ v), why=r"So the features are $\mathbf{B} \mathbf{x}$.")
