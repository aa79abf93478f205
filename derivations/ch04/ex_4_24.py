r"""The weights of a logistic regression model have a Gaussian posterior. Show that the predictive
probability is a one-dimensional integral of the sigmoid against a Gaussian, and find its mean and variance.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Exercise, Integral, Normal, exp, sqrt

ex = Exercise("The predictive distribution of Bayesian logistic regression")
M = ex.sizes("M")
w, mode, phi = ex.vectors(r"w w_{\mathrm{MAP}} \phi", M)
S = ex.matrices("S_N", M, definite=True)
a, s = ex.scalars("a s")
sigma = logistic(ex, a)

q = ex.define("q", Normal(w, mode, S), of=[w], tag="4.144", why="The posterior is")
mean = ex.define(
    r"\mu_a", Integral(w.T @ phi * q(w), w), why="Name the activation's mean and standard deviation."
)
spread = ex.define(r"\sigma_a", sqrt(Integral((w.T @ phi - mean) ** 2 * q(w), w)))
ex.step(mean, mode.T @ phi, tag="4.149", why="They follow from the moments of the posterior.")
ex.step(spread**2, phi.T @ S @ phi, tag="4.150")
gaussian = Normal(a, mode.T @ phi, phi.T @ S @ phi)
ex.step(
    Integral(exp(s * w.T @ phi) * q(w), w),
    Integral(exp(s * a) * gaussian, a),
    why="Completing the square shows that the activation has the moment generating function of a Gaussian.",
)
ex.step(
    Integral(sigma(w.T @ phi) * q(w), w),
    Integral(sigma(a) * gaussian, a),
    tag="4.151",
    why="That function fixes a distribution, so the sigmoid can be averaged over this Gaussian.",
)
