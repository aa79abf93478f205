r"""At one input, a mixture density network gives the target a mixture of isotropic Gaussians. Find its mean,
and the expected squared distance from the mean. The book's (5.160) has $\sigma_k^2$ for $L \sigma_k^2$, which
is right only for a target of dimension $L = 1$.
"""

from prml_sym.script import Exercise, Integral, Normal, Sum, eye, norm

ex = Exercise("The moments of a mixture density network")
K, L = ex.sizes("K L")
k = ex.indices("k", K)
t, mu, c = ex.vectors(r"t \mu_k c", L)
mixing, sigma = ex.scalars(r"\pi_k \sigma_k", positive=True)

component = Normal(t, mu[k], sigma[k] ** 2 * eye(L))
p = ex.define("p", Sum(mixing[k] * component, k), of=[t], tag="5.148", why="The density is")
ex.step(Integral(t * component, t), mu[k], why="Each component has its own mean.")
m = ex.define("m", Sum(mixing[k] * mu[k], k), why="Average these.")
ex.step(Integral(t * p(t), t), m, tag="5.158", why="By linearity, that is the mean of the mixture.")
ex.step(
    Integral(norm(t - mu[k]) ** 2 * component, t), L * sigma[k] ** 2, why="Each dimension adds a variance."
)
ex.step(
    Integral(norm(t - c) ** 2 * component, t),
    L * sigma[k] ** 2 + norm(mu[k] - c) ** 2,
    why="About any other point the squared offset is added, as the cross term averages to zero.",
)
ex.step(
    Integral(norm(t - m) ** 2 * p(t), t),
    Sum(mixing[k] * (L * sigma[k] ** 2 + norm(mu[k] - m) ** 2), k),
    tag="5.160",
    why="Take the mixture's mean for that point, and average over the components.",
)
