r"""Near a minimum $\mathbf{w}^*$, the error is the quadratic (5.32). Show that its contours are ellipsoids
whose axes lie along the eigenvectors of the Hessian, with lengths proportional to $\lambda_i^{-1/2}$.
"""

from prml_sym.script import Eq, Exercise, Sum, eigenbasis, sqrt

ex = Exercise("The contours of a quadratic error")
W = ex.sizes("W")
i = ex.indices("i", W)
w, best, u = ex.vectors("w w^* u_i", W)
least = ex.scalars("E^*")
lam, C = ex.scalars(r"\lambda_i C", positive=True)
H = ex.matrices("H", W, symmetric=True)

error = ex.define("E", least + (w - best).T @ H @ (w - best) / 2, of=[w], tag="5.32", why="The error is")
ex.assume(
    *eigenbasis(H, lam, u), why="Take orthonormal eigenvectors. At a minimum, each has $\\lambda_i > 0$."
)
alpha = ex.define(r"\alpha_i", u[i].T @ (w - best), why="Measure the weights along them, from the minimum.")
ex.step(w - best, Sum(alpha[i] * u[i], i), tag="5.35", why="These are coordinates in a rotated frame.")
diagonal = ex.step(
    error(w), least + Sum(lam[i] * alpha[i] ** 2, i) / 2, tag="5.36", why="In it the cross terms vanish."
)
r = ex.define("r_i", sqrt(2 * C / lam[i]), why="For a height $C > 0$ above the minimum, define the lengths")
scaled = ex.step(
    Sum((alpha[i] / r[i]) ** 2, i), (error(w) - least) / C, why="Divide (5.36) by $C$.", using=[diagonal]
)
with ex.suppose(Eq(error(w), least + C), why="Take the contour at that height."):
    ex.step(scaled.left, 1, why="It is the ellipsoid with the semi-axes $r_i$.", using=[scaled])
ex.step(error(best + r[i] * u[i]), least + C, why="Each axis ends at that distance along an eigenvector,")
ex.step(r[i], sqrt(2 * C) / sqrt(lam[i]), why="and its length falls as the root of the eigenvalue.")
