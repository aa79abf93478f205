r"""Set the derivatives of the Lagrangian (7.56) of support vector regression by $\mathbf{w}$, $b$ and the
slack variables to zero. Eliminate them, and show that the dual is (7.61).
"""

from prml_sym.derivations.setups.kernels import feature_kernel, kernel_inputs
from prml_sym.script import Exercise, Sum, norm, stationary

ex = Exercise("The dual of support vector regression")
n, m, u, v, x = kernel_inputs(ex)
M = ex.sizes("M")
phi, w = ex.vectors(r"\phi", M, of=[u]), ex.vectors("w", M)
b, t = ex.scalars("b t_n")
C, epsilon = ex.scalars(r"C \epsilon", positive=True)
xi, a, mu = ex.scalars(r"\xi_n a_n \mu_n")
xi_hat, a_hat, mu_hat = ex.scalars(r"\widehat{\xi}_n \widehat{a}_n \widehat{\mu}_n")

k = feature_kernel(ex, "k", phi, u, v)
y = ex.define("y_n", w.T @ phi(x[n]) + b, tag="7.1", why="The outputs and the Lagrangian are")
L = ex.define(
    "L",
    C * Sum(xi[n] + xi_hat[n], n)
    + norm(w) ** 2 / 2
    - Sum(mu[n] * xi[n] + mu_hat[n] * xi_hat[n], n)
    - Sum(a[n] * (epsilon + xi[n] + y[n] - t[n]), n)
    - Sum(a_hat[n] * (epsilon + xi_hat[n] - y[n] + t[n]), n),
    tag="7.56",
)
gap = a[n] - a_hat[n]
rest = -epsilon * Sum(a[n] + a_hat[n], n) + Sum(gap * t[n], n)
reduced = norm(w) ** 2 / 2 - w.T @ Sum(gap * phi(x[n]), n) + rest
ex.step(
    L,
    reduced - b * Sum(gap, n) + Sum((C - a[n] - mu[n]) * xi[n] + (C - a_hat[n] - mu_hat[n]) * xi_hat[n], n),
    why="Collect the terms in each variable.",
)
ex.solve(stationary(L, w), w, Sum(gap * phi(x[n]), n), tag="7.57")
ex.solve(stationary(L, b), Sum(gap, n), 0, tag="7.58")
ex.solve(stationary(L, xi[n]), a[n] + mu[n], C, tag="7.59")
ex.solve(stationary(L, xi_hat[n]), a_hat[n] + mu_hat[n], C, tag="7.60")
ex.step(L, reduced, why="So the bias and the slack variables drop out.")
ex.step(
    L,
    -Sum(gap * (a[m] - a_hat[m]) * k(x[n], x[m]), n, m) / 2 + rest,
    tag="7.61",
    why="Put in (7.57) to get the dual.",
)
