r"""In variational logistic regression, maximise the expected complete-data bound (10.161) over a variational
parameter $\xi_n$, and derive its update (10.163). The bound is even in $\xi_n$, so we take $\xi_n > 0$.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import E, Exercise, Normal, Rational, Sum, diff, exp, log, stationary

ex = Exercise("Re-estimating the variational parameters")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
a, xi = ex.scalars(r"\xi \xi_n", positive=True)
phi, w, m = ex.vectors(r"\phi_n w m_N", M)
S = ex.matrices("S_N", M, definite=True)
sigma = logistic(ex, a)

curvature = ex.define(r"\lambda", (sigma(a) - Rational(1, 2)) / (2 * a), of=[a], tag="10.150")
ex.step(
    diff(curvature(a), a),
    (1 + 2 * a * exp(a) - exp(2 * a)) / (4 * a**2 * (1 + exp(a)) ** 2),
    why=r"We shall need the derivative of $\lambda$.",
)
ex.show(1 + 2 * a * exp(a) - exp(2 * a) < 0, why=r"It is never zero, because $\sinh \xi > \xi$.")

ex.random(Normal(w, m, S), why="The variational posterior is (10.156).")
moment = phi[n].T @ E(w @ w.T) @ phi[n]
Q = ex.define(
    "Q", Sum(log(sigma(xi[n])) - xi[n] / 2 - curvature(xi[n]) * (moment - xi[n] ** 2), n), tag="10.161"
)
ex.step(
    diff(log(sigma(a)) - a / 2, a) + 2 * a * curvature(a),
    0,
    why=r"The terms that leave $\lambda$ undifferentiated cancel.",
)
ex.step(diff(Q, xi[n]), diff(curvature(xi[n]), xi[n]) * (xi[n] ** 2 - moment), why="That leaves")
ex.step(E(w @ w.T), S + m @ m.T, why="The second moment of the weights is")
with ex.suppose(fix=[n]):
    ex.show(diff(curvature(xi[n]), xi[n]) < 0, why="The first factor of the derivative is never zero.")
    ex.solve(stationary(Q, xi[n]), xi[n] ** 2, phi[n].T @ (S + m @ m.T) @ phi[n], tag="10.163")
