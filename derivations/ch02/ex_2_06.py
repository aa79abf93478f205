r"""Use the beta integral (2.265) to find the mean and the variance of the beta distribution. Find its mode
when $a > 1$ and $b > 1$.
"""

from prml_sym.script import Beta, E, Exercise, Gamma, diff, log, stationary, var

ex = Exercise("Mean, variance and mode of the beta distribution")
a, b = ex.scalars("a b", positive=True)
mu = ex.scalars(r"\mu", within=(0, 1))
density = Beta(mu, a, b)

constant = Gamma(a + b) / (Gamma(a) * Gamma(b))
ex.step(density, constant * mu ** (a - 1) * (1 - mu) ** (b - 1), tag="2.13")
with ex.suppose():
    ex.random(density)
    ex.step(
        E(mu), constant * Gamma(a + 1) * Gamma(b) / Gamma(a + b + 1), why=r"A factor $\mu$ raises $a$ by one."
    )
    ex.step(E(mu), a / (a + b), tag="2.267", why=r"Use $\Gamma(x + 1) = x \Gamma(x)$.")
    ex.step(
        E(mu**2), constant * Gamma(a + 2) * Gamma(b) / Gamma(a + b + 2), why="The square raises it by two."
    )
    ex.step(
        var(mu), a * (a + 1) / ((a + b) * (a + b + 1)) - (a / (a + b)) ** 2, why="Subtract the squared mean."
    )
    ex.step(var(mu), a * b / ((a + b) ** 2 * (a + b + 1)), tag="2.268")

ex.assume(a > 1, b > 1)
ex.step(diff(log(density), mu), (a - 1) / mu - (b - 1) / (1 - mu), why="For the mode, use the log density.")
ex.show(diff(log(density), mu, mu) < 0, why="It is strictly concave.")
ex.solve(stationary(log(density), mu), mu, (a - 1) / (a + b - 2), tag="2.269")
