r"""Give a Gaussian process the kernel of a linear model with a Gaussian prior. Show that its predictive mean
(6.66) and variance (6.67) are those of Bayesian linear regression, (3.58) and (3.59).
"""

from prml_sym.derivations.setups.linear_model import basis_functions, design_matrix
from prml_sym.script import Exercise, eye, inv, rows

ex = Exercise("A Gaussian process with finitely many features")
N, M, n, u, x, phi = basis_functions(ex)
v, t = ex.vectors("x'", u.shape[0]), ex.vectors("t", N)
alpha, beta = ex.scalars(r"\alpha \beta", positive=True)

Phi = design_matrix(ex, phi(x[n]), n)
kernel = ex.define("k", phi(u).T @ phi(v) / alpha, of=[u, v], tag="6.54", why="The kernel is")
C = ex.define(
    "C_N", Phi @ Phi.T / alpha + eye(N) / beta, tag="6.62", why="So the blocks of the covariance are"
)
k = ex.define("k", rows(kernel(x[n], u), n))
c = ex.define("c", kernel(u, u) + 1 / beta)
ex.step(k, Phi @ phi(u) / alpha)
S = ex.define("S_N", inv(alpha * eye(M) + beta * Phi.T @ Phi), tag="3.54", why="The weights' posterior has")
mean = ex.define("m_N", beta * S @ Phi.T @ t, tag="3.53")
ex.step(
    Phi.T @ inv(C) / alpha, beta * S @ Phi.T, why=r"Push $\boldsymbol\Phi^T$ through the inverse, by (C.6)."
)
ex.step(k.T @ inv(C) @ t, mean.T @ phi(u), tag="3.58", why="So the means agree.")
ex.step(eye(M) / alpha - Phi.T @ inv(C) @ Phi / alpha**2, S, why="Woodbury's identity (C.7) gives")
ex.step(c - k.T @ inv(C) @ k, 1 / beta + phi(u).T @ S @ phi(u), tag="3.59", why="So the variances agree too.")
