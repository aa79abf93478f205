r"""Derive the E step of factor analysis: the first two moments (12.66) and (12.67) of the posterior of a
latent variable. The mean $\boldsymbol\mu$ is at the sample mean.
"""

from prml_sym.script import E, Exercise, Integral, Normal, diff, eye, inv, log

ex = Exercise("The E step of factor analysis")
N, D, M = ex.sizes("N D M")
n = ex.indices("n", N)
x, centre = ex.vectors(r"x_n \bar{x}", D)
z = ex.vectors("z", M)
W, Psi = ex.matrices("W", D, M), ex.matrices(r"\Psi", D, definite=True)

joint = Normal(x[n], W @ z + centre, Psi) * Normal(z, 0, eye(M))
G = ex.define("G", inv(eye(M) + W.T @ inv(Psi) @ W), tag="12.68")
pull = W.T @ inv(Psi) @ (x[n] - centre)
ex.step(
    diff(log(joint), z),
    pull - inv(G) @ z,
    why=r"The log of (12.64) times the prior is quadratic in $\mathbf{z}$, with covariance $\mathbf{G}$.",
)
posterior = Normal(z, G @ pull, G)
ex.step(joint / Integral(joint, z), posterior, why="So Bayes' theorem gives a Gaussian.")
with ex.suppose(fix=[n]):
    ex.random(posterior, why="Take expectations under this posterior.")
    ex.step(E(z), G @ pull, tag="12.66")
    ex.step(E(z @ z.T), G + E(z) @ E(z).T, tag="12.67", why="Add the square of the mean to the covariance.")
