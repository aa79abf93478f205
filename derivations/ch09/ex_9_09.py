r"""Hold the responsibilities fixed, and maximise the expected complete-data log likelihood (9.40) of a
Gaussian mixture over $\boldsymbol\Sigma_k$ and $\pi_k$. Show that this gives (9.19) and (9.22).
"""

from prml_sym.derivations.setups.mixtures import (
    gaussian_components,
    responsibilities,
    solve_for_covariance,
    solve_for_mixing,
)
from prml_sym.script import Exercise, Normal, Sum, log

ex = Exercise("The M step for covariances and mixing coefficients")
N, n, k, x, mu, Sigma, mixing = gaussian_components(ex)
gamma, count = responsibilities(ex, n, k)

Q = ex.define("Q", Sum(gamma[n, k] * (log(mixing[k]) + log(Normal(x[n], mu[k], Sigma[k]))), n, k), tag="9.40")
scatter = Sum(gamma[n, k] * (x[n] - mu[k]) @ (x[n] - mu[k]).T, n)
solve_for_covariance(ex, Q, Sigma[k], scatter, count[k], tag="9.19")
solve_for_mixing(ex, Q, mixing, k, count[k], N, tag="9.22")
