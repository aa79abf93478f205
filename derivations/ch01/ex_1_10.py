r"""Show that the mean and the variance of a sum of two independent variables are the sums of their means and
of their variances.
"""

from prml_sym.script import E, Exercise, var

ex = Exercise("The sum of two independent variables")
x, z = ex.scalars("x z")
ex.random(x, why="The two distributions are arbitrary, and independent of each other.")
ex.random(z)

ex.step(E(x + z), E(x) + E(z), tag="1.128", why="The expectation is linear.")
dx, dz = x - E(x), z - E(z)
spread = ex.step(
    var(x + z), E((dx + dz) ** 2), why="So the deviation of the sum is the sum of the deviations."
)
ex.step(spread.right, var(x) + var(z) + 2 * E(dx * dz), why="Expand the square.")
cross = ex.step(E(dx * dz), E(dx) * E(dz), why="By independence, the cross term factorises.")
ex.step(cross.right, 0, why="A deviation has mean zero.")
ex.step(var(x + z), var(x) + var(z), tag="1.129")
