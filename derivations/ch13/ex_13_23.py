r"""Condition the first state of a linear dynamical system on the first observation. Derive its mean (13.94)
and its covariance (13.95), in terms of the gain (13.97).
"""

from prml_sym.derivations.setups.latent_gaussian import kalman_update
from prml_sym.script import Exercise

ex = Exercise("The first step of the Kalman filter")
D, M = ex.sizes("D M")
z, mu = ex.vectors(r"z_1 \mu_0", M)
x = ex.vectors("x_1", D)
C = ex.matrices("C", D, M)
V, Sigma = ex.matrices("V_0", M, definite=True), ex.matrices(r"\Sigma", D, definite=True)

kalman_update(ex, z, x, mu, V, C, Sigma, time="1", tags=("13.94", "13.95", "13.97"))
