r"""Write the multivariate Gaussian in the form (2.194) of the exponential family."""

from prml_sym.script import Exercise, Matrix, Normal, det, exp, inv, pi, sqrt, vec

ex = Exercise("The multivariate Gaussian is in the exponential family")
D = ex.sizes("D")
x, mu = ex.vectors(r"x \mu", D)
Sigma = ex.matrices(r"\Sigma", D, definite=True)

P = inv(Sigma)
ex.step(
    -(x - mu).T @ P @ (x - mu) / 2,
    mu.T @ P @ x - x.T @ P @ x / 2 - mu.T @ P @ mu / 2,
    why="Expand the exponent.",
)
ex.step(
    x.T @ P @ x, vec(P).T @ vec(x @ x.T), why="The quadratic term is a scalar product of stacked columns."
)
first = ex.define(r"\eta_1", P @ mu, why="So the natural parameter has two parts.")
second = ex.define(r"\eta_2", -P / 2)
eta = ex.define(r"\eta", Matrix([[first], [vec(second)]]))
u = ex.define("u", Matrix([[x], [vec(x @ x.T)]]), of=[x])
exponent = ex.step(
    eta.T @ u(x), mu.T @ P @ x - x.T @ P @ x / 2, why="Their product is the part of the exponent that varies."
)
h = ex.define("h", (2 * pi) ** (-D / 2), why="The other factors are")
g = ex.define("g", exp(-mu.T @ P @ mu / 2) / sqrt(det(Sigma)))
ex.step(Normal(x, mu, Sigma), h * g * exp(exponent.right), tag="2.194", why="Together they give the density.")
ex.step(
    g,
    sqrt(det(-2 * second)) * exp(first.T @ inv(second) @ first / 4),
    why="The coefficient depends on the natural parameter alone, as in (2.223).",
)
