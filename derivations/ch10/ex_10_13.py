r"""Starting from (10.54), show that the best factor $q(\boldsymbol\mu_k, \boldsymbol\Lambda_k)$ of the
Bayesian mixture of Gaussians is the Gaussian-Wishart density (10.59), with the parameters (10.60) to (10.63).
"""

from prml_sym.derivations.setups.variational import (
    Parameters,
    gauss_wishart,
    mixture_variables,
    outer,
    prior_parameters,
    statistics,
    updated_parameters,
)
from prml_sym.script import Exercise, Normal, Sum, det, inv, log, trace, up_to_constant

ex = Exercise("The variational factor of a component")
N, D, K, n, k, x, mixing, mu, Lambda = mixture_variables(ex)
prior = prior_parameters(ex, D)
_, beta0, m0, W0, nu0 = prior
r = ex.scalars("r_{nk}", positive=True)
count, mean, S = statistics(ex, r, x, n, k)

gaussian, wishart = gauss_wishart(mu[k], Lambda[k], prior)
F = ex.define(
    "F_k",
    log(gaussian * wishart) + Sum(r[n, k] * log(Normal(x[n], mu[k], inv(Lambda[k]))), n),
    why=r"With $\mathbb{E}[z_{nk}] = r_{nk}$, the terms of (10.54) that hold component $k$ are",
)
scatter = inv(W0) + beta0 * outer(mu[k] - m0) + Sum(r[n, k] * outer(x[n] - mu[k]), n)
ex.show(
    up_to_constant(
        F[k], (nu0 + count - D) / 2 * log(det(Lambda[k])) - trace(Lambda[k] @ scatter) / 2, mu[k], Lambda[k]
    ),
    why="Write out the densities, with each quadratic form as a trace.",
)
ex.step(
    Sum(r[n, k] * outer(x[n] - mu[k]), n),
    count * S + count * outer(mean - mu[k]),
    why="Centre the data at their weighted mean.",
)
beta, m, W, nu, spread = updated_parameters(ex, prior, count, mean, S, k, why="Now name the new parameters.")
ex.step(scatter, beta * outer(mu[k] - m) + spread, why=r"Complete the square in $\boldsymbol\mu_k$.")
gaussian, wishart = gauss_wishart(mu[k], Lambda[k], Parameters(None, beta, m, W, nu))
ex.show(
    up_to_constant(F[k], log(gaussian * wishart), mu[k], Lambda[k]),
    tag="10.59",
    why="The square and half a log determinant make a Gaussian, and the rest makes a Wishart density.",
)
