r"""Hold the responsibilities fixed, and maximise the expected complete-data log likelihood (9.40) of a
Gaussian mixture over the mean $\boldsymbol\mu_k$. Show that the result is the weighted mean (9.17).
"""

from prml_sym.derivations.setups.mixtures import gaussian_components, responsibilities
from prml_sym.script import Exercise, Normal, Sum, definite, diff, inv, log, stationary

ex = Exercise("The M step for the means of a Gaussian mixture")
N, n, k, x, mu, Sigma, mixing = gaussian_components(ex)
gamma, count = responsibilities(ex, n, k)

Q = ex.define("Q", Sum(gamma[n, k] * (log(mixing[k]) + log(Normal(x[n], mu[k], Sigma[k]))), n, k), tag="9.40")
ex.step(
    diff(Q, mu[k]),
    Sum(gamma[n, k] * inv(Sigma[k]) @ (x[n] - mu[k]), n),
    why=r"Only the exponent of component $k$ depends on $\boldsymbol\mu_k$.",
)
ex.step(diff(Q, mu[k]), inv(Sigma[k]) @ (Sum(gamma[n, k] * x[n], n) - count[k] * mu[k]), why="Do the sum.")
ex.step(diff(Q, mu[k], mu[k]), -count[k] * inv(Sigma[k]), why="Differentiate again.")
ex.show(definite(count[k] * inv(Sigma[k])), why="The Hessian is negative definite, so we find a maximum.")
ex.solve(stationary(Q, mu[k]), mu[k], Sum(gamma[n, k] * x[n], n) / count[k], tag="9.17")
