r"""A leaf of a regression tree predicts one value $t$ for all its points. Show that the sum of squared errors
is least when this value is the mean of their targets.
"""

from prml_sym.script import Exercise, Sum, diff

ex = Exercise("The best constant prediction")
N = ex.sizes("N")
n = ex.indices("n", N)
t, target = ex.scalars("t t_n")

error = ex.define("E", Sum((target[n] - t) ** 2, n), of=[t])
mean = Sum(target[n], n) / N
ex.step(diff(error(t), t), 2 * (N * t - Sum(target[n], n)), why="Differentiate by $t$.")
ex.step(
    error(t), error(mean) + N * (t - mean) ** 2, why="Complete the square about the zero of this derivative."
)
ex.minimise(error(t), t, mean)
