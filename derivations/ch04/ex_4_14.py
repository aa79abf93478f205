r"""Show that maximum likelihood for logistic regression, on linearly separable data, takes a separating
vector $\mathbf{w}$ and lets its length grow without bound.
"""

from prml_sym.derivations.setups.classification import logistic_regression
from prml_sym.script import Exercise, Limit, Sum, exp, log, oo, subs

ex = Exercise("Separable data drive the weights to infinity")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
c = ex.scalars("c", positive=True)
phi, w, t, a, y, error = logistic_regression(ex, n, M)

margin = ex.define(
    "m_n", (2 * t[n] - 1) * a[n], why="A margin is positive if its pattern is classified right."
)
ex.step(error(w), Sum(log(1 + exp(-margin[n])), n), why="Look at $t_n = 0$ and $t_n = 1$ in turn.")
ex.show(error(w) > 0, why="So no finite weights bring the error to zero.")
scaled = ex.step(
    error(c * w), Sum(log(1 + exp(-c * margin[n])), n), why="Scaling the weights scales the margins."
)
miss = ex.step(
    abs(subs(y[n], {w: c * w}) - t[n]), 1 / (1 + exp(c * margin[n])), why="An output then misses by"
)

ex.assume(margin[n] > 0, why="Now let the weights separate the classes.")
ex.step(Limit(miss.right, c, oo), 0, why="As they grow, each output tends to its target,")
ex.step(
    Limit(scaled.right, c, oo), 0, why="and the error to its infimum, which is reached only in the limit."
)
