r"""Show by a Taylor expansion that the error of order $\epsilon$ cancels in the central difference (5.69).
All weights but one are held fixed.
"""

from prml_sym.script import Exercise, big_O, diff, expansion

ex = Exercise("Central differences")
w, epsilon = ex.scalars(r"w \epsilon")
error = ex.scalars("E_n", of=[w])

slope, bend = diff(error(w), w), diff(error(w), w, w)
up, down, small = error(w + epsilon), error(w - epsilon), {epsilon: 0}
ex.show(
    expansion(up, error(w) + epsilon * slope + epsilon**2 / 2 * bend + big_O(epsilon**3), small),
    why="Expand the error on each side of the weight.",
)
ex.show(expansion(down, error(w) - epsilon * slope + epsilon**2 / 2 * bend + big_O(epsilon**3), small))
ex.show(
    expansion((up - error(w)) / epsilon, slope + epsilon / 2 * bend + big_O(epsilon**2), small),
    tag="5.68",
    why="A forward difference keeps the second derivative.",
)
ex.show(
    expansion(up - down, 2 * epsilon * slope + big_O(epsilon**3), small),
    why="Between the two sides, the even powers cancel.",
)
ex.show(
    expansion((up - down) / (2 * epsilon), slope + big_O(epsilon**2), small),
    tag="5.69",
    why=r"Divide by $2 \epsilon$.",
)
