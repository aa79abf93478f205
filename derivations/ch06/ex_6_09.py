r"""Let $\mathbf{x}$ have the parts $\mathbf{x}_a$ and $\mathbf{x}_b$, which may overlap, and let $k_a$ and
$k_b$ be valid kernels on them. Show that their sum and their product are valid kernels in $\mathbf{x}$.
"""

from prml_sym.derivations.setups.kernels import gram, valid_kernel
from prml_sym.script import Exercise, Matrix, Sum, norm, semidefinite

ex = Exercise("Kernels on parts of the input")
N, Da, Db, M, L = ex.sizes("N D_a D_b M L")
n, m = ex.indices("n m", N)
i, j = ex.indices("i", M), ex.indices("j", L)
ua, va, xa = ex.vectors("x_a x'_a x_{a,n}", Da)
ub, vb, xb = ex.vectors("x_b x'_b x_{b,n}", Db)
phi, psi = ex.vectors(r"\phi", M, of=[ua]), ex.vectors(r"\psi", L, of=[ub])
z = ex.vectors("z", N)

ka = valid_kernel(ex, "k_a", phi, ua, va, xa[n], n, m)
kb = valid_kernel(ex, "k_b", psi, ub, vb, xb[n], n, m)
ex.step(
    ka(ua, va) + kb(ub, vb),
    Matrix([[phi(ua)], [psi(ub)]]).T @ Matrix([[phi(va)], [psi(vb)]]),
    tag="6.21",
    why=r"The sum has both lists of features, and each is a function of $\mathbf{x}$.",
)
ex.step(
    ka(ua, va) * kb(ub, vb),
    Sum((phi(ua)[i] * psi(ub)[j]) * (phi(va)[i] * psi(vb)[j]), i, j),
    tag="6.22",
    why="The product has all products of a feature from each list.",
)
first, second = ka(xa[n], xa[m]), kb(xb[n], xb[m])
added = ex.define("K", gram(first + second, n, m), why="On any points, their Gram matrices")
multiplied = ex.define("K'", gram(first * second, n, m))
ex.step(
    z.T @ added @ z,
    norm(Sum(z[n] * phi(xa[n]), n)) ** 2 + norm(Sum(z[n] * psi(xb[n]), n)) ** 2,
    why="have quadratic forms that are sums of squares.",
)
ex.step(z.T @ multiplied @ z, Sum(Sum(z[n] * phi(xa[n])[i] * psi(xb[n])[j], n) ** 2, i, j))
ex.show(semidefinite(added), why="So both are positive semidefinite.")
ex.show(semidefinite(multiplied))
