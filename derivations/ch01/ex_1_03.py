r"""A red, a blue and a green box are chosen with probabilities 0.2, 0.2 and 0.6. They hold 3, 1 and 3 apples,
4, 1 and 3 oranges, and 3, 0 and 4 limes. One fruit is drawn uniformly from the chosen box. Find the
probability of an apple, and the probability that an orange came from the green box.
"""

from prml_sym.script import Exercise, Rational

ex = Exercise("Fruit from three boxes")

red = ex.define("p_r", Rational(1, 5), why="These are the probabilities of the boxes.")
blue = ex.define("p_b", Rational(1, 5))
green = ex.define("p_g", Rational(3, 5))
a_red = ex.define("a_r", Rational(3, 10), why="Given the box, an apple's probability is its share there.")
a_blue = ex.define("a_b", Rational(1, 2))
a_green = ex.define("a_g", Rational(3, 10))
o_red = ex.define("o_r", Rational(4, 10), why="So is an orange's.")
o_blue = ex.define("o_b", Rational(1, 2))
o_green = ex.define("o_g", Rational(3, 10))

apple = ex.define(
    "p_a",
    a_red * red + a_blue * blue + a_green * green,
    why="By the sum and product rules, the shares are averaged over the boxes.",
)
ex.step(apple, 0.34)
orange = ex.define("p_o", o_red * red + o_blue * blue + o_green * green, why="Do the same for oranges.")
ex.step(orange, 0.36)
ex.step(o_green * green, 0.18, why="This is the probability of the green box and an orange together.")
ex.step(o_green * green / orange, 0.5, why="Bayes' theorem gives that of the green box, given an orange.")
