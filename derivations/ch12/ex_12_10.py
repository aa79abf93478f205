r"""Use the second derivatives of the log likelihood (12.43) of probabilistic PCA to show that the sample mean
is its only maximum in $\boldsymbol\mu$.
"""

from prml_sym.derivations.setups.latent_gaussian import latent_likelihood, only_maximum
from prml_sym.script import Exercise

ex = Exercise("The sample mean is the only maximum")
N, n, x, mu, C, L = latent_likelihood(ex)
only_maximum(ex, L, C, x, mu, n, N)
