r"""The targets are vectors, with Gaussian noise of covariance $\boldsymbol\Sigma$ about
$\mathbf{W}^T \boldsymbol\phi(\mathbf{x})$. Show that each column of the maximum likelihood $\mathbf{W}$ is
the least-squares solution (3.15), whatever $\boldsymbol\Sigma$ is, and find the maximum likelihood
$\boldsymbol\Sigma$.
"""

from prml_sym.derivations.setups.linear_model import basis_functions, design_matrix
from prml_sym.script import Exercise, Normal, Sum, det, diff, inv, log, pi, rows, stationary

ex = Exercise("Several outputs with correlated noise")
N, M, n, _, x, phi = basis_functions(ex)
K = ex.sizes("K")
t, W = ex.vectors("t_n", K), ex.matrices("W", M, K)
Sigma = ex.matrices(r"\Sigma", K, definite=True)

Phi = design_matrix(ex, phi(x[n]), n)
T = ex.define("T", rows(t[n].T, n))
L = ex.define(
    "L",
    Sum(log(Normal(t[n], W.T @ phi(x[n]), Sigma)), n),
    why="By (3.107) and (3.108), the log likelihood is",
)
residual = t[n] - W.T @ phi(x[n])
ex.step(
    L, -N * K / 2 * log(2 * pi) - N / 2 * log(det(Sigma)) - Sum(residual.T @ inv(Sigma) @ residual, n) / 2
)
ex.step(diff(L, W), Sum(phi(x[n]) @ residual.T, n) @ inv(Sigma), why=r"Differentiate by $\mathbf{W}$.")
ex.step(diff(L, W), (Phi.T @ T - Phi.T @ Phi @ W) @ inv(Sigma))
scatter = Sum(residual @ residual.T, n)
ex.step(
    diff(L, Sigma),
    -N / 2 * inv(Sigma) + inv(Sigma) @ scatter @ inv(Sigma) / 2,
    why=r"Differentiate by $\boldsymbol\Sigma$.",
)
with ex.suppose():
    ex.solve(
        stationary(L, W),
        W,
        inv(Phi.T @ Phi) @ Phi.T @ T,
        why=r"Set the first derivative to zero: $\boldsymbol\Sigma$ cancels.",
    )
ex.solve(
    stationary(L, Sigma),
    Sigma,
    scatter / N,
    tag="3.109",
    why=r"Set the second to zero. This holds for any $\mathbf{W}$, and so for the best.",
)
