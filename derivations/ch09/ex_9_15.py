r"""Maximise the expected complete-data log likelihood (9.55) of a Bernoulli mixture over the means, and show
that this gives the M step (9.59).
"""

from prml_sym.derivations.setups.mixtures import bernoulli_mixture_objective
from prml_sym.script import Exercise, Sum, diff, stationary

ex = Exercise("The M step for the means of a Bernoulli mixture")
N, n, k, i, x, mu, mixing, gamma, count, Q = bernoulli_mixture_objective(ex)

ex.step(
    diff(Q, mu[k, i]),
    Sum(gamma[n, k] * (x[n, i] / mu[k, i] - (1 - x[n, i]) / (1 - mu[k, i])), n),
    why="One term of each point depends on this mean.",
)
ones = Sum(gamma[n, k] * x[n, i], n)
ex.step(
    diff(Q, mu[k, i]),
    (ones - count[k] * mu[k, i]) / (mu[k, i] * (1 - mu[k, i])),
    why="Bring the fractions to one denominator.",
)
curvature = ex.step(
    diff(Q, mu[k, i], mu[k, i]),
    -Sum(gamma[n, k] * (x[n, i] / mu[k, i] ** 2 + (1 - x[n, i]) / (1 - mu[k, i]) ** 2), n),
    why="Differentiate again.",
)
ex.show(curvature.right <= 0, why="So $Q$ is concave in each mean, and a stationary point is a maximum.")
ex.solve(stationary(Q, mu[k, i]), mu[k, i], ones / count[k], tag="9.59")
