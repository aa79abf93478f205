r"""Each data point has a weight $r_n > 0$ in the sum of squares. Find the weights $\mathbf{w}$ that minimise
it, and read $r_n$ as a precision of the noise and as a count of repeated points.
"""

from prml_sym.derivations.setups.linear_model import basis_functions, design_matrix
from prml_sym.script import Exercise, Normal, Sum, diag, diff, inv, log, pi, rows, semidefinite, stationary

ex = Exercise("Weighted least squares")
N, M, n, _, x, phi = basis_functions(ex)
t, w = ex.vectors("t", N), ex.vectors("w", M)
r = ex.scalars("r_n", positive=True)

residual = t[n] - w.T @ phi(x[n])
error = ex.define("E_D", Sum(r[n] * residual**2, n) / 2, of=[w], tag="3.104", why="The error is")
ex.step(
    -Sum(log(Normal(t[n], w.T @ phi(x[n]), 1 / r[n])), n),
    error(w) + Sum(log(2 * pi / r[n]), n) / 2,
    why="Up to a constant, it is the negative log likelihood if point $n$ has noise of precision $r_n$.",
)
with ex.suppose():
    count = ex.sizes("K")
    ex.step(
        Sum(residual**2, ex.indices("k", count)),
        count * residual**2,
        why="A point that occurs $K$ times has the weight $K$.",
    )
ex.step(diff(error(w), w), -Sum(r[n] * residual * phi(x[n]), n), why="Differentiate the error.")
Phi = design_matrix(ex, phi(x[n]), n)
R = ex.define("R", diag(rows(r[n], n)))
ex.step(diff(error(w), w), Phi.T @ R @ Phi @ w - Phi.T @ R @ t)
ex.show(semidefinite(diff(error(w), w, w)), why="The error is convex, so a stationary point is a minimum.")
ex.solve(stationary(error(w), w), w, inv(Phi.T @ R @ Phi) @ Phi.T @ R @ t)
