r"""Treat the weights of Bayesian linear regression as latent. Maximise the expected complete-data log
likelihood (9.62) over $\alpha$, and show that this gives the M step (9.63).
"""

from prml_sym.derivations.setups.mixtures import regression_objective
from prml_sym.script import E, Exercise, diff, stationary, trace

ex = Exercise("EM for the precision of the weights")
N, M, Phi, t, w, m, S, alpha, beta, Q = regression_objective(ex)

ex.step(diff(Q, alpha), M / (2 * alpha) - E(w.T @ w) / 2, why=r"Only the prior depends on $\alpha$.")
ex.step(E(w.T @ w), m.T @ m + trace(S), why="Take the trace of the posterior's second moment.")
ex.show(diff(Q, alpha, alpha) < 0, why=r"$Q$ is concave in $\alpha$, so a stationary point is its maximum.")
ex.solve(stationary(Q, alpha), alpha, M / (m.T @ m + trace(S)), tag="9.63")
