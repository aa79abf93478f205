r"""The mean and the precision of a Gaussian have a Gaussian-gamma prior (2.154). Show that the posterior
after $N$ observations is of the same family, and find its parameters.
"""

from prml_sym.script import Exercise, Gam, Normal, Product, Sum, log, proportional, up_to_constant

ex = Exercise("The Gaussian-gamma prior is conjugate")
N = ex.sizes("N")
n = ex.indices("n", N)
x, mu, mu0 = ex.scalars(r"x_n \mu \mu_0")
tau, beta, a, b = ex.scalars(r"\tau \beta a b", positive=True)

joint = Product(Normal(x[n], mu, 1 / tau), n) * Normal(mu, mu0, 1 / (beta * tau)) * Gam(tau, a, b)
squares = Sum((x[n] - mu) ** 2, n) + beta * (mu - mu0) ** 2
ex.show(
    up_to_constant(log(joint), (a + (N - 1) / 2) * log(tau) - b * tau - tau * squares / 2, mu, tau),
    why=r"Keep the terms in $\mu$ and $\tau$ of the log joint density.",
)
betaN = ex.define(r"\beta_N", beta + N)
muN = ex.define(r"\mu_N", (beta * mu0 + Sum(x[n], n)) / betaN)
rest = Sum(x[n] ** 2, n) + beta * mu0**2 - betaN * muN**2
ex.step(squares, betaN * (mu - muN) ** 2 + rest, why=r"Complete the square in $\mu$.")
aN = ex.define(
    "a_N", a + N / 2, why=r"The Gaussian takes a factor $\sqrt{\tau}$, and the rest is a gamma density."
)
bN = ex.define("b_N", b + rest / 2)
ex.step(rest, Sum((x[n] - muN) ** 2, n) + beta * (muN - mu0) ** 2, why="The rate grows by a sum of squares.")
ex.show(proportional(joint, Normal(mu, muN, 1 / (betaN * tau)) * Gam(tau, aN, bN), mu, tau))
