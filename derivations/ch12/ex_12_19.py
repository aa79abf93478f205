r"""Show that the model of factor analysis is unchanged by a rotation of the latent space."""

from prml_sym.script import Eq, Exercise, Normal, eye

ex = Exercise("Factor analysis is invariant to latent rotations")
D, M = ex.sizes("D M")
x, mu = ex.vectors(r"x \mu", D)
z = ex.vectors("z", M)
W, R = ex.matrices("W", D, M), ex.matrices("R", M)
Psi = ex.matrices(r"\Psi", D, definite=True)

ex.assume(Eq(R @ R.T, eye(M)), why=r"Let $\mathbf{R}$ be orthogonal.")
new_W = ex.define(r"\widetilde{W}", W @ R, why="Rotate the loadings and the latent coordinates.")
new_z = ex.define(r"\widetilde{z}", R.T @ z)
ex.step(new_z.T @ new_z, z.T @ z, why="A rotation keeps lengths,")
ex.step(Normal(new_z, 0, eye(M)), Normal(z, 0, eye(M)), why="so the prior is unchanged.")
ex.step(new_W @ new_z + mu, W @ z + mu, why="The two rotations cancel in the mean of (12.64).")
covariance = ex.step(new_W @ new_W.T + Psi, W @ W.T + Psi, why="They cancel in the covariance (12.65) too.")
ex.step(Normal(x, mu, covariance.left), Normal(x, mu, covariance.right), why="So the marginal is unchanged.")
