r"""Observations $x_1, x_2, \dots$ of a Gaussian with the variance $\sigma^2$ and an unknown mean form a
linear dynamical system, whose state is that mean and has the prior $\mathcal{N}(\mu_0, \sigma_0^2)$. Show
that the Kalman filter gives the posterior (2.141) and (2.142). The state is constant, so $C = 1$, $A = 1$ and
$\Gamma = 0$. The book prints $A = 0$, which would forget all earlier data.
"""

from prml_sym.script import Eq, Exercise, Sum, Term

ex = Exercise("The Kalman filter for a constant mean")
N = ex.sizes("N")
n = ex.indices("n", N)
x, start, mu = ex.scalars(r"x_n \mu_0 \mu_N")
V, sigma, prior = ex.scalars(r"V_N \sigma \sigma_0", positive=True)


def posterior_mean(count: Term | int, total: Term | int) -> Term:
    return (sigma**2 * start + prior**2 * total) / (count * prior**2 + sigma**2)


first = ex.define("K_1", prior**2 / (prior**2 + sigma**2), why="The first gain (13.97) is")
ex.step(
    start + first * (x[1] - start),
    posterior_mean(1, x[1]),
    why="By (13.94) and (13.95), the first mean and precision are",
)
ex.step(1 / ((1 - first) * prior**2), 1 / prior**2 + 1 / sigma**2)
with ex.suppose(
    Eq(mu, posterior_mean(N, Sum(x[n], n))),
    Eq(1 / V, 1 / prior**2 + N / sigma**2),
    why=r"That is the case $N = 1$ of (2.141) and (2.142), in which the sum is $N \mu_{\mathrm{ML}}$. "
    "Suppose that they hold at some $N$.",
):
    K = ex.define("K_{N+1}", V / (V + sigma**2), why="Here $P_N = V_N$, so the filter (13.89) to (13.92) is")
    new_mean = ex.define(r"\mu_{N+1}", mu + K * (x[N + 1] - mu))
    new_spread = ex.define("V_{N+1}", (1 - K) * V)
    ex.step(1 / new_spread, 1 / V + 1 / sigma**2, why="Each observation adds to the precision.")
    ex.step(1 / new_spread, 1 / prior**2 + (N + 1) / sigma**2, tag="2.142")
    gain = ex.step(K, prior**2 / ((N + 1) * prior**2 + sigma**2), why="The gain is")
    ex.step(
        new_mean,
        posterior_mean(N + 1, Sum(x[n], (n, 1, N + 1))),
        tag="2.141",
        why="So both hold at $N + 1$, and thus at every $N$.",
        using=[gain],
    )
