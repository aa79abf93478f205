r"""From the backward recursion (13.99) of a linear dynamical system, derive the smoothing equations (13.100)
and (13.101) for the posterior
$\gamma(\mathbf{z}_n) = \widehat\alpha(\mathbf{z}_n) \widehat\beta(\mathbf{z}_n)$.
"""

from prml_sym.derivations.setups.latent_gaussian import reverse_transition, two_states
from prml_sym.script import Exercise, Integral, Normal

ex = Exercise("The Rauch-Tung-Striebel smoother")
z, later, mu, V, A, P, filtered, transition, emission, smoothed = two_states(ex, "n", "n+1")
c = ex.scalars("c_{n+1}", positive=True)

alpha = ex.define(
    r"\widehat{\alpha}_{n+1}",
    emission * Normal(later, A @ mu, P) / c,
    why="By (13.86) and (13.87), the next forward message is",
)
beta = ex.define(r"\widehat{\beta}_{n+1}", smoothed / alpha, why="By (13.98), the next backward message is")
J, W, backward = reverse_transition(ex, filtered, transition, A, P, "n")
integrand = ex.step(
    filtered * beta * emission * transition / c,
    backward * smoothed,
    why=r"Multiply the integrand of (13.99) by $\widehat\alpha(\mathbf{z}_n) / c_{n+1}$. The emission and "
    "the prediction cancel.",
)
spread = W + J @ smoothed.parameters[1] @ J.T
ex.step(
    Integral(integrand.right, later),
    Normal(z, mu + J @ (smoothed.parameters[0] - A @ mu), spread),
    tag="13.100",
    why=r"Its integral is $\gamma(\mathbf{z}_n)$, whose mean is $\widehat{\boldsymbol\mu}_n$. By (2.115),",
)
ex.step(
    spread,
    V + J @ (smoothed.parameters[1] - P) @ J.T,
    tag="13.101",
    why=r"Woodbury's identity (C.7) turns its covariance $\widehat{\mathbf{V}}_n$ into",
)
