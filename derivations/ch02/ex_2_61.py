r"""Show that the $K$-nearest-neighbour estimate (2.246) is not a proper density: its integral over all space
diverges. The ball about $\mathbf{x}$ reaches to one of the data points, which we call $\mathbf{x}_k$.
"""

from prml_sym.script import Exercise, Gamma, Integral, cases, exp, log, norm, oo, pi, subs, tends_to

ex = Exercise("The nearest-neighbour density is improper")
N, K, D = ex.sizes("N K D")
k = ex.indices("k", N)
x, data = ex.vectors("x x_k", D)
R, L = ex.scalars("R L", positive=True)

V = ex.define("V_D", 2 * pi ** (D / 2) / (D * Gamma(D / 2)), tag="1.144", why="The unit ball has the volume")
distance = norm(x - data[k])
p = ex.define("p_k", K / (N * V * distance**D), of=[x], tag="2.246", why="So the estimate is")
floor = K / (N * V * (2 * norm(x)) ** D)
with ex.suppose(
    norm(data[k]) <= R, norm(x) >= R, why="Let a ball of radius $R$ hold all the data, and look outside it."
):
    triangle = ex.show(distance <= norm(x) + norm(data[k]), why="By the triangle inequality,")
    near = ex.show(distance <= 2 * norm(x), using=[triangle])
    ex.show(
        p[k](x) >= floor,
        why="So whichever point is the neighbour, the estimate has one lower bound.",
        using=[near],
    )
with ex.suppose(L > R, why="Take a larger radius."):
    shell = cases((0, x.T @ x < R**2), (floor, x.T @ x <= L**2), (0, None))
    mass = ex.step(
        Integral(shell, x),
        K * D / (2**D * N) * log(L / R),
        why="In polar coordinates, the bound has this mass between the two radii.",
    )
s = ex.scalars("s", positive=True)
grown = ex.step(subs(mass.right, {L: R * exp(s)}), K * D * s / (2**D * N), why="Put $L = R e^s$.")
ex.show(
    tends_to(grown.right, oo, {s: oo}), why="This grows without bound, and so does the mass of the estimate."
)
