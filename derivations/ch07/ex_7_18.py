r"""Find the gradient and the Hessian of the log posterior (7.109) of a relevance vector machine for
classification.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.derivations.setups.linear_model import basis_functions, design_matrix, relevance_prior
from prml_sym.script import Exercise, Sum, diag, diff, log, rows

ex = Exercise("Derivatives of the classifier's log posterior")
N, M, n, _, x, phi = basis_functions(ex)
t, w = ex.vectors("t", N), ex.vectors("w", M)

i, alpha, A = relevance_prior(ex, M)
sigma = logistic(ex, ex.scalars("a"))
Phi = design_matrix(ex, phi(x[n]), n)
y = ex.define("y", rows(sigma(w.T @ phi(x[n])), n), tag="7.108", why="The outputs, and their slopes, are")
B = ex.define("B", diag(rows(y[n] * (1 - y[n]), n)))
L = ex.define(
    "L",
    Sum(t[n] * log(y[n]) + (1 - t[n]) * log(1 - y[n]), n) - w.T @ A @ w / 2,
    of=[w],
    tag="7.109",
    why="Up to a constant, the log posterior is",
)
ex.step(diff(y[n], w), y[n] * (1 - y[n]) * phi(x[n]), why="Differentiate one output.")
ex.step(
    diff(L(w), w),
    Sum((t[n] - y[n]) * phi(x[n]), n) - A @ w,
    why="Its slope cancels the denominators from the logarithms.",
)
ex.step(diff(L(w), w), Phi.T @ (t - y) - A @ w, tag="7.110")
ex.step(
    diff(L(w), w, w), -Sum(y[n] * (1 - y[n]) * phi(x[n]) @ phi(x[n]).T, n) - A, why="Differentiate again."
)
ex.step(diff(L(w), w, w), -(Phi.T @ B @ Phi + A), tag="7.111")
