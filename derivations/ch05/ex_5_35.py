r"""Differentiate the error of a mixture density network by an output activation that sets an entry of a
component's mean. By (5.152), that activation is the entry itself.
"""

from prml_sym.derivations.setups.networks import mixture_density_error
from prml_sym.script import Exercise, diff, log

ex = Exercise("Mixture density networks: the means")
K, L = ex.sizes("K L")
k, j = ex.indices("k j", K)
entry = ex.indices("l", L)
t, mu = ex.vectors(r"t \mu_k", L)
mixing, sigma = ex.scalars(r"\pi_k \sigma_k", positive=True)
density, gamma, error = mixture_density_error(ex, t, mixing, mu, sigma, k, j)

ex.step(diff(error, mu[k]), -gamma[k] * diff(log(density[k]), mu[k]), why="The mean occurs in one component.")
ex.step(diff(log(density[k]), mu[k]), (t - mu[k]) / sigma[k] ** 2, why="Differentiate its exponent.")
ex.step(
    diff(error, mu[k][entry]),
    gamma[k] * (mu[k][entry] - t[entry]) / sigma[k] ** 2,
    tag="5.156",
    why="Combine the two, and take one entry.",
)
