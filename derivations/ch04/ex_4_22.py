r"""Use the Laplace approximation to find the log evidence of a model. Write $L(\boldsymbol\theta)$ for the
likelihood $p(\mathcal{D} | \boldsymbol\theta)$, and $\mathbf{A}$ for the Hessian of the negative log posterior
at its mode.
"""

from prml_sym.script import Exercise, Integral, det, exp, log, pi, sqrt

ex = Exercise("The Laplace approximation to the evidence")
M = ex.sizes("M")
theta, mode = ex.vectors(r"\theta \theta_{\mathrm{MAP}}", M)
L, p = ex.scalars("L p", of=[theta], positive=True)
A = ex.matrices("A", M, definite=True)

f = ex.define("f", L(theta) * p(theta), of=[theta], why="The evidence is the integral of")
quadratic = -(theta - mode).T @ A @ (theta - mode) / 2
Z = ex.define(
    "Z",
    Integral(exp(log(f(mode)) + quadratic), theta),
    why=r"Laplace's method expands $\ln f$ to second order about the mode, where the linear term vanishes.",
)
ex.step(Z, f(mode) * Integral(exp(quadratic), theta), why="Take out the constant factor.")
ex.step(Z, f(mode) * (2 * pi) ** (M / 2) / sqrt(det(A)), tag="4.135", why="The integral is Gaussian.")
ex.step(
    log(Z),
    log(L(mode)) + log(p(mode)) + M / 2 * log(2 * pi) - log(det(A)) / 2,
    tag="4.137",
    why="Take logarithms.",
)
