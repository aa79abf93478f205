r"""In the factorised posterior of a univariate Gaussian, take the broad priors
$\mu_0 = a_0 = b_0 = \lambda_0 = 0$. Solve (10.26) to (10.30) for the expected precision. With the corrected
$a_N = a_0 + (N + 1)/2$, its inverse (10.33) has the divisor $N$; the first printing has $N - 1$.
"""

from prml_sym.script import E, Eq, Exercise, Normal, Sum

ex = Exercise("The variational estimate of a precision")
N = ex.sizes("N")
n = ex.indices("n", N)
x, mu, mu0, a0, b0, lambda0 = ex.scalars(r"x_n \mu \mu_0 a_0 b_0 \lambda_0")
tau = ex.scalars(r"\bar\tau", positive=True)

mean = ex.define(r"\bar{x}", Sum(x[n], n) / N)
muN = ex.define(r"\mu_N", (lambda0 * mu0 + N * mean) / (lambda0 + N), tag="10.26")
lambdaN = ex.define(
    r"\lambda_N", (lambda0 + N) * tau, tag="10.27", why=r"Write $\bar\tau$ for $\mathbb{E}[\tau]$."
)
ex.assume(Eq(mu0, 0), Eq(a0, 0), Eq(b0, 0), Eq(lambda0, 0), why="The priors are broad.")
ex.random(Normal(mu, muN, 1 / lambdaN), why=r"The factor $q(\mu)$ is Gaussian.")
aN = ex.define("a_N", a0 + (N + 1) / 2, tag="10.29")
bN = ex.define("b_N", b0 + E(Sum((x[n] - mu) ** 2, n) + lambda0 * (mu - mu0) ** 2) / 2, tag="10.30")

ex.step(E(mu), mean, why="These are its first two moments.")
ex.step(E(mu**2), mean**2 + 1 / (N * tau), tag="10.32")
spread = Sum((x[n] - mean) ** 2, n)
ex.step(bN, (spread + 1 / tau) / 2, why="Put them into (10.30).")
ex.assume(Eq(tau, aN / bN), why=r"The mean of the gamma factor $q(\tau)$ closes the loop.")
ex.step((N + 1) / tau, spread + 1 / tau, why="Put in its parameters.")
ex.step(1 / tau, spread / N, tag="10.33", why="Solve for the inverse of the expected precision.")
