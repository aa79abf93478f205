r"""Write down the expected complete-data log likelihood of factor analysis, and derive the M step (12.69) and
(12.70). The mean $\boldsymbol\mu$ is already at the sample mean.
"""

from prml_sym.script import E, Eq, Exercise, Normal, Sum, diag, diff, eye, inv, log, pi, rows, trace

ex = Exercise("The M step of factor analysis")
N, D, M = ex.sizes("N D M")
n, i = ex.indices("n", N), ex.indices("i", D)
d, z = ex.vectors("d_n", D), ex.vectors("z_n", M)
W = ex.matrices("W", D, M)
psi = ex.scalars(r"\psi_i", positive=True)

Psi = ex.define(r"\Psi", diag(rows(psi[i], i)), why="The noise has a diagonal covariance.")
ex.random(z, why="The latent variables follow the posterior of the E step, which is held fixed.")
Q = ex.define(
    "Q",
    Sum(E(log(Normal(d[n], W @ z[n], Psi)) + log(Normal(z[n], 0, eye(M)))), n),
    why=r"With $\mathbf{d}_n = \mathbf{x}_n - \bar{\mathbf{x}}$, the expected log likelihood is",
)
S = ex.define("S", Sum(d[n] @ d[n].T, n) / N, why="It depends on three averages.")
B = ex.define("B", Sum(d[n] @ E(z[n]).T, n) / N)
C = ex.define("C", Sum(E(z[n] @ z[n].T), n) / N)
misfit = S - W @ B.T - B @ W.T + W @ C @ W.T
ex.step(
    Q,
    -N / 2 * ((D + M) * log(2 * pi) + trace(C) + Sum(log(psi[i]) + misfit[i, i] / psi[i], i)),
    why="Expand the squares, and take their expectations.",
)
loadings = ex.step(diff(Q, W), N * inv(Psi) @ (B - W @ C), why=r"Differentiate by $\mathbf{W}$,")
noise = ex.step(
    diff(Q, psi[i]), N / 2 * (misfit[i, i] / psi[i] ** 2 - 1 / psi[i]), why="and by one of the variances."
)
ex.solve(Eq(loadings.right, 0), W, B @ inv(C), tag="12.69", why="Set the first to zero.")
ex.step(misfit, S - W @ B.T, why="With these loadings, two terms cancel.")
ex.solve(Eq(noise.right, 0), psi[i], (S - W @ B.T)[i, i], tag="12.70", why="Set the second to zero.")
