r"""Differentiate the error of a mixture density network by an output activation that sets the mixing
coefficients.
"""

from prml_sym.derivations.setups.activations import softmax
from prml_sym.derivations.setups.networks import mixture_density_error
from prml_sym.script import Exercise, Sum, delta, diff

ex = Exercise("Mixture density networks: the mixing coefficients")
K, L = ex.sizes("K L")
k, j = ex.indices("k j", K)
t, mu = ex.vectors(r"t \mu_k", L)
a, sigma = ex.scalars(r"a_k^{\pi}"), ex.scalars(r"\sigma_k", positive=True)
mixing = ex.define(r"\pi_k", softmax(a[k], k, j), tag="5.150", why="The mixing coefficients are a softmax.")
density, gamma, error = mixture_density_error(ex, t, mixing, mu, sigma, k, j)

ex.step(
    diff(error, a[k]),
    -Sum(gamma[j] / mixing[j] * diff(mixing[j], a[k]), j),
    why="The error depends on the activation through every coefficient.",
)
ex.step(diff(mixing[j], a[k]), mixing[j] * (delta(j, k) - mixing[k]), why="By (4.106), each has the slope")
ex.step(Sum(gamma[j], j), 1, why="The responsibilities sum to one.")
ex.step(diff(error, a[k]), mixing[k] - gamma[k], tag="5.155", why="So the sum over $j$ can be done.")
