r"""Show that the margin $\rho$ of the maximum-margin hyperplane satisfies $1 / \rho^2 = \sum_n a_n$, where
the $a_n$ solve the dual problem.
"""

from prml_sym.derivations.setups.kernels import optimal_margin
from prml_sym.script import Exercise, Sum, norm

ex = Exercise("The margin from the multipliers")
n, m, feature, _, t, w, b, a, rho = optimal_margin(ex)

active = ex.step(
    Sum(a[n] * t[n] * (w.T @ feature + b), n), Sum(a[n], n), why="Sum these conditions over the points."
)
ex.step(
    active.left, w.T @ Sum(a[n] * t[n] * feature, n) + b * Sum(a[n] * t[n], n), why="Split the left side."
)
ex.step(active.left, norm(w) ** 2, why="By (7.8) and (7.9) it is")
ex.step(1 / rho**2, Sum(a[n], n), tag="7.123")
