r"""Derive the evidence (3.118) again from Bayes' theorem (3.119): the likelihood times the prior, divided by
the posterior of exercise 3.12.
"""

from prml_sym.derivations.setups.linear_model import matrix_model, normal_gamma_prior, normal_gamma_update
from prml_sym.script import Exercise, Gam, Gamma, Normal, det, exp, eye, inv, norm, pi, sqrt

ex = Exercise("The evidence from Bayes' theorem")
N, M, Phi, t, w = matrix_model(ex)

beta, m0, S0, a0, b0, prior = normal_gamma_prior(ex, w)
mN, SN, aN, bN = normal_gamma_update(ex, Phi, t, m0, S0, a0, b0)
likelihood = Normal(t, Phi @ w, eye(N) / beta)
ex.step(
    norm(t - Phi @ w) ** 2 + (w - m0).T @ inv(S0) @ (w - m0) - (w - mN).T @ inv(SN) @ (w - mN),
    2 * (bN - b0),
    why="In the exponents of the three Gaussians the weights cancel.",
)
ratio = sqrt(det(SN)) / sqrt(det(S0))
ex.step(
    likelihood * Normal(w, m0, S0 / beta) / Normal(w, mN, SN / beta),
    (beta / (2 * pi)) ** (N / 2) * ratio * exp(-beta * (bN - b0)),
    why="So the Gaussians give",
)
gammas = b0**a0 / bN**aN * Gamma(aN) / Gamma(a0)
ex.step(
    Gam(beta, a0, b0) / Gam(beta, aN, bN),
    gammas * beta ** (-N / 2) * exp(beta * (bN - b0)),
    why="The gamma densities give",
)
ex.step(
    likelihood * prior(w, beta) / (Normal(w, mN, SN / beta) * Gam(beta, aN, bN)),
    gammas * ratio / (2 * pi) ** (N / 2),
    tag="3.118",
    why=r"In the product $\beta$ cancels too.",
)
