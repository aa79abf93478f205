r"""Show that the joint differential entropy of two variables is at most the sum of their entropies, with
equality just if they are independent.
"""

from prml_sym.script import Eq, Exercise, Integral, Ne, for_all, log, subs

ex = Exercise("Entropy is subadditive")
D, M = ex.sizes("D M")
x, y = ex.vectors("x", D), ex.vectors("y", M)
a, b = ex.scalars("a b", positive=True)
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
g = ex.define("g", a * log(a / b) - a + b, of=[a, b], why="Consider the function")
ex.step(g(a, a), 0, why="It vanishes where its arguments agree.")
with ex.suppose(Ne(a, b), why="Let them differ."):
    ex.show(g(a, b) > 0, why=r"As $\ln z < z - 1$ for $z \ne 1$, it is then positive.")
excess = g(p(x, y), product)
mass = ex.step(Integral(product, x, y), 1, why="Like the joint density, the product has mass one.")
gap = ex.step(
    divergence.right, Integral(excess, x, y), why="So the gap is the integral of that function,", using=[mass]
)
pointwise = ex.show(for_all(excess >= 0, x, y), why="which is never negative.")
sign = ex.show(gap.right >= 0, using=[pointwise])
ex.show(Hxy <= Hx + Hy, tag="1.152", why="Hence", using=[divergence, gap, sign])
u, v = ex.scalars("u", of=[x], positive=True), ex.scalars("v", of=[y], positive=True)
with ex.suppose(
    Eq(Integral(u(x), x), 1),
    Eq(Integral(v(y), y), 1),
    why="Independent variables have a product of two densities.",
):
    ex.step(subs(Hx + Hy - Hxy, {p(x, y): u(x) * v(y)}), 0, why="For these the gap is zero.")
with ex.suppose(Ne(p(x, y), product), why="For dependent variables, there is a point where"):
    ex.show(excess > 0, why="The integrand is positive there.")
    ex.assume(
        gap.right > 0,
        cite="a continuous function with no negative value and a positive one has a positive integral",
    )
    ex.show(Hxy < Hx + Hy, why="So the bound is not attained.", using=[divergence, gap])
