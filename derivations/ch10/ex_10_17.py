r"""Evaluate the remaining terms, (10.73) to (10.77), of the lower bound (10.70) for the Bayesian mixture of
Gaussians.
"""

from prml_sym.derivations.setups.variational import (
    gauss_wishart,
    log_wishart_constant,
    mean_log_determinant,
    mixture_variables,
    posterior_parameters,
    prior_parameters,
)
from prml_sym.script import Dir, E, Eq, Exercise, Gamma, Product, Sum, det, digamma, inv, log, ones, pi, trace

ex = Exercise("The priors and entropies in the mixture's bound")
N, D, K, n, k, x, mixing, mu, Lambda = mixture_variables(ex)
prior, q = prior_parameters(ex, D), posterior_parameters(ex, D, k)
alpha0, beta0, m0, W0, nu0 = prior
r, z = ex.scalars("r_{nk}", positive=True), ex.scalars("z_{nk}")

with ex.suppose():
    ex.random(z, why="The assignments have the distribution (10.48), with the means")
    ex.assume(Eq(E(z[n, k]), r[n, k]), tag="10.50")
    ex.step(E(log(Product(r[n, k] ** z[n, k], n, k))), Sum(r[n, k] * log(r[n, k]), n, k), tag="10.75")

with ex.suppose():
    ex.random(Dir(mixing, q.alpha), why="The mixing coefficients have the factor (10.57).")
    log_mixing = ex.define(
        "s_k",
        digamma(q.alpha[k]) - digamma(Sum(q.alpha[k], k)),
        tag="10.66",
        why=r"The mean of $\ln \pi_k$ is",
    )[k]
    ex.step(
        E(log(Dir(mixing, alpha0 * ones(K)))),
        log(Gamma(K * alpha0) / Gamma(alpha0) ** K) + (alpha0 - 1) * Sum(log_mixing, k),
        tag="10.73",
        why=r"A Dirichlet's logarithm is that of its constant, plus terms that are linear in $\ln \pi_k$.",
    )
    ex.step(
        E(log(Dir(mixing, q.alpha))),
        Sum((q.alpha[k] - 1) * log_mixing, k)
        + log(Gamma(Sum(q.alpha[k], k)) / Product(Gamma(q.alpha[k]), k)),
        tag="10.76",
    )

gaussian, wishart = gauss_wishart(mu[k], Lambda[k], q)
ex.random(gaussian, wishart, why="Each component has the factor (10.59).")
log_det = ex.define(
    r"\ell_k", mean_log_determinant(ex, q), tag="10.65", why=r"The mean of $\ln |\boldsymbol\Lambda_k|$ is"
)[k]
b0 = ex.define("b_0", log_wishart_constant(prior), tag="B.79", why=r"Write $b_0$ for the prior's $\ln B$.")
gaussian0, wishart0 = gauss_wishart(mu[k], Lambda[k], prior)
ex.step(
    log(gaussian0 * wishart0),
    D / 2 * log(beta0 / (2 * pi))
    + b0
    + (nu0 - D) / 2 * log(det(Lambda[k]))
    - beta0 / 2 * (mu[k] - m0).T @ Lambda[k] @ (mu[k] - m0)
    - trace(inv(W0) @ Lambda[k]) / 2,
    why="One component's prior (10.40) has the logarithm",
)
fit = (
    D * log(beta0 / (2 * pi)) + log_det - D * beta0 / q.beta - beta0 * q.nu * (q.m - m0).T @ q.W @ (q.m - m0)
)
ex.step(
    Sum(E(log(gaussian0 * wishart0)), k),
    Sum(fit, k) / 2 + K * b0 + (nu0 - D - 1) / 2 * Sum(log_det, k) - Sum(q.nu * trace(inv(W0) @ q.W), k) / 2,
    tag="10.74",
    why=r"Average it by (10.64), (10.65) and $\mathbb{E}[\boldsymbol\Lambda_k] = \nu_k \mathbf{W}_k$.",
)
H = ex.define(
    "H_k",
    -log_wishart_constant(q) - (q.nu - D - 1) / 2 * log_det + q.nu * D / 2,
    tag="B.82",
    why="The last term holds the entropy of the Wishart factor,",
)[k]
ex.step(
    Sum(E(log(gaussian * wishart)), k),
    Sum(log_det / 2 + D / 2 * log(q.beta / (2 * pi)) - D / 2 - H, k),
    tag="10.77",
    why="since it is (10.74) with each factor's own parameters in place of the prior's.",
)
