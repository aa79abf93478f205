r"""Both the weights and the noise precision $\beta$ are unknown. Show that the normal-gamma prior (3.112) is
conjugate, and find the parameters of the posterior (3.113).
"""

from prml_sym.derivations.setups.linear_model import matrix_model, normal_gamma_prior, normal_gamma_update
from prml_sym.script import Exercise, Gam, Normal, eye, inv, log, norm, proportional, up_to_constant

ex = Exercise("The normal-gamma posterior")
N, M, Phi, t, w = matrix_model(ex)

beta, m0, S0, a0, b0, prior = normal_gamma_prior(ex, w)
joint = Normal(t, Phi @ w, eye(N) / beta) * prior(w, beta)
squares = norm(t - Phi @ w) ** 2 + (w - m0).T @ inv(S0) @ (w - m0)
ex.show(
    up_to_constant(log(joint), (N / 2 + M / 2 + a0 - 1) * log(beta) - beta * (b0 + squares / 2), w, beta),
    why=r"Multiply by the likelihood, and keep the terms in $\mathbf{w}$ and $\beta$.",
)
mN, SN, aN, bN = normal_gamma_update(ex, Phi, t, m0, S0, a0, b0)
square = (w - mN).T @ inv(SN) @ (w - mN)
ex.step(b0 + squares / 2, bN + square / 2, why="Complete the square.")
ex.show(
    up_to_constant(
        log(joint), M / 2 * log(beta) - beta / 2 * square + (aN - 1) * log(beta) - bN * beta, w, beta
    ),
    why="Two terms now belong to a Gaussian, and two to a gamma density.",
)
ex.show(proportional(joint, Normal(w, mN, SN / beta) * Gam(beta, aN, bN), w, beta), tag="3.113")
