r"""In probabilistic PCA, $\mathbf{z}$ is a standard Gaussian, and given it $\mathbf{x}$ is Gaussian about
$\mathbf{W}\mathbf{z} + \boldsymbol\mu$ with covariance $\sigma^2 \mathbf{I}$. Find the marginal distribution
(12.35) of $\mathbf{x}$ from the rules (2.270) and (2.271) for the total mean and covariance.
"""

from prml_sym.script import E, Exercise, Integral, Normal, cov, eye

ex = Exercise("The marginal of probabilistic PCA")
D, M = ex.sizes("D M")
x, mu = ex.vectors(r"x \mu", D)
z = ex.vectors("z", M)
W = ex.matrices("W", D, M)
sigma = ex.scalars(r"\sigma", positive=True)

prior, conditional = Normal(z, 0, eye(M)), Normal(x, W @ z + mu, sigma**2 * eye(D))
C = ex.define("C", W @ W.T + sigma**2 * eye(D), tag="12.36")
with ex.suppose():
    ex.random(prior, conditional, why="The model is (12.31) and (12.32).")
    ex.step(E(x), E(W @ z + mu), why="The mean is the mean of the conditional mean.")
    ex.step(E(W @ z + mu), mu, tag="12.37", why=r"The mean of $\mathbf{z}$ is zero.")
    ex.step(
        cov(x),
        sigma**2 * eye(D) + cov(W @ z + mu),
        why="The covariance is the mean conditional covariance, plus the covariance of the conditional mean.",
    )
    ex.step(cov(W @ z + mu), W @ E(z @ z.T) @ W.T, why="The constant drops out of the second term.")
    ex.step(cov(x), C, tag="12.38", why=r"The covariance of $\mathbf{z}$ is the identity.")
ex.step(
    Integral(conditional * prior, z),
    Normal(x, mu, C),
    tag="12.35",
    why="The model is linear-Gaussian, so the marginal is the Gaussian with these moments.",
)
