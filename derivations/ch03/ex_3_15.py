r"""Set $\alpha$ and $\beta$ by the re-estimation equations of the evidence framework. Show that the
regularised error (3.82) then satisfies $2 E(\mathbf{m}_N) = N$.
"""

from prml_sym.derivations.setups.linear_model import matrix_model, regularised_error
from prml_sym.script import Eq, Exercise, norm

ex = Exercise("The error at the evidence's maximum")
N, M, Phi, t, w = matrix_model(ex)
mN, gamma = ex.vectors("m_N", M), ex.scalars(r"\gamma")

alpha, beta, error = regularised_error(ex, Phi, t, w)
misfit = norm(t - Phi @ mN) ** 2
ex.step(2 * error(mN), beta * misfit + alpha * mN.T @ mN, tag="3.82", why="At the posterior mean,")
ex.assume(Eq(alpha, gamma / (mN.T @ mN)), tag="3.92", why="The re-estimation equations are")
ex.assume(Eq(1 / beta, misfit / (N - gamma)), tag="3.95")
ex.step(alpha * mN.T @ mN, gamma, why="Each gives one of the two terms.")
ex.step(beta * misfit, N - gamma)
ex.step(2 * error(mN), N, why="Add them.")
