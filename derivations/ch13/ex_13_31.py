r"""Put the forward message into the posterior (13.103) of two successive states, and derive their covariance
(13.104). The book prints it for the two states in the other order.
"""

from prml_sym.derivations.setups.latent_gaussian import reverse_transition, two_states
from prml_sym.script import Exercise, Normal, cov

ex = Exercise("The covariance of two successive states")
z, later, mu, V, A, P, filtered, transition, emission, smoothed = two_states(ex, "n-1", "n")
c = ex.scalars("c_n", positive=True)

alpha = ex.define(
    r"\widehat{\alpha}_n",
    emission * Normal(later, A @ mu, P) / c,
    why="By (13.86) and (13.87), the forward message (13.84) is",
)
xi = ex.define(r"\xi", filtered * transition * emission * smoothed / (c * alpha), tag="13.103")
J, W, backward = reverse_transition(ex, filtered, transition, A, P, "n-1")
ex.step(xi, backward * smoothed, why="The emission and the prediction cancel.")
ex.random(smoothed, backward, why="So the two states form a linear-Gaussian model.")
ex.step(cov(z, later), J @ cov(later), why="The earlier is linear in the later, with independent noise.")
ex.step(cov(z, later), J @ smoothed.parameters[1], tag="13.104")
