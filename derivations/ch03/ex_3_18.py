r"""Complete the square in the regularised error (3.79), to bring it to the form (3.80)."""

from prml_sym.derivations.setups.linear_model import matrix_model, posterior_mode, regularised_error
from prml_sym.script import Exercise

ex = Exercise("Completing the square in the error")
N, M, Phi, t, w = matrix_model(ex)

alpha, beta, error = regularised_error(ex, Phi, t, w)
A, mN = posterior_mode(ex, Phi, t, alpha, beta)
ex.step(
    error(w),
    beta / 2 * t.T @ t - beta * w.T @ Phi.T @ t + w.T @ A @ w / 2,
    why="Expand the error, and sort its terms by degree.",
)
ex.step(beta * Phi.T @ t, A @ mN, why="The linear term has the coefficient")
rest = beta / 2 * t.T @ t - mN.T @ A @ mN / 2
ex.step(error(w), rest + (w - mN).T @ A @ (w - mN) / 2, why="Complete the square.")
ex.step(
    error(mN), rest, tag="3.82", why=r"The square vanishes at $\mathbf{m}_N$, so the rest is the error there."
)
ex.step(error(w), error(mN) + (w - mN).T @ A @ (w - mN) / 2, tag="3.80")
