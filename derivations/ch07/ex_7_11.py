r"""Derive the marginal likelihood (7.85) of a relevance vector machine from the marginal (2.115) of a
linear-Gaussian model.
"""

from prml_sym.derivations.setups.linear_model import marginal_covariance, matrix_model, relevance_prior
from prml_sym.script import Exercise, Integral, Normal, det, eye, inv, log, pi, subs

ex = Exercise("The marginal likelihood from the linear-Gaussian rule")
N, M, Phi, t, w = matrix_model(ex)
beta = ex.scalars(r"\beta", positive=True)
mu, B = ex.vectors(r"\mu", M), ex.matrices("B", N, M)
Lambda, L = ex.matrices(r"\Lambda", M, definite=True), ex.matrices("L", N, definite=True)

rule = ex.step(
    Integral(Normal(t, B @ w, inv(L)) * Normal(w, mu, inv(Lambda)), w),
    Normal(t, B @ mu, inv(L) + B @ inv(Lambda) @ B.T),
    tag="2.115",
    why="The general rule is",
)
i, alpha, A = relevance_prior(ex, M)
C = marginal_covariance(ex, Phi, A, beta)
choice = {mu: 0, Lambda: A, B: Phi, L: beta * eye(N)}
evidence = Integral(Normal(t, Phi @ w, eye(N) / beta) * Normal(w, 0, inv(A)), w)
ex.step(
    subs(rule.left, choice),
    evidence,
    tag="7.84",
    why=r"With $\boldsymbol\mu = \mathbf{0}$, $\boldsymbol\Lambda = \mathbf{A}$, "
    r"$\mathbf{B} = \boldsymbol\Phi$ and $\mathbf{L} = \beta \mathbf{I}$, its left side is the "
    "marginal likelihood,",
)
ex.step(subs(rule.right, choice), Normal(t, 0, C), why="and its right side is")
ex.step(log(evidence), -(N * log(2 * pi) + log(det(C)) + t.T @ inv(C) @ t) / 2, tag="7.85")
