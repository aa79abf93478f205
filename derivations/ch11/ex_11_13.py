r"""An observation $x$ is Gaussian with the mean $\mu$ and the precision $\tau$. The mean has a Gaussian prior
and the precision an independent gamma prior. Find the two conditionals that Gibbs sampling needs.
"""

from prml_sym.script import Exercise, Gam, Integral, Normal, Rational, log, oo, up_to_constant

ex = Exercise("Gibbs sampling for a Gaussian's mean and precision")
x, mu, mu0 = ex.scalars(r"x \mu \mu_0")
tau, s0, a, b = ex.scalars(r"\tau s_0 a b", positive=True)

joint = ex.define(
    "p",
    Normal(x, mu, 1 / tau) * Normal(mu, mu0, s0) * Gam(tau, a, b),
    of=[x, mu, tau],
    why="The joint density is",
)(x, mu, tau)
ex.show(
    up_to_constant(log(joint), -(1 / s0 + tau) * mu**2 / 2 + (mu0 / s0 + tau * x) * mu, mu),
    why="Its logarithm is quadratic in the mean.",
)
P = ex.define("P", 1 / s0 + tau, why="Complete the square, with this precision.")
ex.step(
    joint / Integral(joint, mu),
    Normal(mu, (mu0 / s0 + tau * x) / P, 1 / P),
    why="So the first conditional is",
)
rate = b + (x - mu) ** 2 / 2
ex.show(
    up_to_constant(log(joint), (a - Rational(1, 2)) * log(tau) - rate * tau, tau),
    why="In the precision, it has the form of a gamma density.",
)
ex.step(joint / Integral(joint, (tau, 0, oo)), Gam(tau, a + Rational(1, 2), rate), why="So the second is")
