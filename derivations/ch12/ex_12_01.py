r"""Show by induction that the projection of greatest variance uses the leading eigenvectors of the covariance
$\mathbf{S}$. Suppose that the first $M$ directions are the $M$ leading eigenvectors, and find the next one.
With $M = 0$ the same argument starts the induction.
"""

from prml_sym.script import Eq, Exercise, Sum, diff, eigenbasis

ex = Exercise("The next principal component")
D = ex.sizes("D")
M = ex.indices("M", D - 1, start=0)
i = ex.indices("i", D)
j, k = ex.indices("j", M), ex.indices("k", D, start=M + 1)
v, u = ex.vectors("v u_i", D)
value, lam, eta = ex.scalars(r"\lambda \lambda_i \eta_j")
S = ex.matrices("S", D, symmetric=True)

with ex.suppose(fix=[M]):
    ex.assume(*eigenbasis(S, lam, u), why="Take orthonormal eigenvectors.")
    whole = ex.step(
        v.T @ S @ v,
        Sum(lam[i] * (u[i].T @ v) ** 2, i),
        why=r"The variance along a new direction $\mathbf{v}$ is a weighted sum of the eigenvalues.",
    )
    full = ex.step(Sum((u[i].T @ v) ** 2, i), v.T @ v, why="The weights add up to its squared length.")
    L = ex.define(
        "L",
        v.T @ S @ v + value * (1 - v.T @ v) + Sum(eta[j] * u[j].T @ v, j),
        why="It must have unit length, and be orthogonal to the earlier directions. So the Lagrangian is",
    )
    slope = ex.step(diff(L, v), 2 * S @ v - 2 * value * v + Sum(eta[j] * u[j], j), why="Differentiate.")
    ex.assume(Eq(v.T @ v, 1), Eq(u[j].T @ v, 0), why="Impose the constraints.")
    along = ex.step(u[j].T @ slope.right, eta[j], why="Project the gradient on an earlier direction.")
    with ex.suppose(Eq(slope.right, 0), why="Set the gradient to zero."):
        none = ex.step(eta[j], 0, why="Then those multipliers vanish,", using=[along])
        eigen = ex.step(S @ v, value * v, why="so the direction is an eigenvector,", using=[none])
        ex.step(v.T @ S @ v, value, why="and the variance is its eigenvalue.", using=[eigen])
    ex.step(u[M + 1].T @ S @ u[M + 1], lam[M + 1], why="The next eigenvector gives this variance,")
    ex.step(u[j].T @ u[M + 1], 0, why="and meets the constraints.")
    gap = ex.step(
        lam[M + 1] - v.T @ S @ v,
        Sum((lam[M + 1] - lam[k]) * (u[k].T @ v) ** 2, k),
        why="Any other direction has no weight on the first $M$, so it falls short by",
        using=[whole, full],
    )
    ex.assume(lam[k] <= lam[M + 1], why="The eigenvalues are in falling order.")
    ex.show(gap.right >= 0, why="So no direction does better.")
