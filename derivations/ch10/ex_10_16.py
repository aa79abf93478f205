r"""Evaluate the first two terms, (10.71) and (10.72), of the lower bound (10.70) for the Bayesian mixture of
Gaussians.
"""

from prml_sym.derivations.setups.variational import (
    gauss_wishart,
    mean_log_determinant,
    mixture_variables,
    posterior_parameters,
    statistics,
)
from prml_sym.script import Dir, E, Eq, Exercise, Normal, Sum, digamma, inv, log, pi, trace

ex = Exercise("The data's terms in the mixture's bound")
N, D, K, n, k, x, mixing, mu, Lambda = mixture_variables(ex)
q = posterior_parameters(ex, D, k)
r, z = ex.scalars("r_{nk}", positive=True), ex.scalars("z_{nk}")
count, mean, S = statistics(ex, r, x, n, k)

ex.random(z, why="Under $q$, the assignments are independent of the parameters.")
ex.assume(Eq(E(z[n, k]), r[n, k]), tag="10.50")
ex.random(Dir(mixing, q.alpha), *gauss_wishart(mu[k], Lambda[k], q), why="These follow (10.57) and (10.59).")
log_det = ex.define(
    r"\ell_k", mean_log_determinant(ex, q), tag="10.65", why=r"The mean of $\ln |\boldsymbol\Lambda_k|$ is"
)[k]
distance = q.nu * (x[n] - q.m).T @ q.W @ (x[n] - q.m)
each = ex.step(
    E(z[n, k] * log(Normal(x[n], mu[k], inv(Lambda[k])))),
    r[n, k] * (log_det - D / q.beta - distance - D * log(2 * pi)) / 2,
    why="The logarithm of (10.38) has a term for each point and component. By (10.64), its mean is",
)
misfit = q.nu * trace(S @ q.W) + q.nu * (mean - q.m).T @ q.W @ (mean - q.m)
ex.step(Sum(r[n, k] * distance, n), count * misfit, why="Centre the data at their weighted mean.")
ex.step(
    Sum(each.right, n, k),
    Sum(count * (log_det - D / q.beta - misfit - D * log(2 * pi)), k) / 2,
    tag="10.71",
    why="So the terms add up to",
)
ex.step(
    Sum(E(z[n, k] * log(mixing[k])), n, k),
    Sum(r[n, k] * (digamma(q.alpha[k]) - digamma(Sum(q.alpha[k], k))), n, k),
    tag="10.72",
    why=r"In that of (10.37), each term is a product of means. The second is $\ln \tilde\pi_k$, by (10.66).",
)
