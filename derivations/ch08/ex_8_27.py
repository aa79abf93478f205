r"""Construct a joint distribution of two variables $x, y \in \{0, 1, 2\}$ in which the most probable value of
$x$ and the most probable value of $y$ have zero probability together.
"""

from prml_sym.script import Exercise, Matrix, Rational, Sum, delta

ex = Exercise("Marginal modes that never occur together")
x, y = ex.indices("x y", 2, start=0)
k = ex.indices("k", 2)

p = ex.define(
    "p_{xy}",
    (delta(x, 0) - delta(y, 0)) ** 2 / 4,
    why="Give equal weight to the four states in which exactly one variable is 0.",
)
ex.step(
    Matrix([[p[i, j] for j in range(3)] for i in range(3)]), Matrix([[0, 1, 1], [1, 0, 0], [1, 0, 0]]) / 4
)
ex.step(Sum(p[x, y], x, y), 1, why="No entry is negative, and their sum is")
marginal = Matrix([[Rational(1, 2), Rational(1, 4), Rational(1, 4)]])
ex.step(Matrix([[Sum(p[i, y], y) for i in range(3)]]), marginal, why="The two marginals are")
ex.step(Matrix([[Sum(p[x, j], x) for j in range(3)]]), marginal)
ex.show(Sum(p[0, y], y) > Sum(p[k, y], y), why="So 0 is the most probable value of each variable.")
ex.show(Sum(p[x, 0], x) > Sum(p[x, k], x))
ex.step(p[0, 0], 0, why="Yet the two never occur together.")
