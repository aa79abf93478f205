r"""Maximise the log marginal likelihood (7.85) of a relevance vector machine over $\boldsymbol\alpha$ and
$\beta$, and derive the re-estimation equations (7.87) and (7.88).
"""

from prml_sym.derivations.setups.linear_model import (
    matrix_model,
    relevance_machine,
)
from prml_sym.script import Eq, Exercise, Sum, det, diff, eye, inv, log, norm, pi, trace

ex = Exercise("Re-estimating the precisions")
N, M, Phi, t, _ = matrix_model(ex)

beta, i, alpha, A, m, Sigma, C = relevance_machine(ex, Phi, t)
gamma = ex.define(
    r"\gamma_i",
    1 - alpha[i] * Sigma[i, i],
    tag="7.89",
    why="How well the data determine weight $i$ is measured by",
)
misfit = norm(t - Phi @ m) ** 2
L = ex.define(
    "L",
    -(N * log(2 * pi) + log(det(C)) + t.T @ inv(C) @ t) / 2,
    tag="7.85",
    why="The log marginal likelihood is",
)
ex.step(
    log(det(C)),
    -N * log(beta) - Sum(log(alpha[i]), i) - log(det(Sigma)),
    why="Write its terms with the posterior.",
)
fit = ex.step(t.T @ inv(C) @ t, beta * misfit + m.T @ A @ m).right
ex.step(
    diff(log(det(Sigma)), alpha[i]),
    -Sigma[i, i],
    why=r"Differentiate each term. The determinant follows from (C.22) and (7.83):",
)
ex.step(diff(log(det(Sigma)), beta), -trace(Sigma @ Phi.T @ Phi))
ex.step(
    diff(fit, alpha[i]),
    m[i] ** 2,
    why=r"The last sum is least at $\mathbf{m}$, so the change of $\mathbf{m}$ adds nothing.",
)
ex.step(diff(fit, beta), misfit)
by_alpha = ex.step(diff(L, alpha[i]), (1 / alpha[i] - Sigma[i, i] - m[i] ** 2) / 2, why="Put them together.")
by_beta = ex.step(diff(L, beta), (N / beta - trace(Sigma @ Phi.T @ Phi) - misfit) / 2)
ex.step(
    trace(Sigma @ Phi.T @ Phi),
    trace(eye(M) - Sigma @ A) / beta,
    why=r"As $\beta \boldsymbol\Phi^T \boldsymbol\Phi = \boldsymbol\Sigma^{-1} - \mathbf{A}$,",
)
ex.step(trace(Sigma @ Phi.T @ Phi), Sum(gamma[i], i) / beta)
with ex.suppose(Eq(by_alpha.right, 0), fix=[i], why="Set the first derivative to zero."):
    ex.step(
        alpha[i] * m[i] ** 2, 1 - alpha[i] * Sigma[i, i], why=r"Multiply by $2 \alpha_i$, and use (7.89)."
    )
    ex.step(alpha[i] * m[i] ** 2, gamma[i])
    ex.step(alpha[i], gamma[i] / m[i] ** 2, tag="7.87", why="So")
ex.assume(Eq(by_beta.right, 0), why="Set the second to zero.")
ex.step(misfit, (N - Sum(gamma[i], i)) / beta, why="Put in the trace.")
ex.step(1 / beta, misfit / (N - Sum(gamma[i], i)), tag="7.88", why="So")
