r"""In a linear dynamical system, the first scaling factor $c_1$ normalises the product (13.93) of the prior
of $\mathbf{z}_1$ and the density of the first observation. Integrate $\mathbf{z}_1$ out to get (13.96).
"""

from prml_sym.script import E, Exercise, Integral, Normal, cov

ex = Exercise("The first scaling factor of the Kalman filter")
D, M = ex.sizes("D M")
z, mu = ex.vectors(r"z_1 \mu_0", M)
x = ex.vectors("x_1", D)
C = ex.matrices("C", D, M)
V = ex.matrices("V_0", M, definite=True)
Sigma = ex.matrices(r"\Sigma", D, definite=True)

prior, emission = Normal(z, mu, V), Normal(x, C @ z, Sigma)
with ex.suppose():
    ex.random(prior, emission, why="The prior and the emission density form a linear-Gaussian model.")
    ex.step(E(x), C @ E(z), why="The noise has zero mean.")
    ex.step(E(x), C @ mu)
    ex.step(cov(x), C @ cov(z) @ C.T + Sigma, why="It is independent of the state, so the covariances add.")
    ex.step(cov(x), C @ V @ C.T + Sigma)
c = ex.define(
    "c_1", Integral(prior * emission, z), why=r"Integrate (13.93), where $\widehat\alpha$ has mass one."
)
ex.step(
    c,
    Normal(x, C @ mu, C @ V @ C.T + Sigma),
    tag="13.96",
    why="As in (2.115), the integral is the Gaussian with these moments.",
)
