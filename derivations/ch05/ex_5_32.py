r"""In soft weight sharing, the mixing coefficients are a softmax of free variables $\eta_j$. Differentiate
them, and then the total error, by one of these variables.
"""

from prml_sym.derivations.setups.activations import softmax
from prml_sym.derivations.setups.networks import soft_weight_sharing, weights_and_components
from prml_sym.script import Exercise, Sum, delta, diff

ex = Exercise("Soft weight sharing: the mixing coefficients")
i, j, k, strength = weights_and_components(ex)
eta = ex.scalars(r"\eta_j")
mixing = ex.define(r"\pi_j", softmax(eta[j], j, k), tag="5.146", why="The mixing coefficients are")
w, mu, sigma, gamma, penalty = soft_weight_sharing(ex, i, j, k, mixing)

slope = delta(j, k) * mixing[j] - mixing[j] * mixing[k]
ex.step(diff(mixing[k], eta[j]), slope, tag="5.208", why="Use the quotient rule.")
ex.step(
    diff(penalty, eta[j]),
    -Sum(gamma[k](w[i]) / mixing[k] * slope, i, k),
    why="The penalty depends on the variable through every coefficient.",
)
ex.step(Sum(gamma[k](w[i]), k), 1, why="The responsibilities for a weight sum to one.")
ex.step(
    diff(strength * penalty, eta[j]),
    strength * Sum(mixing[j] - gamma[j](w[i]), i),
    tag="5.147",
    why="So the sum over $k$ can be done. The rest of the error is free of the variable.",
)
