r"""Give the latent variable of probabilistic PCA a general Gaussian prior, with mean $\mathbf{m}$ and
covariance $\boldsymbol\Sigma$. Show that the marginal of $\mathbf{x}$ is that of the standard model with
other parameters.
"""

from prml_sym.script import Exercise, Integral, Normal, eye, sqrt

ex = Exercise("A general prior adds nothing to probabilistic PCA")
D, M = ex.sizes("D M")
x, mu = ex.vectors(r"x \mu", D)
z, m = ex.vectors("z m", M)
W = ex.matrices("W", D, M)
Sigma = ex.matrices(r"\Sigma", M, definite=True)
sigma = ex.scalars(r"\sigma", positive=True)

noise = sigma**2 * eye(D)
p = ex.define("p", Integral(Normal(x, W @ z + mu, noise) * Normal(z, m, Sigma), z), of=[x])
ex.step(p(x), Normal(x, W @ m + mu, W @ Sigma @ W.T + noise), why="Integrate, as in (2.115).")
new_mu = ex.define(
    r"\widetilde\mu", W @ m + mu, why="Absorb the prior's mean and covariance in new parameters."
)
new_W = ex.define(r"\widetilde{W}", W @ sqrt(Sigma))
ex.step(new_W @ new_W.T, W @ Sigma @ W.T, why="The square root is symmetric.")
ex.step(p(x), Normal(x, new_mu, new_W @ new_W.T + noise), why="This has the form (12.35).")
ex.step(
    p(x),
    Integral(Normal(x, new_W @ z + new_mu, noise) * Normal(z, 0, eye(M)), z),
    why="So it is the marginal of the standard model.",
)
