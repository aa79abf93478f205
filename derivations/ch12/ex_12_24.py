r"""Student's distribution is a mixture of Gaussians whose precision is scaled by a gamma variable $\eta$.
Treat that as latent, and derive the EM algorithm for the mean, the precision and the degrees of freedom.
"""

from prml_sym.script import (
    E,
    Eq,
    Exercise,
    Gam,
    Gamma,
    Normal,
    Sum,
    det,
    diff,
    digamma,
    inv,
    log,
    pi,
    proportional,
)

ex = Exercise("EM for Student's distribution")
N, D = ex.sizes("N D")
n = ex.indices("n", N)
x, mu = ex.vectors(r"x_n \mu", D)
Lambda = ex.matrices(r"\Lambda", D, definite=True)
nu, s, eta = ex.scalars(r"\nu \eta \eta_n", positive=True)

joint = ex.define(
    "p_n",
    Normal(x[n], mu, inv(s * Lambda)) * Gam(s, nu / 2, nu / 2),
    of=[s],
    tag="2.161",
    why="A point and its scale have the joint density",
)
d = x[n] - mu
distance = ex.define(r"\Delta_n", d.T @ Lambda @ d, why="Name the squared Mahalanobis distance.")
posterior = Gam(s, (nu + D) / 2, (nu + distance[n]) / 2)
ex.show(
    proportional(joint[n](s), posterior, s), why="For the E step, collect the factors that have the scale."
)
ex.step(E(s, under=posterior), (nu + D) / (nu + distance[n]), why="This gamma posterior has the moments")
ex.step(E(log(s), under=posterior), digamma((nu + D) / 2) - log((nu + distance[n]) / 2))

ex.random(eta, why="For the M step, hold the posterior of each scale fixed.")
Q = ex.define("Q", Sum(E(log(joint[n](eta[n]))), n), why="The expected log likelihood is")
weight, logarithm = E(eta[n]), E(log(eta[n]))
ex.step(
    Q,
    N * (log(det(Lambda)) / 2 - D / 2 * log(2 * pi) + nu / 2 * log(nu / 2) - log(Gamma(nu / 2)))
    + Sum(((nu + D) / 2 - 1) * logarithm - (nu + distance[n]) / 2 * weight, n),
    why="Write out the densities.",
)
with ex.suppose():
    slope = ex.step(diff(Q, mu), Lambda @ Sum(weight * d, n), why="Differentiate by the mean.")
    ex.solve(Eq(slope.right, 0), mu, Sum(weight * x[n], n) / Sum(weight, n), why="Set this to zero.")
with ex.suppose():
    scatter = Sum(weight * d @ d.T, n)
    slope = ex.step(diff(Q, Lambda), (N * inv(Lambda) - scatter) / 2, why="Differentiate by the precision.")
    ex.solve(Eq(slope.right, 0), inv(Lambda), scatter / N, why="Set this to zero, at the new mean.")
slope = ex.step(
    diff(Q, nu),
    N / 2 * (1 + log(nu / 2) - digamma(nu / 2)) + Sum(logarithm - weight, n) / 2,
    why="Differentiate by the degrees of freedom.",
)
ex.solve(
    Eq(slope.right, 0),
    digamma(nu / 2) - log(nu / 2),
    1 + Sum(logarithm - weight, n) / N,
    why=r"Set this to zero. It must be solved for $\nu$ numerically.",
)
