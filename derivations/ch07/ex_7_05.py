r"""Show that the margin $\rho$ of the maximum-margin hyperplane satisfies $1 / \rho^2 = 2
\widetilde{L}(\mathbf{a}) = \|\mathbf{w}\|^2$, where $\widetilde{L}$ is the dual Lagrangian at its optimum.
"""

from prml_sym.derivations.setups.kernels import optimal_margin
from prml_sym.script import Exercise, Sum, norm

ex = Exercise("The margin from the dual Lagrangian")
n, m, feature, kernel, t, w, b, a, rho = optimal_margin(ex)

quadratic = Sum(a[n] * a[m] * t[n] * t[m] * kernel, n, m)
dual = ex.define(
    r"\widetilde{L}", Sum(a[n], n) - quadratic / 2, of=[a], tag="7.10", why="The dual Lagrangian is"
)
ex.step(quadratic, norm(w) ** 2, why="By (7.8) its double sum is a squared length.")
ex.step(Sum(a[n], n), Sum(a[n] * t[n] * (w.T @ feature + b), n), why="Sum (7.16) over the points,")
ex.step(Sum(a[n], n), norm(w) ** 2, why="and use (7.8) and (7.9).")
ex.step(1 / rho**2, norm(w) ** 2, tag="7.125", why="The margin's definition gives")
ex.step(1 / rho**2, 2 * dual(a), tag="7.124", why="and so")
