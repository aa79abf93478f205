r"""Two trees split 400 points of each of two classes. The leaves of tree A hold $(300, 100)$ and $(100, 300)$
points, and those of tree B hold $(200, 400)$ and $(200, 0)$. Show that they misclassify equally often, but
that B has the lower cross-entropy and Gini index. We weight each leaf by its share of the points.
"""

from typing import Any

from prml_sym.script import Exercise, Min, Rational, cases, log

ex = Exercise("Three measures of a split")
a, b, p = ex.scalars("a b p")

term = ex.define("h", cases((-p * log(p), p > 0), (0, None)), of=[p], why=r"As usual, $0 \ln 0$ is zero.")
first, second = a / (a + b), b / (a + b)
missed = ex.define(
    "R", Min(first, second), of=[a, b], why="A leaf with the counts $(a, b)$ has the error rate"
)
entropy = ex.define("H", term(first) + term(second), of=[a, b], tag="14.32", why="Its cross-entropy is")
gini = ex.define(
    "G", first * (1 - first) + second * (1 - second), of=[a, b], tag="14.33", why="Its Gini index is"
)


def tree_a(measure: Any) -> Any:
    return (400 * measure(300, 100) + 400 * measure(100, 300)) / 800


def tree_b(measure: Any) -> Any:
    return (600 * measure(200, 400) + 200 * measure(200, 0)) / 800


ex.step(tree_a(missed), Rational(1, 4), why="Both trees misclassify a quarter of the points.")
ex.step(tree_b(missed), Rational(1, 4))
entropy_a = ex.step(tree_a(entropy), 2 * log(2) - 3 * log(3) / 4, why="The cross-entropies of A and B are")
entropy_b = ex.step(tree_b(entropy), 3 * log(3) / 4 - log(2) / 2)
ex.show(entropy_b.right < entropy_a.right, why="That of B, about 0.477, is below that of A, about 0.562.")
ex.step(tree_a(gini), Rational(3, 8), why="The Gini indices of A and B are")
ex.step(tree_b(gini), Rational(1, 3))
ex.show(tree_b(gini) < tree_a(gini), why="So this measure prefers B too, for its pure leaf.")
