r"""In variational logistic regression, let the points arrive one at a time, each to be used once. Show that
the bound (10.151) keeps the posterior Gaussian, starting from the prior, and find the updates of its moments
and of the new point's variational parameter.
"""

from prml_sym.derivations.setups.variational import local_terms, sigmoid_bound, solve_for_xi
from prml_sym.script import E, Exercise, Normal, Rational, definite, diff, inv, log, up_to_constant

ex = Exercise("Sequential variational logistic regression")
M = ex.sizes("M")
w, phi, m0 = ex.vectors(r"w \phi_n m_{n-1}", M)
S0 = ex.matrices("S_{n-1}", M, definite=True)
t, xi = ex.scalars("t_n", within={0, 1}), ex.scalars(r"\xi_n", positive=True)
a, sigma, curvature, h = sigmoid_bound(ex)

product = ex.define(
    "F",
    Normal(w, m0, S0) * h(w.T @ phi, t, xi),
    why="Let the posterior so far be Gaussian, as the prior is. Multiply it by the bound for point $n$.",
)
precision = inv(S0) + 2 * curvature(xi) * phi @ phi.T
shift = inv(S0) @ m0 + (t - Rational(1, 2)) * phi
ex.show(
    up_to_constant(log(product), -w.T @ precision @ w / 2 + w.T @ shift, w),
    why="Its logarithm is quadratic in the weights.",
)
ex.show(definite(precision), why=r"Since $\lambda$ is positive, the quadratic opens downwards.")
with ex.suppose():
    S = ex.define("S_n", inv(precision), why="Complete the square, with")
    m = ex.define("m_n", S @ shift)
    ex.show(up_to_constant(log(product), log(Normal(w, m, S)), w), why="So the new posterior is Gaussian.")

mean, covariance = ex.vectors("m", M), ex.matrices("S", M, definite=True)
ex.random(Normal(w, mean, covariance), why=r"To re-estimate $\xi_n$, hold that posterior fixed, and call it")
Q = ex.define("Q", E(log(h(w.T @ phi, t, xi))), why="Then maximise")
moment = phi.T @ (covariance + mean @ mean.T) @ phi
ex.step(
    diff(Q, xi),
    diff(curvature(xi), xi) * (xi**2 - moment) + local_terms(sigma, curvature, xi),
    why="Its derivative is",
)
solve_for_xi(ex, sigma, curvature, a, xi, moment)
