r"""At round $m$ of AdaBoost, the new classifier is fixed and $I_n$ is one where it misclassifies point $n$.
Differentiate the exponential error (14.23) by $\alpha_m$, and show that it is least at the weight (14.17).
"""

from prml_sym.script import Exercise, Sum, diff, exp, log, stationary

ex = Exercise("The weight of a classifier in AdaBoost")
N = ex.sizes("N")
n = ex.indices("n", N)
w = ex.scalars("w_n^{(m)}", positive=True)
wrong = ex.scalars("I_n", within={0, 1})
alpha = ex.scalars(r"\alpha_m")

missed, total = Sum(w[n] * wrong[n], n), Sum(w[n], n)
error = ex.define("E", (exp(alpha / 2) - exp(-alpha / 2)) * missed + exp(-alpha / 2) * total, tag="14.23")
rate = ex.define(r"\epsilon_m", missed / total, tag="14.16", why="The weighted error rate is")
ex.step(
    diff(error, alpha),
    (exp(alpha / 2) + exp(-alpha / 2)) * missed / 2 - exp(-alpha / 2) * total / 2,
    why=r"Differentiate by $\alpha_m$.",
)
ex.step(
    diff(error, alpha),
    exp(-alpha / 2) * total * (exp(alpha) * rate - (1 - rate)) / 2,
    why="Take out a positive factor.",
)
ex.step(diff(error, alpha, alpha), error / 4, why="Differentiate again.")
ex.show(error > 0, why="So the error is convex, and a stationary point is its minimum.")
ex.assume(rate > 0, rate < 1, why="The classifier is neither always right nor always wrong.")
odds = ex.solve(stationary(error, alpha), exp(alpha), (1 - rate) / rate)
ex.step(alpha, log((1 - rate) / rate), tag="14.17", why="Take logarithms.", using=[odds])
