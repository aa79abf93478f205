r"""Differentiate the lower bound (10.164) of variational logistic regression by $\xi_n$, on which the
posterior's moments depend too. Show that the derivative vanishes at the same update (10.163) as EM gives. The
bound is even in $\xi_n$, so we take $\xi_n > 0$.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.derivations.setups.variational import local_terms, solve_for_xi
from prml_sym.script import Exercise, Rational, Sum, det, diff, inv, log

ex = Exercise("Maximising the logistic bound directly")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
a, xi = ex.scalars(r"\xi \xi_n", positive=True)
t = ex.scalars("t_n")
phi, m0 = ex.vectors(r"\phi_n m_0", M)
S0 = ex.matrices("S_0", M, definite=True)
curvature = ex.scalars(r"\lambda", of=[a], positive=True)
sigma = logistic(ex, a)

precision = inv(S0) + 2 * Sum(curvature(xi[n]) * phi[n] @ phi[n].T, n)
S = ex.define("S_N", inv(precision), tag="10.158", why="The posterior has the moments")
m = ex.define("m_N", S @ (inv(S0) @ m0 + Sum((t[n] - Rational(1, 2)) * phi[n], n)), tag="10.157")
local = Sum(log(sigma(xi[n])) - xi[n] / 2 + curvature(xi[n]) * xi[n] ** 2, n)
L = ex.define(
    r"\mathcal{L}",
    log(det(S) / det(S0)) / 2 + m.T @ precision @ m / 2 - m0.T @ inv(S0) @ m0 / 2 + local,
    tag="10.164",
)
slope = diff(curvature(xi[n]), xi[n])
ex.step(diff(precision, xi[n]), 2 * slope * phi[n] @ phi[n].T, why=r"One term of the precision has $\xi_n$.")
first = ex.step(diff(log(det(S)), xi[n]), -2 * slope * phi[n].T @ S @ phi[n], why="By (C.22),")
second = ex.step(diff(m.T @ precision @ m, xi[n]), -2 * slope * (phi[n].T @ m) ** 2, why="and by (C.21),")
moment = phi[n].T @ (S + m @ m.T) @ phi[n]
rest = local_terms(sigma, curvature, xi[n])
third = ex.step(diff(local, xi[n]), slope * xi[n] ** 2 + rest, why="One term of the last sum has it too.")
ex.step(diff(L, xi[n]), slope * (xi[n] ** 2 - moment) + rest, why="Add these.", using=[first, second, third])

solve_for_xi(ex, sigma, curvature, a, xi[n], moment)
