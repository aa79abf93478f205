r"""Find the posterior of the latent variable in probabilistic PCA. The result is (12.42) with its covariance
corrected to $\sigma^2 \mathbf{M}^{-1}$.
"""

from prml_sym.script import Exercise, Integral, Normal, diff, eye, inv, log

ex = Exercise("The posterior of probabilistic PCA")
D, size = ex.sizes("D M")
x, mu = ex.vectors(r"x \mu", D)
z = ex.vectors("z", size)
W = ex.matrices("W", D, size)
sigma = ex.scalars(r"\sigma", positive=True)

M = ex.define("M", W.T @ W + sigma**2 * eye(size), tag="12.41")
joint = Normal(x, W @ z + mu, sigma**2 * eye(D)) * Normal(z, 0, eye(size))
ex.step(
    diff(log(joint), z),
    W.T @ (x - mu - W @ z) / sigma**2 - z,
    why=r"The log of the joint density is quadratic in $\mathbf{z}$, so the posterior is Gaussian.",
)
ex.step(inv(eye(size) + W.T @ W / sigma**2), sigma**2 * inv(M), why="Its covariance is that of (2.117),")
mean = ex.step(
    sigma**2 * inv(M) @ W.T @ (x - mu) / sigma**2,
    inv(M) @ W.T @ (x - mu),
    why="and its mean that of (2.116).",
)
ex.step(
    joint / Integral(joint, z),
    Normal(z, mean.right, sigma**2 * inv(M)),
    tag="12.42",
    why="Bayes' theorem gives just this density.",
)
