r"""Find the maximum likelihood covariance of a Gaussian by differentiating by all its entries freely, with no
constraint of symmetry.
"""

from prml_sym.script import Exercise, Normal, Sum, det, diff, inv, log, pi, stationary, trace

ex = Exercise("The maximum likelihood covariance")
N, D = ex.sizes("N D")
n = ex.indices("n", N)
x, mu = ex.vectors(r"x_n \mu", D)
Sigma = ex.matrices(r"\Sigma", D, definite=True)

distances = Sum((x[n] - mu).T @ inv(Sigma) @ (x[n] - mu), n)
L = ex.define("L", -N * D / 2 * log(2 * pi) - N / 2 * log(det(Sigma)) - distances / 2, tag="2.118")
ex.step(Sum(log(Normal(x[n], mu, Sigma)), n), L, why="This is the log likelihood.")
S = ex.define("S", 1 / N * Sum((x[n] - mu) @ (x[n] - mu).T, n))
ex.step(distances, N * trace(inv(Sigma) @ S), why="Write the sum of quadratic forms as a trace.")
ex.step(diff(log(det(Sigma)), Sigma), inv(Sigma), why="Use (C.28),")
ex.step(diff(distances, Sigma), -N * inv(Sigma) @ S @ inv(Sigma), why="and then (C.21) and (C.26).")
ex.step(diff(L, Sigma), N / 2 * inv(Sigma) @ (S - Sigma) @ inv(Sigma))
ex.solve(stationary(L, Sigma), Sigma, S)
mean = ex.define(r"\mu_{\mathrm{ML}}", 1 / N * Sum(x[n], n), tag="2.121")
ex.solve(stationary(L, mu), mu, mean)
ex.step(Sigma, 1 / N * Sum((x[n] - mean) @ (x[n] - mean).T, n), tag="2.122", why="Put this mean in.")
