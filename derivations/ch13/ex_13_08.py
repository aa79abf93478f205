r"""A hidden Markov model has discrete observations in 1-of-$D$ coding, with the emission distribution
(13.22). Derive the M step (13.23). Then do the same for $D$ independent binary outputs. We write
$\gamma_{nk}$ for $\gamma(z_{nk})$.
"""

from prml_sym.script import Eq, Exercise, Sum, diff, log, stationary

ex = Exercise("The M step for discrete emissions")
N, D, K = ex.sizes("N D K")
n, i, k = ex.indices("n", N), ex.indices("i", D), ex.indices("k", K)
x = ex.scalars("x_{ni}", within=[0, 1])
mu = ex.scalars(r"\mu_{ik}", within=(0, 1))
gamma = ex.scalars(r"\gamma_{nk}", positive=True)
multiplier = ex.scalars(r"\lambda_k")
hits, count = Sum(gamma[n, k] * x[n, i], n), Sum(gamma[n, k], n)

Q = ex.define(
    "Q",
    Sum(gamma[n, k] * x[n, i] * log(mu[i, k]), n, k, i),
    why="Only the last term of (13.17) depends on the emission probabilities.",
)
gradient = ex.step(
    diff(Q + Sum(multiplier[k] * (Sum(mu[i, k], i) - 1), k), mu[i, k]),
    hits / mu[i, k] + multiplier[k],
    why=r"For each state, a multiplier $\lambda_k$ keeps their sum at one.",
)
with ex.suppose(
    Eq(gradient.right, 0),
    Eq(Sum(mu[i, k], i), 1),
    Eq(Sum(x[n, i], i), 1),
    why="Set this to zero, and use the constraint and the coding.",
):
    scaled = ex.step(multiplier[k] * mu[i, k], -hits, why=r"Multiply by $\mu_{ik}$.")
    value = ex.step(multiplier[k], -count, why="Sum over $i$.", using=[scaled])
    ex.step(mu[i, k], hits / count, tag="13.23", why=r"Eliminate $\lambda_k$.", using=[scaled, value])

binary = ex.define(
    "Q'",
    Sum(gamma[n, k] * (x[n, i] * log(mu[i, k]) + (1 - x[n, i]) * log(1 - mu[i, k])), n, k, i),
    why="Independent Bernoulli outputs need no constraint, and give",
)
ex.step(diff(binary, mu[i, k]), (hits - mu[i, k] * count) / (mu[i, k] * (1 - mu[i, k])))
ex.solve(stationary(binary, mu[i, k]), mu[i, k], hits / count)
