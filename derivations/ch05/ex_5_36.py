r"""Differentiate the error of a mixture density network by an output activation that sets a component's
width. The result is the corrected form of (5.157), in which the dimension $L$ of the target appears.
"""

from prml_sym.derivations.setups.networks import mixture_density_error
from prml_sym.script import Exercise, diff, exp, log, norm, pi

ex = Exercise("Mixture density networks: the widths")
K, L = ex.sizes("K L")
k, j = ex.indices("k j", K)
t, mu = ex.vectors(r"t \mu_k", L)
a, mixing = ex.scalars(r"a_k^{\sigma}"), ex.scalars(r"\pi_k", positive=True)
sigma = ex.define(r"\sigma_k", exp(a[k]), tag="5.151", why="An exponential keeps each width positive.")
density, gamma, error = mixture_density_error(ex, t, mixing, mu, sigma, k, j)

distance = norm(t - mu[k]) ** 2 / sigma[k] ** 2
ex.step(diff(error, a[k]), -gamma[k] * diff(log(density[k]), a[k]), why="The width occurs in one component.")
ex.step(log(density[k]), -L / 2 * log(2 * pi) - L * a[k] - distance / 2, why="Write out its logarithm,")
ex.step(diff(log(density[k]), a[k]), distance - L, why="and differentiate.")
ex.step(diff(error, a[k]), gamma[k] * (L - distance), tag="5.157", why="Combine the two.")
