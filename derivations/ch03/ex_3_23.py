r"""For the normal-gamma model of exercise 3.12, integrate out first the weights and then $\beta$, and show
that the evidence is (3.118).
"""

from prml_sym.derivations.setups.linear_model import matrix_model, normal_gamma_prior, normal_gamma_update
from prml_sym.script import Exercise, Gamma, Integral, Normal, det, exp, eye, inv, norm, pi, sqrt

ex = Exercise("The evidence with an unknown noise precision")
N, M, Phi, t, w = matrix_model(ex)

beta, m0, S0, a0, b0, prior = normal_gamma_prior(ex, w)
mN, SN, aN, bN = normal_gamma_update(ex, Phi, t, m0, S0, a0, b0)
joint = Normal(t, Phi @ w, eye(N) / beta) * prior(w, beta)
square = (w - mN).T @ inv(SN) @ (w - mN)
ex.step(
    b0 + (norm(t - Phi @ w) ** 2 + (w - m0).T @ inv(S0) @ (w - m0)) / 2,
    bN + square / 2,
    why="Complete the square in the exponent of the likelihood times the prior.",
)
ex.step(
    Integral(exp(-beta / 2 * square), w),
    (2 * pi / beta) ** (M / 2) * sqrt(det(SN)),
    why="The square integrates like a Gaussian,",
)
constant = b0**a0 / ((2 * pi) ** (N / 2) * Gamma(a0)) * sqrt(det(SN) / det(S0))
inner = ex.step(
    Integral(joint, w),
    constant * beta ** (aN - 1) * exp(-bN * beta),
    why="which leaves the form of a gamma density.",
)
ex.step(
    Integral(inner.right, beta),
    1 / (2 * pi) ** (N / 2) * b0**a0 / bN**aN * Gamma(aN) / Gamma(a0) * sqrt(det(SN)) / sqrt(det(S0)),
    tag="3.118",
    why=r"Integrate over $\beta$.",
)
