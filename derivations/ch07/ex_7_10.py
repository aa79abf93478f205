r"""Integrate the weights out of a relevance vector machine by completing the square, and derive the log
marginal likelihood (7.85).
"""

from prml_sym.derivations.setups.linear_model import (
    matrix_model,
    relevance_machine,
)
from prml_sym.script import Exercise, Integral, Normal, det, exp, eye, inv, log, norm, pi, sqrt

ex = Exercise("The marginal likelihood by completing the square")
N, M, Phi, t, w = matrix_model(ex)

beta, i, alpha, A, m, Sigma, C = relevance_machine(ex, Phi, t)
joint = Normal(t, Phi @ w, eye(N) / beta) * Normal(w, 0, inv(A))
exponent = beta * norm(t - Phi @ w) ** 2 + w.T @ A @ w
scale = (beta / (2 * pi)) ** (N / 2) * sqrt(det(A)) / (2 * pi) ** (M / 2)
ex.step(joint, scale * exp(-exponent / 2), why="Multiply the likelihood by the prior.")
square = (w - m).T @ inv(Sigma) @ (w - m)
ex.step(exponent, square + beta * t.T @ t - m.T @ inv(Sigma) @ m, why="Complete the square.")
ex.step(
    beta * t.T @ t - m.T @ inv(Sigma) @ m, t.T @ inv(C) @ t, why="By Woodbury's identity (C.7), the rest is"
)
ex.step(Integral(exp(-square / 2), w), (2 * pi) ** (M / 2) * sqrt(det(Sigma)), why="The square integrates to")
ex.step(beta**N * det(A) * det(Sigma), 1 / det(C), why="The determinants combine by (C.14).")
ex.step(
    log(Integral(joint, w)),
    -(N * log(2 * pi) + log(det(C)) + t.T @ inv(C) @ t) / 2,
    tag="7.85",
    why="Take the logarithm of the integral (7.84).",
)
