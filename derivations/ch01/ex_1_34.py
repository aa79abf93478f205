r"""Maximise the differential entropy among densities with a given mean and variance. Find the form of a
stationary density by a variation, and show that the constraints make it a Gaussian.
"""

from prml_sym.derivations.setups.variations import first_variation, vanishes_everywhere
from prml_sym.script import Eq, Exercise, Integral, Normal, exp, log, pi, sqrt

ex = Exercise("The Gaussian has the greatest entropy")
x, mu, eps, l1, l2, l3 = ex.scalars(r"x \mu \epsilon \lambda_1 \lambda_2 \lambda_3")
sigma = ex.scalars(r"\sigma", positive=True)
p = ex.scalars("p", of=[x], positive=True)
eta = ex.scalars(r"\eta", of=[x])

exponent = -1 + l1 + l2 * x + l3 * (x - mu) ** 2
integrand = -p(x) * log(p(x)) + (l1 + l2 * x + l3 * (x - mu) ** 2) * p(x)
slope = exponent - log(p(x))
ex.step(
    first_variation(integrand, p(x), eta(x), eps),
    slope * eta(x),
    why=r"Add the constraints (1.105) to (1.107) with multipliers, and vary the integrand along any $\eta$.",
)
ex.show(integrand <= exp(exponent), why="The integrand never exceeds its value where this slope vanishes.")
with ex.suppose():
    vanishes_everywhere(ex, slope)
    ex.step(p(x), exp(exponent), tag="1.108", why="Solve for the density.")
ex.assume(l3 < 0, cite="the exponential of a quadratic is integrable only if the quadratic opens downwards")
Z = ex.define("Z", sqrt(-pi / l3) * exp(-1 + l1 + l2 * mu - l2**2 / (4 * l3)))
centre, spread = mu - l2 / (2 * l3), -1 / (2 * l3)
ex.step(exp(exponent), Z * Normal(x, centre, spread), why="Complete the square.")
ex.step(Integral(exp(exponent), x), Z, why="Now read off the three moments.")
ex.step(Integral(x * exp(exponent), x), Z * centre)
ex.step(Integral((x - mu) ** 2 * exp(exponent), x), Z * (spread + (centre - mu) ** 2))
with ex.suppose():
    ex.solve(Eq(centre, mu), l2, 0, why="The first constraint is $Z = 1$. The second is then")
    ex.solve(Eq(spread + (centre - mu) ** 2, sigma**2), l3, -1 / (2 * sigma**2), why="The third is")
    ex.solve(Eq(log(Z), 0), l1, 1 - log(2 * pi * sigma**2) / 2, why="Return to the first.")
    ex.step(exp(exponent), Normal(x, mu, sigma**2), tag="1.109")
