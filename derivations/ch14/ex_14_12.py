r"""Extend the mixture of linear regression models to a vector of $D$ targets, and derive its EM algorithm."""

from prml_sym.derivations.setups.mixtures import responsibilities, solve_for_mixing
from prml_sym.script import Eq, Exercise, Normal, Sum, diag, diff, eye, inv, log, norm, pi, rows

ex = Exercise("A mixture of regressions with several targets")
N, K, M, D = ex.sizes("N K M D")
n, (k, j) = ex.indices("n", N), ex.indices("k j", K)
phi, t = ex.vectors(r"\phi_n", M), ex.vectors("t_n", D)
W = ex.matrices("W_k", M, D)
mixing, beta = ex.scalars(r"\pi_k \beta", positive=True)

joint = ex.define(
    "p_{nk}",
    mixing[k] * Normal(t[n], W[k].T @ phi[n], eye(D) / beta),
    why="This is the probability that component $k$ is picked and gives the target of point $n$.",
)
posterior = joint[n, k] / Sum(joint[n, j], j)
ex.step(Sum(posterior, k), 1, why="The E step normalises it over the components, as in (14.37).")
gamma, count = responsibilities(ex, n, k)
Q = ex.define("Q", Sum(gamma[n, k] * log(joint[n, k]), n, k), why="The M step maximises")
residual = t[n] - W[k].T @ phi[n]
squares = Sum(gamma[n, k] * norm(residual) ** 2, n, k)
ex.step(
    Q,
    Sum(count[k] * log(mixing[k]), k) + N * D / 2 * log(beta / (2 * pi)) - beta / 2 * squares,
    why="Write the Gaussian out.",
)
solve_for_mixing(ex, Q, mixing, k, count[k], N)

Phi = ex.define(
    r"\Phi",
    rows(phi[n].T, n),
    why="For the weights, stack the features, the targets and the responsibilities.",
)
T = ex.define("T", rows(t[n].T, n))
R = ex.define("R_k", diag(rows(gamma[n, k], n)))
slope = ex.step(diff(Q, W[k]), beta * Sum(gamma[n, k] * phi[n] @ residual.T, n), why="Differentiate.")
normal = ex.step(slope.right, beta * (Phi.T @ R[k] @ T - Phi.T @ R[k] @ Phi @ W[k]))
with ex.suppose(fix=[k]):
    ex.solve(
        Eq(normal.right, 0),
        W[k],
        inv(Phi.T @ R[k] @ Phi) @ Phi.T @ R[k] @ T,
        why="Set this to zero, as for (14.42).",
    )
slope = ex.step(diff(Q, beta), N * D / (2 * beta) - squares / 2, why="Last, differentiate by the precision.")
ex.solve(Eq(slope.right, 0), 1 / beta, squares / (N * D), why="Set this to zero, as for (14.44).")
