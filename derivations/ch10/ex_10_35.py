r"""In variational logistic regression, integrate the prior times the bounds on the likelihood, as in
(10.159), and derive the closed form (10.164) of the lower bound, with its signs corrected.
"""

from prml_sym.derivations.setups.variational import sigmoid_bound
from prml_sym.script import Exercise, Integral, Normal, Product, Rational, Sum, det, exp, inv, log, pi, sqrt

ex = Exercise("The lower bound of variational logistic regression")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
xi, t = ex.scalars(r"\xi_n", positive=True), ex.scalars("t_n")
w, phi, m0 = ex.vectors(r"w \phi_n m_0", M)
S0 = ex.matrices("S_0", M, definite=True)
_, sigma, curvature, h = sigmoid_bound(ex)

integrand = Normal(w, m0, S0) * Product(h(w.T @ phi[n], t[n], xi[n]), n)
L = ex.define(r"\mathcal{L}", log(Integral(integrand, w)), tag="10.159")
precision = inv(S0) + 2 * Sum(curvature(xi[n]) * phi[n] @ phi[n].T, n)
S = ex.define("S_N", inv(precision), tag="10.158", why="The exponent is quadratic in the weights. Name")
m = ex.define("m_N", S @ (inv(S0) @ m0 + Sum((t[n] - Rational(1, 2)) * phi[n], n)), tag="10.157")
local = Sum(log(sigma(xi[n])) - xi[n] / 2 + curvature(xi[n]) * xi[n] ** 2, n)
rest = m.T @ inv(S) @ m / 2 - m0.T @ inv(S0) @ m0 / 2 + local
square = -(w - m).T @ inv(S) @ (w - m) / 2
ex.step(
    log(integrand), square + rest - M / 2 * log(2 * pi) - log(det(S0)) / 2, why="and complete the square."
)
ex.step(
    Integral(exp(square), w),
    (2 * pi) ** (M / 2) * sqrt(det(S)),
    why="Only the first term holds the weights, and its integral is Gaussian.",
)
ex.step(L, log(det(S) / det(S0)) / 2 + rest, tag="10.164")
