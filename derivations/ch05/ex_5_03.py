r"""The targets of a network are Gaussian about its outputs, with a full covariance matrix. Find the error to
minimise when the covariance is known. Then find the maximum likelihood covariance, and see that it is coupled
to the weights.
"""

from prml_sym.script import Eq, Exercise, Normal, Sum, det, diff, inv, log, pi, trace

ex = Exercise("Regression with correlated noise")
N, D, K, W = ex.sizes("N D K W")
n = ex.indices("n", N)
u, x = ex.vectors("x x_n", D)
w, t = ex.vectors("w", W), ex.vectors("t_n", K)
y = ex.vectors("y", K, of=[u, w])
Sigma = ex.matrices(r"\Sigma", K, definite=True)

L = ex.define("L", Sum(log(Normal(t[n], y(x[n], w), Sigma)), n), why="By (5.192), the log likelihood is")
r = ex.define("r_n", t[n] - y(x[n], w), why="Name the residuals, and their weighted sum of squares.")
error = ex.define("E", Sum(r[n].T @ inv(Sigma) @ r[n], n) / 2, of=[w])
ex.step(
    L,
    -error(w) - N / 2 * log(det(Sigma)) - N * K / 2 * log(2 * pi),
    why="Only that sum depends on the weights, so for a known covariance it is the error.",
)
scatter = Sum(r[n] @ r[n].T, n)
ex.step(error(w), trace(inv(Sigma) @ scatter) / 2, why="Write it as a trace.")
slope = ex.step(
    diff(L, Sigma),
    -N / 2 * inv(Sigma) + inv(Sigma) @ scatter @ inv(Sigma) / 2,
    why="Differentiate by the covariance.",
)
ex.assume(Eq(slope.right, 0), why="Set this to zero.")
ex.step(
    Sigma,
    Sum((t[n] - y(x[n], w)) @ (t[n] - y(x[n], w)).T, n) / N,
    why="The solution depends on the weights, whose error depends on it: the two must be found together.",
)
