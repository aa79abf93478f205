r"""The state of a linear dynamical system is constant, so $\mathbf{A} = \mathbf{I}$ and
$\boldsymbol\Gamma = \mathbf{0}$, and it is observed with $\mathbf{C} = \mathbf{I}$. Let the prior's
covariance grow without bound. Show by induction that the posterior mean is the average of the observations.
"""

from prml_sym.script import Eq, Exercise, Limit, Sum, eye, inv

ex = Exercise("The Kalman filter as a running average")
M, N = ex.sizes("M N")
n = ex.indices("n", N)
x, start, mu = ex.vectors(r"x_n \mu_0 \mu_N", M)
U, V, Sigma = ex.matrices(r"U V_N \Sigma", M, definite=True)
e = ex.scalars(r"\epsilon")

with ex.suppose(e > 0, why=r"Let $\mathbf{V}_0 = \mathbf{U} / \epsilon$, with"):
    first = U / e @ inv(U / e + Sigma)
    gain = ex.step(first, U @ inv(U + e * Sigma), why="The first gain (13.97) is").right
    ex.step((eye(M) - first) @ U / e, gain @ Sigma, why="The first covariance (13.95) is")
ex.step(
    Limit(start + gain @ (x[1] - start), e, 0),
    x[1],
    why=r"As the prior broadens, the first mean (13.94) and covariance tend to",
)
ex.step(Limit(gain @ Sigma, e, 0), Sigma)

with ex.suppose(
    Eq(mu, Sum(x[n], n) / N),
    Eq(V, Sigma / N),
    why="That is the case $N = 1$ of the following. Suppose that it holds at some $N$.",
):
    K = ex.define("K_{N+1}", V @ inv(V + Sigma), why="The filter (13.89) to (13.92) is")
    new_mean = ex.define(r"\mu_{N+1}", mu + K @ (x[N + 1] - mu))
    new_spread = ex.define("V_{N+1}", (eye(M) - K) @ V)
    share = ex.step(K, eye(M) / (N + 1), why="The gain is a multiple of the identity.")
    ex.step(new_spread, Sigma / (N + 1), why="So it holds at $N + 1$, and thus at every $N$.", using=[share])
    ex.step(new_mean, Sum(x[n], (n, 1, N + 1)) / (N + 1), using=[share])
