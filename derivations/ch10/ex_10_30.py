r"""Show that $f(x) = \ln \sigma(x)$ is concave, and derive the upper bound (10.137) on the logistic sigmoid
from the tangent of $f$ at a point $\xi$.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Exercise, diff, exp, log

ex = Exercise("An upper bound on the logistic sigmoid")
x, xi = ex.scalars(r"x \xi")
sigma = logistic(ex, x)

f = ex.define("f", log(sigma(x)), of=[x])
ex.step(diff(f(x), x), 1 - sigma(x), why="Differentiate twice.")
ex.step(diff(f(x), x, x), -sigma(x) * (1 - sigma(x)))
ex.show(diff(f(x), x, x) < 0, why="So $f$ is concave,")
slope = ex.define(r"\lambda", 1 - sigma(xi), why=r"and lies below its tangent at $\xi$, whose slope is")
tangent = f(x) <= f(xi) + slope * (x - xi)
ex.show(tangent)

ex.step(f(xi), log(1 - slope), why=r"Express $f(\xi)$ and $\xi$ by the slope.")
ex.step(xi, log(1 - slope) - log(slope))
g = ex.define(
    "g", -slope * log(slope) - (1 - slope) * log(1 - slope), tag="10.135", why="The binary entropy is"
)
line = ex.step(tangent.right, slope * x - g, why="It is the offset of the tangent.")
ex.show(sigma(x) <= exp(slope * x - g), tag="10.137", why="Exponentiate the bound.", using=[tangent, line])
