r"""Give each mean $\mu_{ki}$ of a Bernoulli mixture the prior $\mathrm{Beta}(a_k, b_k)$, and the mixing
coefficients the prior $\mathrm{Dir}(\boldsymbol\alpha)$. Derive the EM algorithm that maximises the
posterior.
"""

from prml_sym.derivations.setups.mixtures import bernoulli_mixture_objective, solve_for_mixing
from prml_sym.script import Beta, Dir, Eq, Exercise, Product, Sum, diff, log, rows, up_to_constant

ex = Exercise("EM for a Bernoulli mixture with priors")
N, n, k, i, x, mu, mixing, gamma, count, Q = bernoulli_mixture_objective(ex)
K = ex.ranges[k].upper
j = ex.indices("j", K)
a, b, alpha = ex.scalars(r"a_k b_k \alpha_k", positive=True)

prior = ex.define(
    "P",
    Dir(rows(mixing[k], k), rows(alpha[k], k)) * Product(Beta(mu[k, i], a[k], b[k]), k, i),
    why="The prior of all the parameters is",
)
p = ex.define("p_{nk}", Product(mu[k, i] ** x[n, i] * (1 - mu[k, i]) ** (1 - x[n, i]), i), tag="9.48")
ex.step(
    prior * mixing[k] * p[n, k] / Sum(prior * mixing[j] * p[n, j], j),
    mixing[k] * p[n, k] / Sum(mixing[j] * p[n, j], j),
    tag="9.56",
    why=r"It cancels from Bayes' theorem, so the E step finds $\gamma_{nk}$ as before.",
)

means = Sum((a[k] - 1) * log(mu[k, i]) + (b[k] - 1) * log(1 - mu[k, i]), k, i)
varying = Sum((alpha[k] - 1) * log(mixing[k]), k) + means
ex.show(up_to_constant(log(prior), varying, mixing[k], mu[k, i]), why="Its logarithm is")
F = ex.define("F", Q + varying, why="By exercise 9.4, the M step maximises")
successes = Sum(gamma[n, k] * x[n, i], n) + a[k] - 1
failures = Sum(gamma[n, k] * (1 - x[n, i]), n) + b[k] - 1
slope = successes / mu[k, i] - failures / (1 - mu[k, i])
ex.step(diff(F, mu[k, i]), slope, why="The beta prior adds to the weighted counts of ones and of zeros.")
total = count[k] + a[k] + b[k] - 2
slope = ex.step(slope, (successes - total * mu[k, i]) / (mu[k, i] * (1 - mu[k, i])))
with ex.suppose():
    ex.solve(Eq(slope.right, 0), mu[k, i], successes / total, why="Set this to zero.")
solve_for_mixing(ex, F, mixing, k, count[k] + alpha[k] - 1, N + Sum(alpha[k], k) - K)
