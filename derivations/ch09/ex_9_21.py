r"""Treat the weights of Bayesian linear regression as latent. Derive the M step for the noise precision
$\beta$, the counterpart of (9.63).
"""

from prml_sym.derivations.setups.mixtures import regression_objective
from prml_sym.script import E, Exercise, diff, norm, stationary, trace

ex = Exercise("EM for the precision of the noise")
N, M, Phi, t, w, m, S, alpha, beta, Q = regression_objective(ex)

error = norm(t - Phi @ w) ** 2
ex.step(diff(Q, beta), N / (2 * beta) - E(error) / 2, why=r"Only the likelihood depends on $\beta$.")
ex.step(E(error), t.T @ t - 2 * t.T @ Phi @ E(w) + trace(Phi.T @ Phi @ E(w @ w.T)), why="Expand the square.")
expected = ex.step(
    E(error), norm(t - Phi @ m) ** 2 + trace(Phi.T @ Phi @ S), why="Put in the moments of the posterior."
)
ex.show(diff(Q, beta, beta) < 0, why=r"$Q$ is concave in $\beta$, so a stationary point is its maximum.")
ex.solve(stationary(Q, beta), 1 / beta, expected.right / N)
