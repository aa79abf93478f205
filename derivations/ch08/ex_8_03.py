r"""Three binary variables have the joint distribution of Table 8.2. Show by direct evaluation that $a$ and
$b$ are dependent, and that they are independent given $c$, for both its values.
"""

from prml_sym.derivations.setups.graphs import square, three_binary_variables
from prml_sym.script import Exercise, Matrix, Ne, Sum

ex = Exercise("Dependent, but conditionally independent")
a, b, c, p = three_binary_variables(ex)

pair = ex.define("q_{ab}", Sum(p[a, b, c], c), why="The sum rule gives $p(a, b)$.")
ex.step(square(lambda i, j: pair[i, j]), Matrix([[0.336, 0.264], [0.256, 0.144]]))
first = ex.step(Sum(pair[0, b], b), 0.6, why="Sum again for $p(a = 0)$ and $p(b = 0)$.")
second = ex.step(Sum(pair[a, 0], a), 0.592)
ex.show(Ne(first.left * second.left, pair[0, 0]), why="Their product is $0.3552$, so the two are dependent.")

given = ex.define("r_{abc}", p[a, b, c] / Sum(p[a, b, c], a, b), why="The product rule gives $p(a, b | c)$.")
ex.step(
    square(lambda i, j: given[i, j, 0]),
    Matrix([[0.5], [0.5]]) @ Matrix([[0.8, 0.2]]),
    why="For each value of $c$, its table is a column times a row.",
)
ex.step(square(lambda i, j: given[i, j, 1]), Matrix([[9], [4]]) @ Matrix([[0.4, 0.6]]) / 13)
left = ex.define("f_{ac}", Sum(given[a, b, c], b), why="These are its marginals $p(a | c)$ and $p(b | c)$.")
right = ex.define("g_{bc}", Sum(given[a, b, c], a))
for value, why in enumerate(["So it is their product, for both values of $c$.", ""]):
    ex.step(
        square(lambda i, j, k=value: given[i, j, k]),
        square(lambda i, j, k=value: left[i, k] * right[j, k]),
        why=why,
    )
