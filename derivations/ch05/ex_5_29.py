r"""Soft weight sharing adds a penalty $\lambda \Omega$ to the error, from a Gaussian mixture prior on each
weight. Differentiate the total error by one weight.
"""

from prml_sym.derivations.setups.networks import soft_weight_sharing, weights_and_components
from prml_sym.script import Exercise, Normal, Sum, diff

ex = Exercise("Soft weight sharing: the weights")
i, j, k, strength = weights_and_components(ex)
mixing = ex.scalars(r"\pi_j", positive=True)
w, mu, sigma, gamma, penalty = soft_weight_sharing(ex, i, j, k, mixing)
error = ex.scalars("E", of=[w])(w)

total = ex.define(r"\widetilde{E}", error + strength * penalty, tag="5.139", why="The total error is")
density = Normal(w[i], mu[j], sigma[j] ** 2)
pull = (w[i] - mu[j]) / sigma[j] ** 2
ex.step(diff(density, w[i]), -density * pull, why="Differentiate one Gaussian.")
ex.step(
    diff(penalty, w[i]),
    Sum(mixing[j] * density * pull, j) / Sum(mixing[j] * density, j),
    why="Only one logarithm depends on this weight.",
)
ex.step(
    diff(total, w[i]),
    diff(error, w[i]) + strength * Sum(gamma[j](w[i]) * pull, j),
    tag="5.141",
    why="The ratios are the responsibilities.",
)
