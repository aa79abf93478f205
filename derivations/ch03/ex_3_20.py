r"""Maximise the log evidence (3.86) over $\alpha$ with the eigenvalues of $\beta \boldsymbol\Phi^T
\boldsymbol\Phi$, and derive the re-estimation equation (3.92).
"""

from prml_sym.derivations.setups.linear_model import (
    log_determinant,
    log_evidence,
    matrix_model,
)
from prml_sym.script import Eq, Exercise, Sum, diff, log, oo, pi

ex = Exercise("Re-estimating the prior precision")
N, M, Phi, t, w = matrix_model(ex)

alpha, beta, error, A, mN, L = log_evidence(ex, Phi, t, w)
ex.step(
    diff(error(mN), alpha),
    mN.T @ mN / 2,
    why=r"The error is least at $\mathbf{m}_N$, so the change of $\mathbf{m}_N$ adds nothing.",
)
i = ex.indices("i", M)
value = ex.scalars(r"\lambda_i", within=[0, oo])
determinant = log_determinant(ex, A, alpha, beta * Phi.T @ Phi, value[i], i)
logs = determinant.right
ex.step(
    diff(logs, alpha),
    Sum(1 / (value[i] + alpha), i),
    tag="3.88",
    why=r"The $\lambda_i$ do not depend on $\alpha$.",
)
gamma = ex.define(
    r"\gamma",
    Sum(value[i] / (alpha + value[i]), i),
    tag="3.91",
    why="With the effective number of parameters",
)
expanded = M / 2 * log(alpha) + N / 2 * log(beta) - error(mN) - logs / 2 - N / 2 * log(2 * pi)
ex.step(L, expanded, why="and with the eigenvalues, the log evidence", using=[determinant])
slope = ex.step(diff(expanded, alpha), (gamma / alpha - mN.T @ mN) / 2, why="has the derivative").right
ex.solve(Eq(slope, 0), alpha, gamma / (mN.T @ mN), tag="3.92", why="Set it to zero.")
