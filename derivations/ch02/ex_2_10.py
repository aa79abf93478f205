r"""Find the means, the variances and the covariances of the Dirichlet distribution."""

from prml_sym.script import Dir, E, Exercise, Gamma, Ne, Sum, cov, var

ex = Exercise("Moments of the Dirichlet distribution")
K = ex.sizes("K")
j, k, other = ex.indices("j k l", K)
mu, alpha = ex.vectors(r"\mu \alpha", K)
ex.assume(alpha[k] > 0)
ex.random(Dir(mu, alpha))

total = ex.define(r"\alpha_0", Sum(alpha[k], k), tag="2.39")
ex.step(
    E(mu[j]),
    Gamma(total) / Gamma(total + 1) * Gamma(alpha[j] + 1) / Gamma(alpha[j]),
    why=r"A factor $\mu_j$ raises $\alpha_j$ by one, which leaves a ratio of normalising constants.",
)
ex.step(E(mu[j]), alpha[j] / total, tag="2.273", why=r"Use $\Gamma(x + 1) = x \Gamma(x)$.")
ex.step(E(mu[j] ** 2), alpha[j] * (alpha[j] + 1) / (total * (total + 1)), why="The square raises it by two.")
ex.step(
    var(mu[j]),
    alpha[j] * (total - alpha[j]) / (total**2 * (total + 1)),
    tag="2.274",
    why="Subtract the square of the mean.",
)
with ex.suppose(Ne(j, other), fix=[j, other], why="Two different factors raise two parameters by one."):
    ex.step(E(mu[j] * mu[other]), alpha[j] * alpha[other] / (total * (total + 1)))
    ex.step(
        cov(mu[j], mu[other]),
        -alpha[j] * alpha[other] / (total**2 * (total + 1)),
        tag="2.275",
        why="Subtract the product of the means.",
    )
