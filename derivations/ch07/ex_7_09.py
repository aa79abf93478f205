r"""A relevance vector machine has a Gaussian likelihood, and a Gaussian prior with one precision $\alpha_i$
for each weight. Find the mean and the covariance of the posterior of the weights.
"""

from prml_sym.derivations.setups.linear_model import matrix_model, relevance_posterior, relevance_prior
from prml_sym.script import Exercise, Normal, Product, eye, inv, log, norm, proportional, up_to_constant

ex = Exercise("The posterior of a relevance vector machine")
N, M, Phi, t, w = matrix_model(ex)
beta = ex.scalars(r"\beta", positive=True)

i, alpha, A = relevance_prior(ex, M)
prior = ex.step(
    Product(Normal(w[i], 0, 1 / alpha[i]), i),
    Normal(w, 0, inv(A)),
    tag="7.80",
    why="So the prior is one Gaussian.",
).right
joint = Normal(t, Phi @ w, eye(N) / beta) * prior
exponent = beta * norm(t - Phi @ w) ** 2 + w.T @ A @ w
ex.show(
    up_to_constant(log(joint), -exponent / 2, w),
    why=r"Multiply by the likelihood, and keep the terms in $\mathbf{w}$.",
)
ex.step(
    exponent,
    w.T @ (A + beta * Phi.T @ Phi) @ w - 2 * beta * w.T @ Phi.T @ t + beta * t.T @ t,
    why="Sort them by degree.",
)
m, Sigma = relevance_posterior(ex, Phi, t, A, beta)
ex.step(
    exponent,
    (w - m).T @ inv(Sigma) @ (w - m) + beta * t.T @ t - m.T @ inv(Sigma) @ m,
    why="Complete the square.",
)
ex.show(proportional(joint, Normal(w, m, Sigma), w), tag="7.81", why="So the posterior is this Gaussian.")
