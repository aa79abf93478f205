r"""Express the probit function through the standard error function, whose integrand is $\exp(-\theta^2)$.
Early printings misstate (4.115) and (4.116); the right forms are below.
"""

from prml_sym.derivations.setups.activations import probit
from prml_sym.script import Exercise, Integral, Normal, Rational, erf, exp, pi, sqrt

ex = Exercise("The probit and the error function")
a, u = ex.scalars("a u")
Phi = probit(ex, a)

ex.step(erf(a), 2 / sqrt(pi) * Integral(exp(-(u**2)), (u, 0, a)), tag="4.115", why="The error function is")
rest = Integral(Normal(u, 0, 1), (u, 0, a))
ex.step(Phi(0), Rational(1, 2), why="Half of the Gaussian's mass lies below zero.")
ex.step(Phi(a), Rational(1, 2) + rest, why="Split the integral there.")
ex.step(
    rest,
    Integral(exp(-(u**2)), (u, 0, a / sqrt(2))) / sqrt(pi),
    why=r"Scale the variable of the rest by $\sqrt{2}$.",
)
ex.step(Phi(a), (1 + erf(a / sqrt(2))) / 2, tag="4.116", why="Compare it with (4.115).")
