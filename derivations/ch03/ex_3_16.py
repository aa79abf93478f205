r"""Evaluate the evidence (3.77) with the marginal (2.115) of a linear-Gaussian model, and bring its logarithm
to the form (3.86).
"""

from prml_sym.derivations.setups.linear_model import matrix_model, posterior_mode, regularised_error
from prml_sym.script import Exercise, Integral, Normal, det, eye, inv, log, pi

ex = Exercise("The evidence from the linear-Gaussian rule")
N, M, Phi, t, w = matrix_model(ex)

alpha, beta, error = regularised_error(ex, Phi, t, w)
A, mN = posterior_mode(ex, Phi, t, alpha, beta)
C = ex.define("C", eye(N) / beta + Phi @ Phi.T / alpha, why="By (2.115) the targets have the covariance")
evidence = ex.step(
    Integral(Normal(t, Phi @ w, eye(N) / beta) * Normal(w, 0, eye(M) / alpha), w), Normal(t, 0, C), tag="3.77"
).right
ex.step(det(C), det(A) / (beta**N * alpha**M), why="Its determinant follows from (C.14),")
ex.step(inv(C), beta * eye(N) - beta**2 * Phi @ inv(A) @ Phi.T, why="and its inverse from (C.7).")
ex.step(t.T @ inv(C) @ t, beta * t.T @ t - mN.T @ A @ mN, why="So the exponent is")
ex.step(t.T @ inv(C) @ t, 2 * error(mN))
ex.step(
    log(evidence),
    M / 2 * log(alpha) + N / 2 * log(beta) - error(mN) - log(det(A)) / 2 - N / 2 * log(2 * pi),
    tag="3.86",
    why="Put both into the log density.",
)
