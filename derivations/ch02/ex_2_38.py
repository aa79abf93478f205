r"""The mean of a Gaussian of known variance has a Gaussian prior. Find its posterior after $N$ observations
by completing the square.
"""

from prml_sym.script import Exercise, Normal, Product, Sum, log, proportional, sqrt, up_to_constant

ex = Exercise("The posterior of a Gaussian's mean")
N = ex.sizes("N")
n = ex.indices("n", N)
x, mu, mu0 = ex.scalars(r"x_n \mu \mu_0")
sigma, sigma0 = ex.scalars(r"\sigma \sigma_0", positive=True)

joint = Product(Normal(x[n], mu, sigma**2), n) * Normal(mu, mu0, sigma0**2)
mean = ex.define(r"\mu_{\mathrm{ML}}", 1 / N * Sum(x[n], n), tag="2.143")
precision, linear = 1 / sigma0**2 + N / sigma**2, mu0 / sigma0**2 + N * mean / sigma**2
quadratic = -precision * mu**2 / 2 + linear * mu
ex.show(up_to_constant(log(joint), quadratic, mu), why=r"Gather the terms in $\mu$ of the log joint density.")
sigmaN = ex.define(
    r"\sigma_N", 1 / sqrt(precision), why="Match the quadratic and the linear term with a Gaussian's."
)
muN = ex.define(r"\mu_N", sigmaN**2 * linear)
ex.step(
    quadratic, -((mu - muN) ** 2) / (2 * sigmaN**2) + muN**2 / (2 * sigmaN**2), why="Complete the square."
)
ex.show(proportional(joint, Normal(mu, muN, sigmaN**2), mu), tag="2.140")
total = N * sigma0**2 + sigma**2
ex.step(
    muN,
    sigma**2 / total * mu0 + N * sigma0**2 / total * mean,
    tag="2.141",
    why="The posterior mean is a weighted average,",
)
ex.step(1 / sigmaN**2, precision, tag="2.142", why="and the precisions add.")
