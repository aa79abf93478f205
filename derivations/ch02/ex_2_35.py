r"""Find the second moments of independent draws from a Gaussian in $D$ dimensions. Deduce that the maximum
likelihood covariance is too small by a factor $(N - 1)/N$.
"""

from prml_sym.script import E, Exercise, Integral, Normal, Sum, delta

ex = Exercise("The bias of the sample covariance")
N, D = ex.sizes("N D")
n, m = ex.indices("n m", N)
x, z, mu = ex.vectors(r"x_n z \mu", D)
Sigma = ex.matrices(r"\Sigma", D, definite=True)
ex.random(Normal(x[n], mu, Sigma))

ex.step(
    E(x[n] @ x[n].T),
    Integral(Normal(z, 0, Sigma) * (z + mu) @ (z + mu).T, z),
    why="For one draw, shift the variable by the mean.",
)
ex.step(E(x[n] @ x[n].T), mu @ mu.T + Sigma, tag="2.62", why="The terms that are odd in the variable vanish.")
ex.step(
    E(x[n] @ x[m].T),
    mu @ mu.T + delta(n, m) * Sigma,
    tag="2.291",
    why="For two different draws, the expectation factorises.",
)
mean = ex.define(r"\mu_{\mathrm{ML}}", 1 / N * Sum(x[n], n), tag="2.121")
spread = ex.define(r"\Sigma_{\mathrm{ML}}", 1 / N * Sum((x[n] - mean) @ (x[n] - mean).T, n), tag="2.122")
ex.step(spread, 1 / N * Sum(x[n] @ x[n].T, n) - mean @ mean.T, why="Multiply out.")
ex.step(E(mean @ mean.T), mu @ mu.T + Sigma / N, why="Average (2.291) over both indices.")
ex.step(E(spread), (N - 1) / N * Sigma, tag="2.124", why="Subtract this from (2.62).")
