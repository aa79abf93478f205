r"""Show that the joint differential entropy of two variables is at most the sum of their entropies, with
equality just if they are independent.
"""

from prml_sym.script import Eq, Exercise, Integral, for_all, log, sqrt, subs

ex = Exercise("Entropy is subadditive")
D, M = ex.sizes("D M")
x, y = ex.vectors("x", D), ex.vectors("y", M)
p = ex.scalars("p", of=[x, y], positive=True)
ex.assume(Eq(Integral(p(x, y), x, y), 1))

px = ex.define("p_x", Integral(p(x, y), y), of=[x], why="The sum rule gives the marginals.")
py = ex.define("p_y", Integral(p(x, y), x), of=[y])
Hx = ex.define("H_x", -Integral(px(x) * log(px(x)), x), why="Each density has its entropy.")
Hy = ex.define("H_y", -Integral(py(y) * log(py(y)), y))
Hxy = ex.define("H_{x,y}", -Integral(p(x, y) * log(p(x, y)), x, y))
product = px(x) * py(y)
divergence = ex.step(
    Hx + Hy - Hxy,
    Integral(p(x, y) * log(p(x, y) / product), x, y),
    why="The gap is the divergence from the product of the marginals.",
)
mass = ex.step(Integral(product, x, y), 1, why="Like the joint density, the product has mass one.")
r = ex.define("r", sqrt(product / p(x, y)), of=[x, y], why="Define")(x, y)
rest = ex.define("R", Integral(p(x, y) * (r - 1 - log(r)), x, y))
distance = ex.define(r"\Delta", Integral(p(x, y) * (r - 1) ** 2, x, y))
s = ex.scalars("s", positive=True)
below = ex.show(for_all(s - 1 - log(s) >= 0, s), why="The logarithm lies below its tangent.")
pointwise = ex.show(for_all(r - 1 - log(r) >= 0, x, y), using=[below])
tangent = ex.show(rest >= 0, why="So neither integral is negative.", using=[pointwise])
square = ex.show(distance >= 0)
gap = ex.step(Hx + Hy - Hxy, 2 * rest + distance, why="The two masses cancel, so", using=[divergence, mass])
ex.show(Hxy <= Hx + Hy, tag="1.152", why="Hence", using=[gap, tangent, square])
with ex.suppose(distance > 0, why="For dependent variables, $r$ is not 1 almost everywhere. That is,"):
    ex.show(Hxy < Hx + Hy, why="So the bound is not attained.", using=[gap, tangent])
u, v = ex.scalars("u", of=[x], positive=True), ex.scalars("v", of=[y], positive=True)
with ex.suppose(
    Eq(Integral(u(x), x), 1),
    Eq(Integral(v(y), y), 1),
    why="Independent variables have a product of two densities.",
):
    ex.step(subs(Hx + Hy - Hxy, {p(x, y): u(x) * v(y)}), 0, why="For these the gap is zero.")
