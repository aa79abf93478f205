r"""Show that, for $\sigma^2 > 0$, the posterior mean of probabilistic PCA is nearer to the origin than the
orthogonal projection. The columns of $\mathbf{U}$ are the leading eigenvectors, and the latent axes are
chosen so that the rotation in (12.45) is the identity.
"""

from prml_sym.script import Eq, Exercise, diag, eye, inv, rows, sqrt

ex = Exercise("The posterior mean is shrunk")
D, size = ex.sizes("D M")
i = ex.indices("i", size)
x, centre = ex.vectors(r"x \bar{x}", D)
U = ex.matrices("U", D, size)
sigma, lam = ex.scalars(r"\sigma \lambda_i", positive=True)

ex.assume(Eq(U.T @ U, eye(size)), lam[i] > sigma**2, why="The eigenvalues that are kept exceed the noise.")
W = ex.define(
    "W", U @ diag(rows(sqrt(lam[i] - sigma**2), i)), tag="12.45", why="The likelihood is greatest at"
)
gram = ex.step(W.T @ W, diag(rows(lam[i] - sigma**2, i)), why="Its columns are orthogonal.")
M = ex.define("M", W.T @ W + sigma**2 * eye(size), tag="12.41")
whole = ex.step(M, diag(rows(lam[i], i)), why="So this matrix is diagonal too.")
mean = ex.define(
    "m", inv(M) @ W.T @ (x - centre), tag="12.48", why="The posterior mean and the projection are"
)
projection = ex.define("p", inv(W.T @ W) @ W.T @ (x - centre), tag="12.50")
pull = (W.T @ (x - centre))[i]
first = ex.step(mean[i], pull / lam[i], why="Take one coordinate of each.", using=[whole])
second = ex.step(projection[i], pull / (lam[i] - sigma**2), using=[gram])
factor = (lam[i] - sigma**2) / lam[i]
ex.step(mean[i], factor * projection[i], why="They differ by a factor,", using=[first, second])
ex.show(factor > 0, why="which lies between zero and one.")
ex.show(factor < 1)
