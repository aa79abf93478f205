r"""Maximise the log evidence (3.86) over $\beta$, and derive the re-estimation equation (3.95)."""

from prml_sym.derivations.setups.linear_model import (
    log_determinant,
    log_evidence,
    matrix_model,
)
from prml_sym.script import Eq, Exercise, Sum, diff, log, norm, oo, pi

ex = Exercise("Re-estimating the noise precision")
N, M, Phi, t, w = matrix_model(ex)

alpha, beta, error, A, mN, L = log_evidence(ex, Phi, t, w)
misfit = norm(t - Phi @ mN) ** 2
ex.step(
    diff(error(mN), beta),
    misfit / 2,
    why=r"The error is least at $\mathbf{m}_N$, so the change of $\mathbf{m}_N$ adds nothing.",
)
i = ex.indices("i", M)
eta = ex.scalars(r"\eta_i", within=[0, oo])
value = ex.define(
    r"\lambda_i",
    beta * eta[i],
    why=r"Let $\boldsymbol\Phi^T \boldsymbol\Phi$ have the eigenvalues $\eta_i$, which do not depend "
    r"on $\beta$.",
)
gamma = ex.define(r"\gamma", Sum(value[i] / (alpha + value[i]), i), tag="3.91")
determinant = log_determinant(ex, A, alpha, beta * Phi.T @ Phi, value[i], i)
logs = determinant.right
ex.step(diff(logs, beta), gamma / beta, tag="3.93", why="This has the derivative")
expanded = M / 2 * log(alpha) + N / 2 * log(beta) - error(mN) - logs / 2 - N / 2 * log(2 * pi)
ex.step(L, expanded, why="So the log evidence", using=[determinant])
slope = ex.step(
    diff(expanded, beta), ((N - gamma) / beta - misfit) / 2, tag="3.94", why="has the derivative"
).right
ex.solve(Eq(slope, 0), 1 / beta, misfit / (N - gamma), tag="3.95", why="Set it to zero.")
