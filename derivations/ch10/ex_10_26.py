r"""Extend variational linear regression by a prior $\mathrm{Gam}(\beta | c_0, d_0)$ on the precision of the
noise. For the posterior $q(\mathbf{w}) q(\alpha) q(\beta)$, derive the updates of the three factors, the
lower bound, and the predictive distribution.
"""

from prml_sym.derivations.setups.linear_model import matrix_model
from prml_sym.script import (
    E,
    Exercise,
    Gam,
    Gamma,
    Normal,
    Term,
    det,
    digamma,
    eye,
    inv,
    log,
    norm,
    pi,
    trace,
    up_to_constant,
)


def against_prior(shape: Term, rate: Term, shape0: Term, rate0: Term) -> Term:
    """Minus the divergence of one gamma density from another."""
    normalisers = log(Gamma(shape) / Gamma(shape0)) + shape0 * log(rate0 / rate)
    return normalisers + (shape0 - shape) * digamma(shape) + shape * (1 - rate0 / rate)


ex = Exercise("Variational regression with unknown noise")
N, M, Phi, t, w = matrix_model(ex)
alpha, beta, a0, b0, c0, d0 = ex.scalars(r"\alpha \beta a_0 b_0 c_0 d_0", positive=True)
a, b, c, d = ex.scalars("a_N b_N c_N d_N", positive=True)
m, S = ex.vectors("m_N", M), ex.matrices("S_N", M, definite=True)

likelihood, prior = Normal(t, Phi @ w, eye(N) / beta), Normal(w, 0, eye(M) / alpha)
p = ex.define("p", likelihood * prior * Gam(alpha, a0, b0) * Gam(beta, c0, d0), why="The joint density is")
q_w, q_alpha, q_beta = Normal(w, m, S), Gam(alpha, a, b), Gam(beta, c, d)

with ex.suppose():
    ex.random(alpha, why=r"By (10.9), the logarithm of each factor is the mean of $\ln p$ under the others.")
    ex.random(beta)
    precision = E(alpha) * eye(M) + E(beta) * Phi.T @ Phi
    ex.show(up_to_constant(E(log(p)), -w.T @ precision @ w / 2 + E(beta) * w.T @ Phi.T @ t, w))
    ex.show(
        up_to_constant(E(log(p)), log(Normal(w, E(beta) * inv(precision) @ Phi.T @ t, inv(precision))), w),
        why=r"So $q(\mathbf{w})$ is Gaussian, with these as $\mathbf{m}_N$ and $\mathbf{S}_N$.",
    )

ex.random(q_w, why="Now use this factor.")
size = ex.step(E(w.T @ w), m.T @ m + trace(S)).right
misfit = ex.step(E(norm(t - Phi @ w) ** 2), norm(t - Phi @ m) ** 2 + trace(Phi.T @ Phi @ S)).right
with ex.suppose():
    ex.random(
        beta, why=r"The factor $q(\alpha)$ is as it was, a gamma density with parameters $a_N$ and $b_N$."
    )
    ex.show(up_to_constant(E(log(p)), log(Gam(alpha, a0 + M / 2, b0 + size / 2)), alpha))
with ex.suppose():
    ex.random(alpha, why=r"Likewise $q(\beta)$ is a gamma density, with parameters $c_N$ and $d_N$.")
    ex.show(up_to_constant(E(log(p)), log(Gam(beta, c0 + N / 2, d0 + misfit / 2)), beta))

ex.random(q_alpha, q_beta, why="For the bound, average under all three factors.")
log_alpha, log_beta = digamma(a) - log(b), digamma(c) - log(d)
ex.step(
    E(log(likelihood * prior)),
    (N * log_beta + M * log_alpha - (N + M) * log(2 * pi) - c / d * misfit - a / b * size) / 2,
    why="It is the sum of three parts. The two Gaussians in $p$ give",
)
ex.step(-E(log(q_w)), log(det(S)) / 2 + M / 2 * (1 + log(2 * pi)), why="the entropy of the weights is")
ex.step(
    E(log(Gam(alpha, a0, b0) * Gam(beta, c0, d0) / (q_alpha * q_beta))),
    against_prior(a, b, a0, b0) + against_prior(c, d, c0, d0),
    why="and each precision gives the mean of its log prior, plus its entropy.",
)

target, phi = ex.scalars("t"), ex.vectors(r"\phi", M)
ex.step(
    E(Normal(target, w.T @ phi, 1 / beta), given=beta),
    Normal(target, m.T @ phi, 1 / beta + phi.T @ S @ phi),
    why=r"To predict at the features $\boldsymbol\phi$, integrate the weights out.",
)
ex.assume(c > 1, why=r"Its mean over $q(\beta)$ has no closed form, but if")
ex.step(
    E(1 / beta + phi.T @ S @ phi),
    d / (c - 1) + phi.T @ S @ phi,
    why=r"it has the mean $\mathbf{m}_N^T \boldsymbol\phi$ and the variance",
)
