r"""Find $\mathbb{E}[x_n x_m]$ for independent draws from one Gaussian. Use it to show that the maximum
likelihood mean is unbiased, and that the maximum likelihood variance is too small by a factor $(N - 1)/N$.
"""

from prml_sym.script import E, Exercise, Ne, Normal, Sum, delta

ex = Exercise("The bias of the sample variance")
N = ex.sizes("N")
n, m = ex.indices("n m", N)
x, mu = ex.scalars(r"x_n \mu")
sigma = ex.scalars(r"\sigma", positive=True)
ex.random(Normal(x[n], mu, sigma**2))

ex.step(E(x[n] ** 2), mu**2 + sigma**2, why="For one draw, use (1.50).")
with ex.suppose(Ne(n, m), fix=[n, m], why="Two different draws are independent."):
    ex.step(E(x[n] * x[m]), E(x[n]) * E(x[m]))
ex.step(E(x[n] * x[m]), mu**2 + delta(n, m) * sigma**2, tag="1.130", why="One formula covers both cases.")

mean = ex.define(r"\mu_{\mathrm{ML}}", 1 / N * Sum(x[n], n), tag="1.55")
ex.step(E(mean), 1 / N * Sum(E(x[n]), n), why="The expectation is linear.")
ex.step(E(mean), mu, tag="1.57")
ex.step(E(x[n] * mean), mu**2 + sigma**2 / N, why="Average (1.130) over $m$,")
ex.step(E(mean**2), mu**2 + sigma**2 / N, why="and then over $n$.")

spread = ex.define(r"\sigma_{\mathrm{ML}}^2", 1 / N * Sum((x[n] - mean) ** 2, n), tag="1.56")
ex.step(
    E(spread),
    1 / N * Sum(E(x[n] ** 2) - 2 * E(x[n] * mean) + E(mean**2), n),
    why="Expand the square in the variance.",
)
ex.step(E(spread), (N - 1) / N * sigma**2, tag="1.58", why="Put in the three moments.")
