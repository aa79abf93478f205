r"""Show that the sum and the product of two valid kernels are valid kernels."""

from prml_sym.derivations.setups.kernels import gram, kernel_inputs, valid_kernel
from prml_sym.script import Exercise, Matrix, Sum, semidefinite

ex = Exercise("Sums and products of kernels")
n, m, u, v, x = kernel_inputs(ex)
M, L = ex.sizes("M L")
i, j = ex.indices("i", M), ex.indices("j", L)
phi, psi = ex.vectors(r"\phi", M, of=[u]), ex.vectors(r"\psi", L, of=[u])
z = ex.vectors("z", ex.ranges[n].upper)

k1 = valid_kernel(ex, "k_1", phi, u, v, x[n], n, m)
k2 = valid_kernel(ex, "k_2", psi, u, v, x[n], n, m)
with ex.suppose():
    k = ex.define("k", k1(u, v) + k2(u, v), of=[u, v], tag="6.17", why="Take the sum.")
    ex.step(
        k(u, v),
        Matrix([[phi(u)], [psi(u)]]).T @ Matrix([[phi(v)], [psi(v)]]),
        why="Its features are the two lists, one after the other.",
    )
    ex.show(semidefinite(gram(k(x[n], x[m]), n, m)), why="So every Gram matrix is positive semidefinite.")

k = ex.define("k", k1(u, v) * k2(u, v), of=[u, v], tag="6.18", why="Now take the product.")
ex.step(
    k(u, v),
    Sum((phi(u)[i] * psi(u)[j]) * (phi(v)[i] * psi(v)[j]), i, j),
    why=r"Its features are the $ML$ products $\phi_i \psi_j$.",
)
K = ex.define("K", gram(k(x[n], x[m]), n, m), why="Its Gram matrix on any points")
ex.step(
    z.T @ K @ z,
    Sum(Sum(z[n] * phi(x[n])[i] * psi(x[n])[j], n) ** 2, i, j),
    why="has a quadratic form that is a sum of squares.",
)
ex.show(semidefinite(K))
