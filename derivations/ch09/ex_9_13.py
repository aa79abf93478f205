r"""Show that, after an M step, the mean of a Bernoulli mixture is the mean of the data (9.83). Deduce that,
if all components start with the same mean, EM stops after one iteration, with each of them at the data's
mean.
"""

from prml_sym.derivations.setups.mixtures import mixing_coefficients
from prml_sym.script import Eq, Exercise, Product, Sum

ex = Exercise("A Bernoulli mixture with equal components")
N, D, K = ex.sizes("N D K")
n, i = ex.indices("n", N), ex.indices("i", D)
k, j = ex.indices("k j", K)
x = ex.scalars("x_{ni}", within={0, 1})
mu, shared = ex.scalars(r"\mu_{ki} \hat\mu_i", within=[0, 1])
mixing = mixing_coefficients(ex, k)

average = ex.define(r"\bar{x}_i", Sum(x[n, i], n) / N)
p = ex.define(
    "p_{nk}",
    Product(mu[k, i] ** x[n, i] * (1 - mu[k, i]) ** (1 - x[n, i]), i),
    tag="9.48",
    why=r"Write $p_{nk}$ for $p(\mathbf{x}_n | \boldsymbol\mu_k)$.",
)
gamma = ex.define(
    r"\gamma_{nk}",
    mixing[k] * p[n, k] / Sum(mixing[j] * p[n, j], j),
    tag="9.56",
    why="One iteration computes",
)
count = ex.define("N_k", Sum(gamma[n, k], n), tag="9.57")
new_mu = ex.define(r"\mu_{ki}^{\mathrm{new}}", Sum(gamma[n, k] * x[n, i], n) / count[k], tag="9.59")
new_mixing = ex.define(r"\pi_k^{\mathrm{new}}", count[k] / N, tag="9.60")

mean = Sum(new_mixing[k] * new_mu[k, i], k)
ex.step(
    mean, Sum(x[n, i] * Sum(gamma[n, k], k), n) / N, why="In the mixture's mean (9.49), the counts cancel."
)
ex.step(mean, average[i], tag="9.83", why="The responsibilities of each point add up to one.")

with ex.suppose(Eq(mu[k, i], shared[i]), why="Now let all components start alike."):
    ex.step(gamma[n, k], mixing[k], why="Their probabilities cancel in the E step.")
    ex.step(
        new_mixing[k], mixing[k], why="So the M step keeps the coefficients, and gives equal means again."
    )
    ex.step(new_mu[k, i], average[i])
with ex.suppose(Eq(mu[k, i], average[i]), why="The next iteration starts from there,"):
    ex.step(new_mu[k, i], mu[k, i], why="and changes nothing.")
    ex.step(new_mixing[k], mixing[k])
