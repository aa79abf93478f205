r"""In the Kalman filter, the last state has the posterior
$\mathcal{N}(\boldsymbol\mu_{n-1}, \mathbf{V}_{n-1})$. Push it through the transition density, and derive the
prediction (13.87).
"""

from prml_sym.script import E, Exercise, Integral, Normal, cov

ex = Exercise("The prediction step of the Kalman filter")
M = ex.sizes("M")
z, last, mu = ex.vectors(r"z_n z_{n-1} \mu_{n-1}", M)
A = ex.matrices("A", M)
V, noise = ex.matrices(r"V_{n-1} \Gamma", M, definite=True)

posterior, transition = Normal(last, mu, V), Normal(z, A @ last, noise)
P = ex.define("P_{n-1}", A @ V @ A.T + noise, tag="13.88")
with ex.suppose():
    ex.random(posterior, transition, why="The two densities form a linear-Gaussian model.")
    ex.step(E(z), A @ mu, why="The noise has zero mean.")
    ex.step(
        cov(z), A @ cov(last) @ A.T + noise, why="It is independent of the last state, so covariances add."
    )
    ex.step(cov(z), P)
ex.step(
    Integral(transition * posterior, last),
    Normal(z, A @ mu, P),
    tag="13.87",
    why="As in (2.115), the integral is the Gaussian with these moments.",
)
