r"""Add a quadratic penalty on the coefficients to the squared error of a polynomial. Find the linear system
that the stationary coefficients now solve.
"""

from prml_sym.script import Exercise, Sum, delta, diff, stationary

ex = Exercise("Regularised least squares for a polynomial")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
i, j = ex.indices("i j", M, start=0)
u, x, t, w = ex.scalars("x x_n t_n w_j")
lam = ex.scalars(r"\lambda", positive=True)

y = ex.define("y", Sum(w[j] * u**j, j), of=[u], tag="1.1")
penalty = lam / 2 * Sum(w[j] ** 2, j)
error = ex.define(r"\widetilde{E}", Sum((y(x[n]) - t[n]) ** 2, n) / 2 + penalty, tag="1.4")
A = ex.define("A_{ij}", Sum(x[n] ** (i + j), n), tag="1.123", why="Keep the sums of exercise 1.1.")
T = ex.define("T_i", Sum(x[n] ** i * t[n], n))

ex.step(diff(penalty, w[i]), lam * w[i], why="The penalty adds one term to each derivative.")
slope = ex.step(diff(error, w[i]), Sum((y(x[n]) - t[n]) * x[n] ** i, n) + lam * w[i])
ex.step(
    slope.right,
    Sum(A[i, j] * w[j], j) - T[i] + lam * w[i],
    why="Write the polynomial out and exchange the sums.",
)
ex.assume(stationary(error, w[i]), why="Set every derivative to zero.")
ex.step(
    Sum((A[i, j] + lam * delta(i, j)) * w[j], j),
    T[i],
    why=r"So the penalty adds $\lambda$ to the diagonal of the system.",
)
