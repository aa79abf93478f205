r"""Integrate over the weights to get (3.85), and so derive the log evidence (3.86)."""

from prml_sym.derivations.setups.linear_model import matrix_model, posterior_mode, regularised_error
from prml_sym.script import Exercise, Integral, definite, det, exp, log, pi, sqrt

ex = Exercise("The log evidence")
N, M, Phi, t, w = matrix_model(ex)

alpha, beta, error = regularised_error(ex, Phi, t, w)
A, mN = posterior_mode(ex, Phi, t, alpha, beta)
square = (w - mN).T @ A @ (w - mN) / 2
ex.step(error(w), error(mN) + square, tag="3.80", why="Complete the square.")
ex.show(definite(A), why="Its matrix is positive definite,")
volume = ex.step(
    Integral(exp(-square), w), (2 * pi) ** (M / 2) / sqrt(det(A)), why="so it integrates like a Gaussian."
).right
integral = ex.step(Integral(exp(-error(w)), w), exp(-error(mN)) * volume, tag="3.85").left
evidence = ex.define(
    "p",
    (beta / (2 * pi)) ** (N / 2) * (alpha / (2 * pi)) ** (M / 2) * integral,
    tag="3.78",
    why="The evidence is",
)
ex.step(
    log(evidence),
    M / 2 * log(alpha) + N / 2 * log(beta) - error(mN) - log(det(A)) / 2 - N / 2 * log(2 * pi),
    tag="3.86",
    why=r"In its logarithm, two powers of $2 \pi$ cancel.",
)
