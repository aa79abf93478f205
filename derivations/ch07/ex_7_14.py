r"""Derive the predictive distribution of a relevance vector machine, and show that its variance is (7.91)."""

from prml_sym.script import E, Exercise, Integral, Normal, var

ex = Exercise("Prediction with a relevance vector machine")
M, D = ex.sizes("M D")
x, w = ex.vectors("x", D), ex.vectors("w", M)
phi = ex.vectors(r"\phi", M, of=[x])
m, Sigma = ex.vectors("m", M), ex.matrices(r"\Sigma", M, definite=True)
target, beta = ex.scalars("t"), ex.scalars(r"\beta", positive=True)

ex.random(Normal(w, m, Sigma), why="The weights have the posterior (7.81), and the target adds noise.")
ex.step(
    E(w.T @ phi(x)), m.T @ phi(x), why="The output is linear in the weights, with the mean and the variance"
)
ex.step(var(w.T @ phi(x)), phi(x).T @ Sigma @ phi(x))
variance = ex.define(
    r"\sigma^2",
    1 / beta + phi(x).T @ Sigma @ phi(x),
    of=[x],
    tag="7.91",
    why="The noise adds its own variance.",
)
ex.step(
    Integral(Normal(target, w.T @ phi(x), 1 / beta) * Normal(w, m, Sigma), w),
    Normal(target, m.T @ phi(x), variance(x)),
    tag="7.90",
    why="The integral over the weights is the Gaussian with these moments, as in (2.115).",
)
