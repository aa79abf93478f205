r"""Show that the mean and the covariance of a sum of two independent random vectors are the sums of their
means and of their covariances. In one dimension this is exercise 1.10.
"""

from prml_sym.script import E, Exercise, cov, var

ex = Exercise("The sum of two independent vectors")
D = ex.sizes("D")
i = ex.indices("i", D)
x, z = ex.vectors("x z", D)
ex.random(x, why="The two distributions are arbitrary, and independent of each other.")
ex.random(z)

ex.step(E(x + z), E(x) + E(z), why="The expectation is linear.")
dx, dz = x - E(x), z - E(z)
spread = ex.step(cov(x + z), E((dx + dz) @ (dx + dz).T), why="So the deviations from the means add.")
ex.step(spread.right, cov(x) + cov(z) + E(dx @ dz.T) + E(dz @ dx.T), why="Multiply out.")
cross = ex.step(E(dx @ dz.T), E(dx) @ E(dz).T, why="By independence, a cross term factorises.")
ex.step(cross.right, 0, why="A deviation has mean zero.")
ex.step(cov(x + z), cov(x) + cov(z))
ex.step(var(x[i] + z[i]), var(x[i]) + var(z[i]), why="Each diagonal entry is the result (1.129).")
