r"""In EM for a linear dynamical system, maximise over the parameters $\mathbf{A}$ and $\boldsymbol\Gamma$ of
the transition density. Derive the M step (13.113) and (13.114).
"""

from prml_sym.derivations.setups.mixtures import solve_for_covariance
from prml_sym.script import E, Exercise, Normal, Sum, diff, inv, log, stationary

ex = Exercise("The M step for the transition density")
N, M = ex.sizes("N M")
n = ex.indices("n", N, start=2)
z = ex.vectors("z_n", M)
A, noise = ex.matrices("A", M), ex.matrices(r"\Gamma", M, definite=True)
now, last = z[n], z[n - 1]

ex.assume(N >= 2, why="The sequence has at least one transition.")
ex.random(z, why="The states follow the posterior of the E step, which is held fixed.")
Q = ex.define("Q", Sum(E(log(Normal(now, A @ last, noise))), n), why="The terms of (13.109) that matter are")
cross, second = Sum(E(now @ last.T), n), Sum(E(last @ last.T), n)
ex.step(diff(Q, A), inv(noise) @ (cross - A @ second), why=r"Differentiate by $\mathbf{A}$.")
with ex.suppose():
    ex.solve(stationary(Q, A), A, cross @ inv(second), tag="13.113")

scatter = Sum(E((now - A @ last) @ (now - A @ last).T), n)
solve_for_covariance(ex, Q, noise, scatter, N - 1)
moments = E(now @ now.T) - A @ E(last @ now.T) - E(now @ last.T) @ A.T + A @ E(last @ last.T) @ A.T
ex.step(
    scatter / (N - 1),
    Sum(moments, n) / (N - 1),
    tag="13.114",
    why=r"Expand it in the moments of the E step, and use it with the new $\mathbf{A}$.",
)
