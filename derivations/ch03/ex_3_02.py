r"""Show that the matrix (3.103) projects any vector onto the span of the columns of $\boldsymbol\Phi$, and
that the least-squares fit is the orthogonal projection of the targets.
"""

from prml_sym.derivations.setups.linear_model import matrix_model
from prml_sym.script import Exercise, Sum, inv, rows, zeros

ex = Exercise("Least squares is a projection")
N, M, Phi, t, w = matrix_model(ex)
n, j = ex.indices("n", N), ex.indices("j", M)
v = ex.vectors("v", N)

P = ex.define("P", Phi @ inv(Phi.T @ Phi) @ Phi.T, tag="3.103", why="The matrix, and the columns, are")
column = ex.define(r"\varphi_j", rows(Phi[n, j], n))
c = ex.define("c", inv(Phi.T @ Phi) @ Phi.T @ v, why="With the coefficients")
ex.step(P @ v, Sum(c[j] * column[j], j), why="the image of any vector is a combination of the columns.")
ex.step(P @ Phi, Phi, why="The columns themselves stay put,")
ex.step(P @ P, P, why="so projecting twice changes nothing more.")
ex.step(Phi.T @ (v - P @ v), zeros(M), why="What is removed is orthogonal to every column.")
best = ex.define(
    r"w_{\mathrm{ML}}", inv(Phi.T @ Phi) @ Phi.T @ t, tag="3.15", why="The least-squares weights"
)
ex.step(Phi @ best, P @ t, why="give the projection of the targets as their fit,")
ex.step((Phi @ w).T @ (t - Phi @ best), 0, why="and the residual is orthogonal to the whole span.")
