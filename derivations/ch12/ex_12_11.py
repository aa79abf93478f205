r"""Show that, as $\sigma^2 \to 0$, the posterior mean of probabilistic PCA becomes the orthogonal projection
on the principal subspace, as in conventional PCA.
"""

from prml_sym.script import Exercise, Limit, definite, eye, inv, zeros

ex = Exercise("Probabilistic PCA without noise")
D, size = ex.sizes("D M")
x, centre = ex.vectors(r"x \bar{x}", D)
W = ex.matrices("W", D, size)
sigma = ex.scalars(r"\sigma", positive=True)

ex.assume(definite(W.T @ W), why=r"The columns of $\mathbf{W}$ are independent.")
M = ex.define("M", W.T @ W + sigma**2 * eye(size), tag="12.41")
mean = ex.define("m", inv(M) @ W.T @ (x - centre), tag="12.48", why="The posterior mean is")
ex.step(Limit(inv(M), sigma, 0), inv(W.T @ W), why="The inverse is continuous at a regular matrix.")
limit = ex.step(Limit(mean, sigma, 0), inv(W.T @ W) @ W.T @ (x - centre), tag="12.50")
P = ex.define("P", W @ inv(W.T @ W) @ W.T, why="Mapping it back to the data space applies the matrix")
ex.step(W @ limit.left, P @ (x - centre))
ex.step(P @ W, W, why="This matrix leaves the principal subspace fixed,")
ex.step(
    W.T @ (x - centre - P @ (x - centre)),
    zeros(size),
    why="and what it removes is orthogonal to that subspace.",
)
