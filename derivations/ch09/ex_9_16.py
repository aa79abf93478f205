r"""Maximise the expected complete-data log likelihood (9.55) of a Bernoulli mixture over the mixing
coefficients, with a Lagrange multiplier for their sum. Show that this gives the M step (9.60).
"""

from prml_sym.derivations.setups.mixtures import bernoulli_mixture_objective, solve_for_mixing
from prml_sym.script import Exercise, Sum

ex = Exercise("The M step for the coefficients of a Bernoulli mixture")
N, n, k, i, x, mu, mixing, gamma, count, Q = bernoulli_mixture_objective(ex)

ex.step(Sum(count[k], k), N, why="The responsibilities of each point add up to one.")
solve_for_mixing(ex, Q, mixing, k, count[k], N, tag="9.60")
