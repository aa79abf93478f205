r"""Show that a real symmetric matrix has real eigenvalues, that eigenvectors of different eigenvalues are
orthogonal, and that the eigenvectors can be chosen orthonormal even if eigenvalues repeat or are zero.
"""

from prml_sym.script import Eq, Exercise, Matrix, Ne, diag, diff, eye, zeros

LAGRANGE = "a smooth function has a maximum on a sphere, and Lagrange's conditions hold there"

ex = Exercise("The eigenvectors of a symmetric matrix")
D, K = ex.sizes("D K")
Sigma = ex.matrices(r"\Sigma", D, symmetric=True)
a, b, u, v = ex.vectors("a b u v", D)
alpha, beta, lam, mu = ex.scalars(r"\alpha \beta \lambda \mu")

with ex.suppose(
    Eq(Sigma @ a, alpha * a - beta * b),
    Eq(Sigma @ b, beta * a + alpha * b),
    why=r"Split (2.45) into its real and imaginary parts, for an eigenvalue $\alpha + i \beta$ and an "
    r"eigenvector $\mathbf{a} + i \mathbf{b}$.",
):
    length = a.T @ a + b.T @ b
    crossed = ex.step(
        a.T @ (Sigma @ b) - b.T @ (Sigma @ a), beta * length, why="Multiply them crosswise, and subtract."
    )
    nothing = ex.step(beta * length, 0, why="By symmetry the left side vanishes.", using=[crossed])
    ex.assume(length > 0, why="An eigenvector is not zero,")
    ex.step(beta, 0, why="so the eigenvalue is real.", using=[nothing])

with ex.suppose(Eq(Sigma @ u, lam * u), Eq(Sigma @ v, mu * v), why="Next take two real eigenvectors."):
    ex.step(
        (lam - mu) * u.T @ v, 0, why=r"Evaluate $\mathbf{u}^T \boldsymbol\Sigma \mathbf{v}$ in both ways."
    )
    with ex.suppose(Ne(lam, mu), why="If the eigenvalues differ,"):
        ex.step(u.T @ v, 0, why="they are orthogonal.")

with ex.suppose():
    form = v.T @ Sigma @ v - lam * (v.T @ v - 1)
    first = ex.step(
        diff(form, v),
        2 * (Sigma @ v - lam * v),
        why="Last, build a basis. Maximise the quadratic form over the unit vectors, with a multiplier.",
    )
    ex.assume(Eq(v.T @ v, 1), Eq(first.right, 0), cite=LAGRANGE)
    ex.step(Sigma @ v, lam * v, why="That gives a first eigenvector.")

U, Lambda, eta = ex.matrices("U", D, K), ex.vectors(r"\ell", K), ex.vectors(r"\eta", K)
ex.assume(
    Eq(Sigma @ U, U @ diag(Lambda)),
    Eq(U.T @ U, eye(K)),
    K < D,
    why=r"Add the others one at a time. Let the columns of $\mathbf{U}$ be the eigenvectors "
    r"so far.",
)
L = ex.define(
    "L",
    v.T @ Sigma @ v - lam * (v.T @ v - 1) - 2 * eta.T @ U.T @ v,
    why="Maximise the quadratic form over the unit vectors that are orthogonal to them, with the Lagrangian",
)
slope = ex.step(diff(L, v), 2 * (Sigma @ v - lam * v - U @ eta))
ex.assume(
    Eq(U.T @ v, 0),
    Eq(v.T @ v, 1),
    Eq(slope.right, 0),
    cite=LAGRANGE,
)
kept = ex.step(U.T @ Sigma @ v, 0, why="By symmetry, the matrix keeps this vector orthogonal to the others.")
left = ex.step(
    U.T @ slope.right,
    -2 * eta,
    why=r"So multiplying the gradient by $\mathbf{U}^T$ leaves only the multipliers, which must vanish.",
    using=[kept],
)
zero = ex.step(U.T @ slope.right, 0)
none = ex.step(eta, 0, using=[left, zero])
ex.step(Sigma @ v, lam * v, why="Hence this is one more eigenvector, whatever its eigenvalue,", using=[none])
ex.step(
    Matrix([[U, v]]).T @ Matrix([[U, v]]),
    Matrix([[eye(K), zeros(K)], [zeros(1, K), 1]]),
    tag="2.46",
    why="and the larger set is orthonormal. So it grows to a basis.",
)
