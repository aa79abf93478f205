r"""Show that the ellipsoid of points within a Mahalanobis distance $\Delta$ of the mean has the volume
(2.286), where $V_D$ is the volume of the unit ball.
"""

from prml_sym.script import Eq, Exercise, Integral, cases, det, diag, eye, inv, rows, sqrt, subs

ex = Exercise("The volume of a Mahalanobis ellipsoid")
D = ex.sizes("D")
i = ex.indices("i", D)
x, y, mu = ex.vectors(r"x y \mu", D)
lam, Delta = ex.scalars(r"\lambda_i \Delta", positive=True)
Sigma, U = ex.matrices(r"\Sigma", D, definite=True), ex.matrices("U", D)

V = ex.define(
    "V_D", Integral(cases((1, y.T @ y <= 1), (0, None)), y), why="A volume is the integral of an indicator."
)
square = (x - mu).T @ inv(Sigma) @ (x - mu)
volume = ex.define("V", Integral(cases((1, square <= Delta**2), (0, None)), x))
with ex.suppose(
    Eq(U @ U.T, eye(D)), why=r"Diagonalise the covariance, with its eigenvectors as the rows of $\mathbf{U}$."
):
    diagonalised = U.T @ diag(rows(lam[i], i)) @ U
    ex.assume(Eq(Sigma, diagonalised), tag="2.48")
    B = ex.define(
        "B",
        Delta * U.T @ diag(rows(sqrt(lam[i]), i)),
        why=r"Put $\mathbf{x} = \boldsymbol\mu + \mathbf{B} \mathbf{y}$, which turns and scales the axes.",
    )
    ex.step(subs(square, {x: mu + B @ y}), Delta**2 * y.T @ y, why="The ellipsoid becomes the unit ball.")
    ex.step(det(B) ** 2, Delta ** (2 * D) * det(Sigma), why="The Jacobian is constant, with the square")
ex.step(volume, V * sqrt(det(Sigma)) * Delta**D, tag="2.286", why="So the volumes are in that ratio.")
