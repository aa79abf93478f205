r"""Treat the weights of the relevance vector machine for regression as latent. Maximise the expected
complete-data log likelihood (9.66), and derive the M step (9.67) and (9.68).
"""

from prml_sym.script import (
    E,
    Eq,
    Exercise,
    Normal,
    Sum,
    diag,
    diff,
    eye,
    inv,
    log,
    norm,
    rows,
    stationary,
    trace,
)

ex = Exercise("EM for the relevance vector machine")
N, M = ex.sizes("N M")
i = ex.indices("i", M)
Phi = ex.matrices(r"\Phi", N, M)
t = ex.vectors("t", N)
w, m = ex.vectors("w m", M)
Sigma = ex.matrices(r"\Sigma", M, definite=True)
alpha, beta = ex.scalars(r"\alpha_i \beta", positive=True)
new_alpha, new_beta = ex.scalars(r"\alpha_i^{\mathrm{new}} \beta^{\mathrm{new}}", positive=True)

A = ex.define("A", diag(rows(alpha[i], i)), why="The old precisions form a diagonal matrix.")
gamma = ex.define(r"\gamma_i", 1 - alpha[i] * Sigma[i, i], tag="7.89")
with ex.suppose(Eq(Sigma, inv(A + beta * Phi.T @ Phi)), why="The posterior covariance is (7.83)."):
    ex.step(beta * Phi.T @ Phi @ Sigma, eye(M) - A @ Sigma, why="Multiply it by its inverse.")
    ex.step(trace(Phi.T @ Phi @ Sigma), Sum(gamma[i], i) / beta, why="Take the trace, for use below.")

ex.random(Normal(w, m, Sigma), why="The E step finds the posterior (7.81) under the old precisions.")
Q = ex.define(
    "Q",
    E(log(Normal(t, Phi @ w, eye(N) / new_beta)) + Sum(log(Normal(w[i], 0, 1 / new_alpha[i])), i)),
    tag="9.66",
)
ex.step(diff(Q, new_alpha[i]), (1 / new_alpha[i] - E(w[i] ** 2)) / 2, why="Each precision is in one prior.")
ex.step(E(w[i] ** 2), m[i] ** 2 + Sigma[i, i], why="The second moment is the squared mean plus the variance.")
with ex.suppose():
    ex.solve(stationary(Q, new_alpha[i]), new_alpha[i], 1 / (m[i] ** 2 + Sigma[i, i]), tag="9.67")

misfit = norm(t - Phi @ m) ** 2
ex.step(
    diff(Q, new_beta),
    (N / new_beta - misfit - trace(Phi.T @ Phi @ Sigma)) / 2,
    why="The noise precision multiplies the expected squared error.",
)
ex.solve(stationary(Q, new_beta), 1 / new_beta, (misfit + trace(Phi.T @ Phi @ Sigma)) / N)
ex.assume(Eq(Sigma, inv(A + beta * Phi.T @ Phi)), tag="7.83", why="Use the trace found above.")
ex.step(1 / new_beta, (misfit + Sum(gamma[i], i) / beta) / N, tag="9.68")
