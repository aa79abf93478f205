r"""Show that the best reconstruction of a point from the posterior mean of probabilistic PCA, in the sense of
least squares, is (12.94).
"""

from prml_sym.script import Exercise, definite, diff, eye, inv, norm, zeros

ex = Exercise("Reconstruction from the posterior mean")
D, size = ex.sizes("D M")
x, centre = ex.vectors(r"x \bar{x}", D)
z = ex.vectors("z", size)
W = ex.matrices("W", D, size)
sigma = ex.scalars(r"\sigma", positive=True)

ex.assume(definite(W.T @ W), why=r"The columns of $\mathbf{W}$ are independent.")
M = ex.define("M", W.T @ W + sigma**2 * eye(size), tag="12.41", why="The posterior mean is given by")
mean = ex.define("m", inv(M) @ W.T @ (x - centre), tag="12.48")
cost = ex.define(
    "J",
    norm(x - centre - W @ z) ** 2,
    of=[z],
    why="A point of the principal subspace misses the centred one by",
)
ex.step(diff(cost(z), z), 2 * W.T @ (W @ z - x + centre), why="Differentiate.")
with ex.suppose():
    least = ex.minimise(cost(z), z, inv(W.T @ W) @ W.T @ (x - centre))
ex.step(
    W.T @ (x - centre), M @ mean, why="All that this needs of the point is known from its posterior mean."
)
best = ex.step(W @ least.right, W @ inv(W.T @ W) @ M @ mean, tag="12.94", why="So the best reconstruction is")
ex.step(W.T @ (x - centre - best.right), zeros(size), why="It is the orthogonal projection on the subspace.")
