r"""Show that two independent variables have a diagonal covariance matrix. Show that the converse fails: if
$y_1$ is distributed symmetrically on $[-1, 1]$, then $y_1$ and $y_2 = y_1^2$ are dependent and uncorrelated.
"""

from prml_sym.script import E, Eq, Exercise, Integral, Matrix, Rational, Term, cov, var

ex = Exercise("Uncorrelated is not independent")
z1, z2 = ex.scalars("z_1 z_2")
y = ex.scalars("y_1", within=[-1, 1])
g = ex.scalars("g", of=[z1], positive=True)

with ex.suppose():
    ex.random(z1, why="Let the two variables be independent.")
    ex.random(z2)
    ex.step(E(z1 * z2), E(z1) * E(z2), why="The density factorises, and so does the mean of the product.")
    ex.step(
        cov(Matrix([[z1], [z2]])), Matrix([[var(z1), 0], [0, var(z2)]]), why="So the covariance is diagonal."
    )

p = ex.define("p", g(y) + g(-y), of=[y], why="Any positive symmetric density can be written as")(y)
ex.assume(Eq(Integral(p, y), 1))
y2 = ex.define("y_2", y**2, why="The second variable is")


def mean(term: Term) -> Term:
    return E(term, under=p, over=y)


ex.step(mean(y), 0, why="In an odd moment, the two halves of the interval cancel.")
ex.step(mean(y**3), 0)
ex.step(cov(y, y2, under=p, over=y), mean(y**3) - mean(y) * mean(y**2), why="So the covariance vanishes.")
ex.step(cov(y, y2, under=p, over=y), 0)
half = Rational(1, 2)
ex.show(Integral(p, (y, half, 1)) > 0, why="Yet $y_1 > 1/2$ has some chance, and so has $y_2 < 1/4$.")
ex.show(Integral(p, (y, -half, half)) > 0)
with ex.suppose(
    y > half, why="For independent variables, both could then happen at once. But let the first."
):
    ex.show(y2 > Rational(1, 4), why="Then the second cannot.")
