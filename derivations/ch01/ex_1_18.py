r"""Integrating $\exp(-\|\mathbf{x}\|^2)$ in Cartesian and in polar coordinates gives an equation for the area
$S_D$ of the unit sphere in $D$ dimensions. Solve it, find the volume $V_D$ of the unit ball, and check both
in two and three dimensions.
"""

from prml_sym.script import Eq, Exercise, Gamma, Integral, Product, exp, oo, pi, subs

ex = Exercise("The area and the volume of a sphere")
D = ex.sizes("D")
i = ex.indices("i", D)
x, r, u, S = ex.scalars("x r u S_D")

cartesian = Product(Integral(exp(-(x**2)), x), i)
radial = Integral(exp(-(r**2)) * r ** (D - 1), (r, 0, oo))
ex.step(cartesian, pi ** (D / 2), why="Each Cartesian factor is a Gaussian integral (1.126).")
changed = ex.step(
    radial,
    Integral(exp(-u) * u ** (D / 2 - 1), (u, 0, oo)) / 2,
    why="In the radial integral, put $u = r^2$.",
)
ex.step(changed.right, Gamma(D / 2) / 2, why="This is the gamma function (1.141).")
ex.assume(Eq(cartesian, S * radial), tag="1.142", why="The two ways to integrate agree.")
area = ex.step(S, 2 * pi ** (D / 2) / Gamma(D / 2), tag="1.143")

V = ex.define("V_D", Integral(S * r ** (D - 1), (r, 0, 1)), why="The ball is made of spherical shells.")
ex.step(V, S / D, tag="1.144")
ex.step(subs(area.right, {D: 2}), 2 * pi, why="In the plane, these are a circumference and a disc's area.")
ex.step(subs(area.right / D, {D: 2}), pi)
ex.step(subs(area.right, {D: 3}), 4 * pi, why=r"In space, use $\Gamma(3/2) = \sqrt{\pi}/2$.")
ex.step(subs(area.right / D, {D: 3}), 4 * pi / 3)
