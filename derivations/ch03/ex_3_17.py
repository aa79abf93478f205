r"""Show that the evidence of Bayesian linear regression can be written as (3.78), with the error (3.79)."""

from prml_sym.derivations.setups.linear_model import basis_functions, design_matrix, regularised_error
from prml_sym.script import Exercise, Integral, Normal, Product, Sum, exp, eye, norm, pi

ex = Exercise("The integrand of the evidence")
N, M, n, _, x, phi = basis_functions(ex)
t, w = ex.vectors("t", N), ex.vectors("w", M)

Phi = design_matrix(ex, phi(x[n]), n)
alpha, beta, error = regularised_error(ex, Phi, t, w)
squares = ex.step(
    Sum((t[n] - w.T @ phi(x[n])) ** 2, n),
    norm(t - Phi @ w) ** 2,
    why="The sum of squares is a squared length.",
).right
first, second = (beta / (2 * pi)) ** (N / 2), (alpha / (2 * pi)) ** (M / 2)
likelihood = ex.step(
    Product(Normal(t[n], w.T @ phi(x[n]), 1 / beta), n),
    first * exp(-beta / 2 * squares),
    why="So the likelihood (3.10) is",
).left
prior = ex.step(
    Normal(w, 0, eye(M) / alpha), second * exp(-alpha / 2 * w.T @ w), why="The prior (3.52) is"
).left
ex.step(likelihood * prior, first * second * exp(-error(w)), why="In their product the exponents add.")
ex.step(
    Integral(likelihood * prior, w),
    first * second * Integral(exp(-error(w)), w),
    tag="3.78",
    why="Integrate over the weights.",
)
