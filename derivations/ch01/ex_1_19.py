r"""A ball of radius $a$ is inscribed in a cube in $D$ dimensions. Find the share of the cube that it fills,
and its limit for large $D$. Compare the distances from the centre to a corner and to a face.
"""

from prml_sym.script import Exercise, Gamma, Limit, Rational, Sum, exp, oo, pi, sqrt, subs

ex = Exercise("A ball in a cube")
D = ex.sizes("D")
i = ex.indices("i", D)
a, z = ex.scalars("a z", positive=True)

S = ex.define("S_D", 2 * pi ** (D / 2) / Gamma(D / 2), tag="1.143", why="Recall the unit sphere and ball.")
V = ex.define("V_D", S / D, tag="1.144")
share = ex.step(
    V * a**D / (2 * a) ** D,
    pi ** (D / 2) / (D * 2 ** (D - 1) * Gamma(D / 2)),
    tag="1.145",
    why="The cube has side $2a$, and the radius cancels.",
)
halved = ex.step(
    subs(share.right, {D: 2 * z}),
    (pi / 4) ** z / Gamma(z + 1),
    why="Put $D = 2z$, so that a factorial appears.",
)
stirling = sqrt(2 * pi) * exp(-z) * z ** (z + Rational(1, 2))
ex.step(Limit(Gamma(z + 1) / stirling, z, oo), 1, tag="1.146", why="Stirling's formula gives its growth.")
ex.step(Limit(halved.right, z, oo), 0, why="So the ball fills none of the cube in the limit.")
ex.step(
    sqrt(Sum(a**2, i)) / a,
    sqrt(D),
    why=r"Every coordinate of a corner is $\pm a$, while a face is at distance $a$.",
)
