r"""From the determinant of a $2 \times 2$ Gram matrix, show that a valid kernel satisfies the Cauchy-Schwarz
inequality.
"""

from prml_sym.script import Eq, Exercise, Matrix, det, semidefinite

ex = Exercise("Cauchy-Schwarz for kernels")
u, v, x1, x2 = ex.vectors("x x' x_1 x_2", ex.sizes("D"))
k = ex.scalars("k", of=[u, v])

K = ex.define(
    "K", Matrix([[k(x1, x1), k(x1, x2)], [k(x2, x1), k(x2, x2)]]), why="Two points have the Gram matrix"
)
ex.assume(
    Eq(k(x2, x1), k(x1, x2)),
    semidefinite(K),
    why="It is symmetric and positive semidefinite, as the kernel is valid.",
)
ex.show(det(K) >= 0, why="So its determinant is not negative.")
ex.step(det(K), k(x1, x1) * k(x2, x2) - k(x1, x2) ** 2, why="Write the determinant out.")
ex.show(k(x1, x2) ** 2 <= k(x1, x1) * k(x2, x2), tag="6.96")
