r"""The posterior of a Gaussian's mean after $N$ points has the mean (2.141) and the variance (2.142). Write
these as updates of their values after $N - 1$ points. Derive the updates again by taking the earlier
posterior as the prior for the last point.
"""

from prml_sym.script import Exercise, Normal, Sum, log, oo, proportional, up_to_constant

ex = Exercise("Sequential inference for a Gaussian's mean")
N = ex.indices("N", oo, start=0)
n = ex.indices("n", N)
x, mu, mu0 = ex.scalars(r"x_n \mu \mu_0")
sigma, sigma0 = ex.scalars(r"\sigma \sigma_0", positive=True)

m = ex.define(
    "m_N",
    (sigma**2 * mu0 + sigma0**2 * Sum(x[n], n)) / (N * sigma0**2 + sigma**2),
    tag="2.141",
    why="Write $m_N$ for the posterior mean, and $v_N$ for the posterior variance.",
)
v = ex.define("v_N", 1 / (1 / sigma0**2 + N / sigma**2), tag="2.142")
ex.step(
    m[N] / v[N], mu0 / sigma0**2 + Sum(x[n], n) / sigma**2, why="Their quotient is a sum over the points."
)
with ex.suppose(N >= 1, fix=[N]):
    precision, linear = 1 / v[N - 1] + 1 / sigma**2, m[N - 1] / v[N - 1] + x[N] / sigma**2
    ex.step(1 / v[N], precision, why="Take the last point's term out of the precision,")
    ex.step(m[N], v[N] * linear, why="and out of that sum.")
    joint = Normal(mu, m[N - 1], v[N - 1]) * Normal(x[N], mu, sigma**2)
    quadratic = -precision * mu**2 / 2 + linear * mu
    ex.show(
        up_to_constant(log(joint), quadratic, mu),
        why=r"Now multiply the earlier posterior by the last likelihood, and gather the terms in $\mu$.",
    )
    ex.show(
        proportional(joint, Normal(mu, linear / precision, 1 / precision), mu),
        why="Completing the square gives the same two updates.",
    )
