r"""Differentiate the total error of soft weight sharing by the mean of one component of the prior. The result
is (5.142) with its indices corrected: the difference in it is $\mu_j - w_i$.
"""

from prml_sym.derivations.setups.networks import soft_weight_sharing, weights_and_components
from prml_sym.script import Exercise, Normal, Sum, diff

ex = Exercise("Soft weight sharing: the means")
i, j, k, strength = weights_and_components(ex)
mixing = ex.scalars(r"\pi_j", positive=True)
w, mu, sigma, gamma, penalty = soft_weight_sharing(ex, i, j, k, mixing)

density = Normal(w[i], mu[j], sigma[j] ** 2)
prior = Sum(mixing[k] * Normal(w[i], mu[k], sigma[k] ** 2), k)
ex.step(
    diff(penalty, mu[j]),
    -Sum(mixing[j] * diff(density, mu[j]) / prior, i),
    why="The mean occurs in one component of every weight's prior.",
)
ex.step(diff(density, mu[j]), density * (w[i] - mu[j]) / sigma[j] ** 2, why="Differentiate that Gaussian.")
ex.step(
    diff(strength * penalty, mu[j]),
    strength * Sum(gamma[j](w[i]) * (mu[j] - w[i]) / sigma[j] ** 2, i),
    tag="5.142",
    why="The ratios are the responsibilities. The rest of the error is free of the mean.",
)
