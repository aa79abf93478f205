r"""Find the mean, the variance and the mode of the gamma distribution."""

from prml_sym.script import E, Eq, Exercise, Gam, Gamma, diff, exp, log, stationary, var

ex = Exercise("Mean, variance and mode of the gamma distribution")
lam, a, b = ex.scalars(r"\lambda a b", positive=True)
density = Gam(lam, a, b)

constant = b**a / Gamma(a)
ex.step(density, constant * lam ** (a - 1) * exp(-b * lam), tag="2.146")
with ex.suppose():
    ex.random(density)
    ex.step(E(lam), constant * Gamma(a + 1) / b ** (a + 1), why=r"A factor $\lambda$ raises $a$ by one.")
    ex.step(E(lam), a / b, tag="2.147", why=r"Use $\Gamma(x + 1) = x \Gamma(x)$.")
    ex.step(E(lam**2), constant * Gamma(a + 2) / b ** (a + 2), why="The square raises it by two.")
    ex.step(var(lam), a * (a + 1) / b**2 - (a / b) ** 2, why="Subtract the squared mean.")
    ex.step(var(lam), a / b**2, tag="2.148")

ex.step(diff(log(density), lam), (a - 1) / lam - b, why="For the mode, use the log density.")
with ex.suppose(Eq(a, 1)):
    ex.show(diff(log(density), lam) < 0, why="Here the density only falls, so its mode is 0.")
ex.assume(a > 1)
ex.show(diff(log(density), lam, lam) < 0, why="Now the log density is strictly concave.")
ex.solve(stationary(log(density), lam), lam, (a - 1) / b)
