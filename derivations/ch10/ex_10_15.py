r"""In the variational Gaussian mixture, $q(\boldsymbol\pi)$ is a Dirichlet distribution with the parameters
$\alpha_k = \alpha_0 + N_k$. Find the expected mixing coefficients. The result is (10.69) with its numerator
corrected to $\alpha_0 + N_k$.
"""

from prml_sym.derivations.setups.mixtures import responsibilities
from prml_sym.script import Dir, E, Exercise, Sum, rows

ex = Exercise("The expected mixing coefficients")
N, K = ex.sizes("N K")
n, k = ex.indices("n", N), ex.indices("k", K)
alpha0 = ex.scalars(r"\alpha_0", positive=True)
mixing = ex.vectors(r"\pi", K)
r, count = responsibilities(ex, n, k, name="r")

alpha = ex.define(r"\alpha", rows(alpha0 + count[k], k), tag="10.58")
ex.random(Dir(mixing, alpha), why="The factor of the mixing coefficients is (10.57).")
ex.step(E(mixing[k]), alpha[k] / Sum(alpha[k], k), why="This is the mean (B.17) of a Dirichlet distribution.")
ex.step(Sum(count[k], k), N, why="The responsibilities of each point add up to one.")
ex.step(Sum(alpha[k], k), K * alpha0 + N, why="That gives the denominator.")
ex.step(E(mixing[k]), (alpha0 + count[k]) / (K * alpha0 + N), tag="10.69")
