r"""Show that the density (2.236) with a scale parameter is normalised if $f$ is."""

from prml_sym.script import Eq, Exercise, Integral, diff, oo

ex = Exercise("A scale family is normalised")
x, y = ex.scalars("x y")
sigma = ex.scalars(r"\sigma", positive=True)
f = ex.scalars("f", of=[y], within=[0, oo])

ex.assume(Eq(Integral(f(y), y), 1))
p = ex.define("p", f(x / sigma) / sigma, of=[x], given=[sigma], tag="2.236")
changed = ex.step(
    Integral(p(x, sigma), x),
    Integral(p(sigma * y, sigma) * diff(sigma * y, y), y),
    why=r"Put $x = \sigma y$. The Jacobian cancels the factor in front.",
)
plain = ex.step(changed.right, Integral(f(y), y))
ex.step(changed.left, 1)
