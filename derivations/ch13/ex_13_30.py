r"""From the posterior (13.65) of two successive states, derive its form (13.103) in a linear dynamical
system.
"""

from prml_sym.derivations.setups.latent_gaussian import two_states
from prml_sym.script import Eq, Exercise

ex = Exercise("Two successive states of a linear dynamical system")
z, later, mu, V, A, P, filtered, transition, emission, smoothed = two_states(ex, "n-1", "n")
c = ex.scalars("c_n", positive=True)
alpha, beta = ex.scalars(r"\widehat{\alpha} \widehat{\beta}", of=[later], positive=True)

xi = ex.define(
    r"\xi",
    filtered * emission * transition * beta(later) / c,
    why="Put the forward message (13.84), the emission (13.76) and the transition (13.75) into (13.65).",
)
ex.solve(
    Eq(alpha(later) * beta(later), smoothed),
    beta(later),
    smoothed / alpha(later),
    why="By (13.98), the two messages multiply to the smoothed posterior.",
)
ex.step(
    xi,
    filtered * transition * emission * smoothed / (c * alpha(later)),
    tag="13.103",
    why="Put this in for the backward message.",
)
