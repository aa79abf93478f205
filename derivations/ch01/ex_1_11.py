r"""Find the mean and the variance at which the log likelihood of $N$ independent Gaussian observations is
stationary.
"""

from prml_sym.script import Exercise, Normal, Sum, diff, log, pi, stationary

ex = Exercise("Maximum likelihood for a Gaussian")
N = ex.sizes("N")
n = ex.indices("n", N)
x, mu = ex.scalars(r"x_n \mu")
sigma = ex.scalars(r"\sigma", positive=True)

L = ex.define("L", Sum(log(Normal(x[n], mu, sigma**2)), n), why="The log likelihood is a sum over the data.")
squares = Sum((x[n] - mu) ** 2, n)
ex.step(L, -squares / (2 * sigma**2) - N / 2 * log(sigma**2) - N / 2 * log(2 * pi), tag="1.54")
ex.step(diff(L, mu), Sum(x[n] - mu, n) / sigma**2, why=r"Differentiate by $\mu$.")
ex.step(
    diff(L, sigma) / (2 * sigma),
    squares / (2 * sigma**4) - N / (2 * sigma**2),
    why=r"By the chain rule, this is the derivative by $\sigma^2$.",
)

mean = ex.define(
    r"\mu_{\mathrm{ML}}", 1 / N * Sum(x[n], n), tag="1.55", why="Name the sample's mean and spread."
)
spread = ex.define(r"\sigma_{\mathrm{ML}}^2", 1 / N * Sum((x[n] - mean) ** 2, n), tag="1.56")
ex.solve(stationary(L, mu), mu, mean)
ex.solve(stationary(L, sigma), sigma**2, spread)
