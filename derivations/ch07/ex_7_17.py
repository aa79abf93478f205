r"""Use Woodbury's identity to write $Q_i$ and $S_i$, of (7.102) and (7.103), with the posterior covariance
$\boldsymbol\Sigma$ in place of $\mathbf{C}^{-1}$.
"""

from prml_sym.derivations.setups.linear_model import (
    matrix_model,
    relevance_machine,
)
from prml_sym.script import Exercise, eye, inv

ex = Exercise("Quality and sparsity from the posterior")
N, M, Phi, t, _ = matrix_model(ex)

beta, i, alpha, A, m, Sigma, C = relevance_machine(ex, Phi, t)
phi = ex.vectors(r"\varphi_i", N)
Q = ex.define("Q_i", phi[i].T @ inv(C) @ t, tag="7.102", why="For each candidate basis vector we need")
S = ex.define("S_i", phi[i].T @ inv(C) @ phi[i], tag="7.103")
ex.step(
    inv(C),
    beta * eye(N) - beta**2 * Phi @ inv(A + beta * Phi.T @ Phi) @ Phi.T,
    why="Apply Woodbury's identity (C.7).",
)
ex.step(
    inv(C),
    beta * eye(N) - beta**2 * Phi @ Sigma @ Phi.T,
    why="The inner inverse is the posterior covariance.",
)
ex.step(
    Q[i],
    beta * phi[i].T @ t - beta**2 * phi[i].T @ Phi @ Sigma @ Phi.T @ t,
    tag="7.106",
    why="Multiply by the vectors on each side.",
)
ex.step(S[i], beta * phi[i].T @ phi[i] - beta**2 * phi[i].T @ Phi @ Sigma @ Phi.T @ phi[i], tag="7.107")
