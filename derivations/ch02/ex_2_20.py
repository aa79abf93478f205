r"""Show that a symmetric matrix $\boldsymbol\Sigma$ is positive definite just if all its eigenvalues are
positive.
"""

from prml_sym.script import Exercise, Ne, Sum, eigenbasis

ex = Exercise("Definiteness and the signs of the eigenvalues")
D = ex.sizes("D")
i = ex.indices("i", D)
a = ex.vectors("a", D)
u = ex.vectors("u_i", D)
lam = ex.scalars(r"\lambda_i")
Sigma = ex.matrices(r"\Sigma", D, symmetric=True)

ex.assume(*eigenbasis(Sigma, lam, u), why="Take orthonormal eigenvectors, as in (2.45) and (2.46).")
form = ex.step(
    a.T @ Sigma @ a, Sum(lam[i] * (u[i].T @ a) ** 2, i), why="Expand the matrix in them, by (2.48)."
)
length = ex.step(
    Sum((u[i].T @ a) ** 2, i), a.T @ a, why="The squared coordinates add up to the squared length."
)

least = ex.scalars("m")
with ex.suppose(least > 0, lam[i] >= least, Ne(a, 0), why="Let the least eigenvalue be positive."):
    bound = ex.show(form.right >= least * length.left, why="Bound each term.")
    ex.show(a.T @ Sigma @ a > 0, tag="2.285", why="So the form is positive.", using=[form, length, bound])

with ex.suppose(
    u[i].T @ Sigma @ u[i] > 0, why="Conversely, let the form be positive, at the eigenvectors too."
):
    ex.step(u[i].T @ Sigma @ u[i], lam[i], why="There it is the eigenvalue.")
    ex.show(lam[i] > 0)
