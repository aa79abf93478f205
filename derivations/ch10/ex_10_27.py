r"""Evaluate the five terms, (10.108) to (10.112), of the lower bound (10.107) for variational linear
regression.
"""

from prml_sym.derivations.setups.linear_model import matrix_model
from prml_sym.script import E, Exercise, Gam, Gamma, Normal, det, digamma, eye, log, pi, trace

ex = Exercise("The lower bound of variational regression")
N, M, Phi, t, w = matrix_model(ex)
alpha, beta, a0, b0, a, b = ex.scalars(r"\alpha \beta a_0 b_0 a_N b_N", positive=True)
m, S = ex.vectors("m_N", M), ex.matrices("S_N", M, definite=True)

q_w, q_alpha = Normal(w, m, S), Gam(alpha, a, b)
ex.random(q_w, q_alpha, why="The two factors are independent.")
second = ex.step(E(w @ w.T), m @ m.T + S, why="Appendix B gives their moments.").right
ex.step(E(alpha), a / b)
log_alpha = ex.step(E(log(alpha)), digamma(a) - log(b)).right
ex.step(
    E(log(Normal(t, Phi @ w, eye(N) / beta))),
    N / 2 * log(beta / (2 * pi))
    - beta / 2 * t.T @ t
    + beta * m.T @ Phi.T @ t
    - beta / 2 * trace(Phi.T @ Phi @ second),
    tag="10.108",
    why="The log likelihood is quadratic in the weights.",
)
ex.step(
    E(log(Normal(w, 0, eye(M) / alpha))),
    -M / 2 * log(2 * pi) + M / 2 * log_alpha - a / (2 * b) * (m.T @ m + trace(S)),
    tag="10.109",
    why=r"In the prior of the weights, the mean of $\alpha \mathbf{w}^T \mathbf{w}$ is a product of means.",
)
ex.step(
    E(log(Gam(alpha, a0, b0))),
    a0 * log(b0) + (a0 - 1) * log_alpha - b0 * a / b - log(Gamma(a0)),
    tag="10.110",
    why=r"The logarithm of the gamma prior is linear in $\ln \alpha$ and $\alpha$.",
)
ex.step(
    -E(log(q_w)),
    log(det(S)) / 2 + M / 2 * (1 + log(2 * pi)),
    tag="10.111",
    why="The last two terms are entropies. The Gaussian's quadratic form has the mean $M$.",
)
ex.step(
    -E(log(q_alpha)),
    log(Gamma(a)) - (a - 1) * digamma(a) - log(b) + a,
    tag="10.112",
    why="For the other, put the factor's own parameters into (10.110).",
)
