r"""The factor $q(\tau)$ of a univariate Gaussian has the parameters (10.29) and (10.30). Show that, as
$N \to \infty$ with the sample mean and variance held fixed, its mean tends to the inverse of that variance,
and its own variance to zero.
"""

from prml_sym.script import E, Eq, Exercise, Gam, Limit, Normal, Rational, Sum, oo, subs, var

ex = Exercise("The variational precision for much data")
N = ex.sizes("N")
n = ex.indices("n", N)
x, mu, mu0, mean = ex.scalars(r"x_n \mu \mu_0 \bar{x}")
tau, lambda0, a0, b0, bN = ex.scalars(r"\tau \lambda_0 a_0 b_0 b_N", positive=True)
spread = ex.scalars(r"\sigma_{\mathrm{ML}}", positive=True) ** 2

aN = ex.define("a_N", a0 + (N + 1) / 2, tag="10.29")
muN = ex.define(r"\mu_N", (lambda0 * mu0 + N * mean) / (lambda0 + N), tag="10.26")
c = ex.define(
    "c_N",
    b0 + N * spread / 2 + lambda0 * N * (mean - mu0) ** 2 / (2 * (lambda0 + N)),
    why="We shall meet the quantity",
)
with ex.suppose():
    ex.random(Gam(tau, aN, bN), why="The gamma factor has these moments.")
    first = ex.step(E(tau), aN / bN)
    second = ex.step(var(tau), aN / bN**2)
    ex.random(Normal(mu, muN, 1 / ((lambda0 + N) * first.right)), why="By (10.27), the other factor is")
    ex.assume(
        Eq(mean, Sum(x[n], n) / N),
        Eq(spread, Sum((x[n] - mean) ** 2, n) / N),
        why="The data enter through their mean and variance.",
    )
    rate = b0 + E(Sum((x[n] - mu) ** 2, n) + lambda0 * (mu - mu0) ** 2) / 2
    value = ex.step(rate, c + bN / (2 * aN), why="Evaluate the right side of (10.30).")
with ex.suppose():
    solved = ex.solve(Eq(bN, value.right), bN, 2 * aN * c / (2 * aN - 1), why="So the rate satisfies")

ex.step(Limit(aN / N, N, oo), Rational(1, 2), why="Both parameters grow in proportion to $N$.")
ex.step(Limit(solved.right / N, N, oo), spread / 2)
ex.step(Limit(subs(first.right, solved), N, oo), 1 / spread, why="Hence the mean has the limit")
ex.step(Limit(subs(second.right, solved), N, oo), 0, why="and the variance has the limit")
