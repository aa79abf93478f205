r"""Find a transformation that turns a variable $z$, uniform on $(0, 1)$, into one with the Cauchy density."""

from prml_sym.script import Exercise, Integral, Rational, arctan, diff, oo, pi, tan

ex = Exercise("Sampling from the Cauchy distribution")
y, u = ex.scalars(r"y \widehat{y}")
z = ex.scalars("z", within=(0, 1))

p = ex.define("p", 1 / (pi * (1 + y**2)), of=[y], tag="11.8", why="The Cauchy density is")
h = ex.define("h", Integral(p(u), (u, -oo, y)), of=[y], tag="11.6", why="We must invert its integral.")
ex.step(h(y), Rational(1, 2) + arctan(y) / pi, why="The antiderivative is an arctangent.")
f = ex.define("f", tan(pi * (z - Rational(1, 2))), of=[z], why="Solving $z = h(y)$ gives $y = f(z)$, with")
ex.step(f(h(y)), y, why="Indeed $f$ undoes $h$.")
ex.step(diff(f(z), z), pi * (1 + f(z) ** 2), why="As a check, differentiate it.")
ex.step(1 / abs(diff(f(z), z)), p(f(z)), why="By the change of variables (11.5), $y$ has the Cauchy density.")
