r"""In EM for a linear dynamical system, maximise over the parameters $\mathbf{C}$ and $\boldsymbol\Sigma$ of
the emission density. Derive the M step (13.115) and (13.116).
"""

from prml_sym.derivations.setups.mixtures import solve_for_covariance
from prml_sym.script import E, Exercise, Normal, Sum, diff, inv, log, stationary

ex = Exercise("The M step for the emission density")
N, D, M = ex.sizes("N D M")
n = ex.indices("n", N)
x, z = ex.vectors("x_n", D), ex.vectors("z_n", M)
C, Sigma = ex.matrices("C", D, M), ex.matrices(r"\Sigma", D, definite=True)

ex.random(z, why="The states follow the posterior of the E step, which is held fixed.")
Q = ex.define("Q", Sum(E(log(Normal(x[n], C @ z[n], Sigma))), n), why="The terms of (13.109) that matter are")
cross, second = Sum(x[n] @ E(z[n]).T, n), Sum(E(z[n] @ z[n].T), n)
ex.step(diff(Q, C), inv(Sigma) @ (cross - C @ second), why=r"Differentiate by $\mathbf{C}$.")
with ex.suppose():
    ex.solve(stationary(Q, C), C, cross @ inv(second), tag="13.115")

scatter = Sum(E((x[n] - C @ z[n]) @ (x[n] - C @ z[n]).T), n)
solve_for_covariance(ex, Q, Sigma, scatter, N)
ex.step(
    scatter / N,
    Sum(x[n] @ x[n].T - C @ E(z[n]) @ x[n].T - x[n] @ E(z[n]).T @ C.T + C @ E(z[n] @ z[n].T) @ C.T, n) / N,
    tag="13.116",
    why=r"Expand it in the moments of the E step, and use it with the new $\mathbf{C}$.",
)
