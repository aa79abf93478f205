r"""In the predictive density (10.80) of the Bayesian mixture of Gaussians, average over the variational
posterior of the parameters. Show that the result is the mixture (10.81) of Student distributions.
"""

from prml_sym.script import Dir, E, Exercise, Gamma, Integral, Normal, St, Sum, Wishart, det, inv, pi

ex = Exercise("The predictive density of the variational mixture")
D, K = ex.sizes("D K")
k, j = ex.indices("k j", K)
x, d, mu = ex.vectors(r"x d_k \mu", D)
mixing, alpha = ex.vectors(r"\pi \alpha", K)
Lambda, W = ex.matrices(r"\Lambda_k W_k", D, definite=True)
beta, nu = ex.scalars(r"\beta_k \nu_k", positive=True)

ex.assume(alpha[k] > 0, nu[k] > D - 1, why="The parameters of the variational posterior satisfy")
m = ex.define("m_k", x - d[k], why=r"Measure each of its centres from the new point $\mathbf{x}$.")
blurred = ex.step(
    Integral(Normal(x, mu, inv(Lambda[k])) * Normal(mu, m[k], inv(beta[k] * Lambda[k])), mu),
    Normal(x, m[k], (1 + 1 / beta[k]) * inv(Lambda[k])),
    tag="1",
    why="First integrate out a component's mean, under its factor (10.59). By (2.115), the covariances add.",
)
ex.random(
    Dir(mixing, alpha), Wishart(Lambda[k], W[k], nu[k]), why="What is left to average over has the densities"
)
freedom, shrunk = nu[k] + 1 - D, beta[k] / (1 + beta[k])
spread = inv(W[k]) + shrunk * d[k] @ d[k].T
height = Gamma((nu[k] + 1) / 2) / Gamma(freedom / 2) * (shrunk / pi) ** (D / 2)
mean = ex.step(
    E(blurred.right),
    height * det(W[k]) ** (-nu[k] / 2) * det(spread) ** (-(nu[k] + 1) / 2),
    why=r"Times the Wishart density, (1) is a Wishart kernel with $\nu_k + 1$ degrees of freedom. Its "
    "integral is a ratio of two normalisers (B.79), in which most gamma functions cancel.",
)
ex.step(det(spread), (1 + shrunk * d[k].T @ W[k] @ d[k]) / det(W[k]), why="By (C.15),")
L = ex.define("L_k", freedom * shrunk * W[k], tag="10.82", why="With the precision")
student = St(x, m[k], L[k], freedom)
ex.step(mean.right, student, why="the integral is therefore a Student density.")
ex.step(
    Sum(E(mixing[k] * blurred.right), k),
    Sum(alpha[k] * student, k) / Sum(alpha[j], j),
    tag="10.81",
    why="The mixing coefficients are independent of the rest, and have the means (B.17).",
)
