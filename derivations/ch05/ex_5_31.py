r"""Differentiate the total error of soft weight sharing by the standard deviation of one component of the
prior.
"""

from prml_sym.derivations.setups.networks import soft_weight_sharing, weights_and_components
from prml_sym.script import Exercise, Normal, Sum, diff, log

ex = Exercise("Soft weight sharing: the widths")
i, j, k, strength = weights_and_components(ex)
mixing = ex.scalars(r"\pi_j", positive=True)
w, mu, sigma, gamma, penalty = soft_weight_sharing(ex, i, j, k, mixing)

density = Normal(w[i], mu[j], sigma[j] ** 2)
rate = 1 / sigma[j] - (w[i] - mu[j]) ** 2 / sigma[j] ** 3
ex.step(diff(log(density), sigma[j]), -rate, why="The width occurs in a Gaussian's normaliser and exponent.")
ex.step(
    diff(penalty, sigma[j]),
    Sum(mixing[j] * density * rate / Sum(mixing[k] * Normal(w[i], mu[k], sigma[k] ** 2), k), i),
    why="Use this in the prior of every weight.",
)
ex.step(
    diff(strength * penalty, sigma[j]),
    strength * Sum(gamma[j](w[i]) * rate, i),
    tag="5.143",
    why="The ratios are the responsibilities. The rest of the error is free of the width.",
)
