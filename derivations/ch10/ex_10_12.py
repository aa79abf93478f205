r"""Apply the general result (10.9) to the joint distribution (10.41) of the Bayesian mixture of Gaussians,
and show that the best factor $q(\mathbf{Z})$ is (10.48).
"""

from prml_sym.script import E, Eq, Exercise, Normal, Product, Sum, delta, det, exp, inv, log, pi

ex = Exercise("The variational factor of the assignments")
N, D, K = ex.sizes("N D K")
n = ex.indices("n", N)
k, j = ex.indices("k j", K)
x, mu = ex.vectors(r"x_n \mu_k", D)
Lambda = ex.matrices(r"\Lambda_k", D, definite=True)
mixing, prior = ex.scalars(r"\pi_k P", positive=True)
z = ex.scalars("z_{nk}")

joint = ex.define(
    "p",
    Product(Normal(x[n], mu[k], inv(Lambda[k])) ** z[n, k], n, k)
    * Product(mixing[k] ** z[n, k], n, k)
    * prior,
    tag="10.41",
    why=r"Write $P$ for the prior density of the parameters, which is free of $\mathbf{Z}$.",
)
with ex.suppose():
    ex.random(mixing, mu, Lambda, prior, why="Means are taken under the other factor, whatever it is.")
    form = (x[n] - mu[k]).T @ Lambda[k] @ (x[n] - mu[k])
    exponent = E(log(mixing[k])) + E(log(det(Lambda[k]))) / 2 - D / 2 * log(2 * pi) - E(form) / 2
    ex.step(
        E(log(mixing[k]) + log(Normal(x[n], mu[k], inv(Lambda[k])))),
        exponent,
        tag="10.46",
        why=r"The logarithm of $p$ is linear in each $z_{nk}$, whose coefficient has the mean",
    )
    rho = ex.define(r"\rho_{nk}", exp(exponent))
    ex.step(
        E(log(joint)),
        Sum(z[n, k] * log(rho[n, k]), n, k) + E(log(prior)),
        tag="10.45",
        why=r"By (10.9), $\ln q(\mathbf{Z})$ is a constant plus",
    )
    unnormalised = Product(rho[n, k] ** z[n, k], n, k)
    ex.step(exp(Sum(z[n, k] * log(rho[n, k]), n, k)), unnormalised, tag="10.47", why="Exponentiate.")
    r = ex.define("r_{nk}", rho[n, k] / Sum(rho[n, j], j), tag="10.49")
    ex.step(
        Sum(Product(r[n, k] ** delta(k, j), k), j),
        1,
        why=r"These weights are normalised over the $K$ unit vectors that $\mathbf{z}_n$ can be.",
    )
    ex.assume(Eq(Sum(z[n, k], k), 1), why="Each point has one component.")
    ex.step(
        unnormalised / Product(Sum(rho[n, j], j), n),
        Product(r[n, k] ** z[n, k], n, k),
        tag="10.48",
        why=r"So dividing (10.47) by a constant gives the normalised $q(\mathbf{Z})$.",
    )
