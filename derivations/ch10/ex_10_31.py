r"""Show that $f(x) = -\ln(e^{x/2} + e^{-x/2})$ is concave in $x$ and convex in $x^2$. From its tangent in
$x^2$, derive the lower bound (10.144) on the logistic sigmoid. The bound is even in $\xi$, so we take
$\xi > 0$.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Exercise, cosh, diff, exp, log, oo, sinh, sqrt, tanh

ex = Exercise("A lower bound on the logistic sigmoid")
x = ex.scalars("x")
xi, y = ex.scalars(r"\xi y", positive=True)
sigma = logistic(ex, x)

f = ex.define("f", -log(exp(x / 2) + exp(-x / 2)), of=[x])
ex.step(log(sigma(x)), x / 2 + f(x), tag="10.138")
ex.step(diff(f(x), x), -tanh(x / 2) / 2, why="Differentiate twice.")
ex.step(diff(f(x), x, x), -1 / (4 * cosh(x / 2) ** 2))
ex.show(diff(f(x), x, x) < 0, why="So $f$ is concave in $x$.")

g = ex.define("g", f(sqrt(y)), of=[y], why="It is even, and so is a function of $y = x^2$.")
curvature = ex.define(r"\lambda", tanh(xi / 2) / (4 * xi), of=[xi], tag="10.141")
ex.step(diff(g(y), y), -curvature(sqrt(y)), why="Differentiate twice again.")
second = ex.step(diff(g(y), y, y), (sinh(sqrt(y)) - sqrt(y)) / (16 * y * sqrt(y) * cosh(sqrt(y) / 2) ** 2))
ex.show(second.right > 0, why=r"Since $\sinh a > a$ for $a > 0$, the function $g$ is convex,")
u, s = ex.scalars("u", within=[0, oo]), ex.scalars("s", within={-1, 1})
point = s * u
ratio = ex.step(
    log(sigma(point) / sigma(xi)),
    (point - xi) / 2 + f(u) - f(xi),
    why=r"and lies above its tangent at $\xi^2$. Write any $x$ as a sign $s$ times a size $u$. By (10.138),",
)
for side, why in ((u >= xi, "On one side of the point of contact,"), (u <= xi, "On the other side,")):
    with ex.suppose(side, why=why):
        tangent = ex.show(f(u) >= f(xi) - curvature(xi) * (u**2 - xi**2), why="the tangent gives")
        ex.show(
            sigma(point) >= sigma(xi) * exp((point - xi) / 2 - curvature(xi) * (u**2 - xi**2)),
            tag="10.144",
            why="and so",
            using=[ratio, tangent],
        )
