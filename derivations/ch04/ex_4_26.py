r"""Show that the convolution of a probit function with a Gaussian is again a probit function. Substitute
$a = \mu + \sigma z$, compare the derivatives of both sides by $\mu$, and then fix the constant of
integration. The scale $\lambda$ has to be positive.
"""

from prml_sym.script import Exercise, Integral, Normal, Rational, diff, erf, sqrt, subs

ex = Exercise("A probit convolved with a Gaussian")
a, z, mu = ex.scalars(r"a z \mu")
scale, sigma = ex.scalars(r"\lambda \sigma", positive=True)
Phi = ex.define(
    r"\Phi", (1 + erf(a / sqrt(2))) / 2, of=[a], tag="4.116", why="By Exercise 4.21, the probit function is"
)

left = Integral(Phi(scale * a) * Normal(a, mu, sigma**2), a)
right = Phi(mu / sqrt(scale**-2 + sigma**2))
shifted = scale * (mu + sigma * z)
standard = ex.step(left, Integral(Phi(shifted) * Normal(z, 0, 1), z), why=r"Substitute $a = \mu + \sigma z$.")
slope = ex.step(
    diff(standard.right, mu),
    Integral(scale * Normal(shifted, 0, 1) * Normal(z, 0, 1), z),
    why="Differentiate under the integral sign.",
)
gaussian = Normal(mu, 0, scale**-2 + sigma**2)
ex.step(slope.right, gaussian, why="Complete the square in $z$ and integrate.")
ex.step(
    diff(right, mu), gaussian, why="The other side has the same derivative, so they differ by a constant."
)
ex.step(Phi(scale * a) + Phi(-scale * a), 1, why=r"To find it, set $\mu = 0$ and use the probit's symmetry.")
ex.step(subs(left, {mu: 0}), Rational(1, 2), why="The Gaussian is then even, so it averages the two terms.")
ex.step(subs(right, {mu: 0}), Rational(1, 2), why="The other side agrees.")
ex.step(left, right, tag="4.152", why="So the constant is zero.")
