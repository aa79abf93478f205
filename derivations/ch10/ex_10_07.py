r"""Data are drawn from a Gaussian whose mean and precision have the priors (10.22) and (10.23). Show that, in
the factorised posterior, $q(\mu)$ is a Gaussian with (10.26) and (10.27), and $q(\tau)$ a gamma distribution
with (10.29) and (10.30). The first printing has $N/2$ in (10.29), where $(N + 1)/2$ is right.
"""

from prml_sym.script import E, Exercise, Gam, Normal, Product, Sum, log, up_to_constant

ex = Exercise("The factorised posterior of a Gaussian")
N = ex.sizes("N")
n = ex.indices("n", N)
x, mu, mu0 = ex.scalars(r"x_n \mu \mu_0")
tau, lambda0, a0, b0 = ex.scalars(r"\tau \lambda_0 a_0 b_0", positive=True)

prior = Normal(mu, mu0, 1 / (lambda0 * tau)) * Gam(tau, a0, b0)
joint = ex.define(
    "p", Product(Normal(x[n], mu, 1 / tau), n) * prior, why="The joint density of data and parameters is"
)
squares = Sum((x[n] - mu) ** 2, n) + lambda0 * (mu - mu0) ** 2
mean = ex.define(r"\bar{x}", Sum(x[n], n) / N)

with ex.suppose():
    ex.random(tau, why=r"By (10.9), $\ln q(\mu)$ is the mean of $\ln p$ under $q(\tau)$, up to a constant.")
    ex.show(up_to_constant(E(log(joint)), -E(tau) / 2 * squares, mu), tag="10.25")
    muN = ex.define(
        r"\mu_N", (lambda0 * mu0 + N * mean) / (lambda0 + N), tag="10.26", why="This is a quadratic. Name"
    )
    lambdaN = ex.define(r"\lambda_N", (lambda0 + N) * E(tau), tag="10.27")
    ex.show(up_to_constant(E(log(joint)), -lambdaN / 2 * (mu - muN) ** 2, mu), why="and complete the square.")
    ex.show(up_to_constant(E(log(joint)), log(Normal(mu, muN, 1 / lambdaN)), mu))

ex.random(
    mu, why=r"For $\ln q(\tau)$, take the mean under $q(\mu)$. The prior of $\mu$ has a $\ln \tau$ too."
)
ex.show(
    up_to_constant(E(log(joint)), (a0 - 1 + (N + 1) / 2) * log(tau) - (b0 + E(squares) / 2) * tau, tau),
    tag="10.28",
)
aN = ex.define("a_N", a0 + (N + 1) / 2, tag="10.29", why="Read off the shape and the rate.")
bN = ex.define("b_N", b0 + E(squares) / 2, tag="10.30")
ex.show(up_to_constant(E(log(joint)), log(Gam(tau, aN, bN)), tau), why="So the factor is a gamma density.")
