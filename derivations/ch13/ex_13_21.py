r"""The Kalman filter has predicted the state by (13.87), and now observes $\mathbf{x}_n$. Derive the new mean
(13.89), the new covariance (13.90) and the scaling factor (13.91), in terms of the gain (13.92).
"""

from prml_sym.derivations.setups.latent_gaussian import kalman_update
from prml_sym.script import Exercise, Integral, Normal

ex = Exercise("The update step of the Kalman filter")
D, M = ex.sizes("D M")
z, last = ex.vectors(r"z_n \mu_{n-1}", M)
x = ex.vectors("x_n", D)
A, C = ex.matrices("A", M), ex.matrices("C", D, M)
P, Sigma = ex.matrices("P_{n-1}", M, definite=True), ex.matrices(r"\Sigma", D, definite=True)

joint = Normal(x, C @ z, Sigma) * Normal(z, A @ last, P)
c = ex.define("c_n", Integral(joint, z), why="The scaling factor normalises the right side of (13.86).")
ex.step(c, Normal(x, C @ A @ last, C @ P @ C.T + Sigma), tag="13.91", why="Integrate, as in (2.115).")
kalman_update(ex, z, x, A @ last, P, C, Sigma, time="n", tags=("13.89", "13.90", "13.92"))
