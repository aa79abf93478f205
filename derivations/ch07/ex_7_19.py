r"""Maximise the Laplace approximation (7.114) to the marginal likelihood of a relevance vector classifier,
and derive the re-estimation equation (7.116). The mode $\mathbf{w}^*$ and the matrix $\mathbf{B}$ are held
fixed.
"""

from prml_sym.derivations.setups.linear_model import relevance_prior
from prml_sym.script import Exercise, Normal, Sum, det, diff, inv, log, pi, sqrt, stationary

ex = Exercise("Re-estimating the precisions of a classifier")
N, M = ex.sizes("N M")
Phi, B = ex.matrices(r"\Phi", N, M), ex.matrices("B", N, definite=True)
w = ex.vectors("w^*", M)
likelihood = ex.scalars("p", of=[w], positive=True)

i, alpha, A = relevance_prior(ex, M)
Sigma = ex.define(
    r"\Sigma", inv(Phi.T @ B @ Phi + A), tag="7.113", why="The approximate posterior has the covariance"
)
evidence = likelihood(w) * Normal(w, 0, inv(A)) * (2 * pi) ** (M / 2) * sqrt(det(Sigma))
L = ex.define("L", log(evidence), tag="7.114", why="With $p$ the likelihood, the approximate log evidence is")
ex.step(
    L,
    log(likelihood(w)) + Sum(log(alpha[i]) - alpha[i] * w[i] ** 2, i) / 2 + log(det(Sigma)) / 2,
    why=r"The powers of $2 \pi$ cancel.",
)
ex.step(
    diff(log(det(Sigma)), alpha[i]),
    -Sigma[i, i],
    why=r"Only one entry of $\mathbf{A}$ changes with $\alpha_i$.",
)
ex.step(diff(L, alpha[i]), -(w[i] ** 2) / 2 + 1 / (2 * alpha[i]) - Sigma[i, i] / 2, tag="7.115")
gamma = ex.define(r"\gamma_i", 1 - alpha[i] * Sigma[i, i], why="As for regression, write")
with ex.suppose(fix=[i]):
    ex.solve(stationary(L, alpha[i]), alpha[i], gamma[i] / w[i] ** 2, tag="7.116")
