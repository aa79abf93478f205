r"""Estimate the variance of a Gaussian from squared distances to the true mean, not to the sample mean. Show
that this estimate is unbiased.
"""

from prml_sym.script import E, Exercise, Normal, Sum

ex = Exercise("The variance about the true mean")
N = ex.sizes("N")
n = ex.indices("n", N)
x, mu = ex.scalars(r"x_n \mu")
sigma = ex.scalars(r"\sigma", positive=True)
ex.random(Normal(x[n], mu, sigma**2))

estimate = 1 / N * Sum((x[n] - mu) ** 2, n)
expanded = ex.step(
    E(estimate),
    1 / N * Sum(E(x[n] ** 2) - 2 * mu * E(x[n]) + mu**2, n),
    why=r"Expand the square. Unlike the sample mean, $\mu$ is a constant.",
)
ex.step(
    expanded.right,
    1 / N * Sum(mu**2 + sigma**2 - 2 * mu**2 + mu**2, n),
    why="Put in the moments (1.49) and (1.50).",
)
ex.step(E(estimate), sigma**2, why=r"Each of the $N$ terms is $\sigma^2$.")
