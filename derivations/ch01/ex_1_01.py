r"""Fit a polynomial of order $M$ to $N$ points by least squares. Show that the coefficients at which the
error is stationary solve a linear system, and give its matrix and its right side.
"""

from prml_sym.script import Exercise, Sum, diff, stationary

ex = Exercise("Least squares for a polynomial")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
i, j = ex.indices("i j", M, start=0)
u, x, t, w = ex.scalars("x x_n t_n w_j")

y = ex.define("y", Sum(w[j] * u**j, j), of=[u], tag="1.1", why="The model is linear in its coefficients.")
error = ex.define("E", Sum((y(x[n]) - t[n]) ** 2, n) / 2, tag="1.2")
A = ex.define("A_{ij}", Sum(x[n] ** (i + j), n), tag="1.123", why="Name two sums over the data.")
T = ex.define("T_i", Sum(x[n] ** i * t[n], n))

ex.step(diff(y(x[n]), w[i]), x[n] ** i, why="Only one term of the polynomial has $w_i$ in it.")
slope = ex.step(diff(error, w[i]), Sum((y(x[n]) - t[n]) * x[n] ** i, n), why="Use the chain rule.")
ex.step(
    slope.right,
    Sum(w[j] * Sum(x[n] ** (i + j), n), j) - Sum(x[n] ** i * t[n], n),
    why="Write the polynomial out and exchange the sums.",
)
ex.step(diff(error, w[i]), Sum(A[i, j] * w[j], j) - T[i], why="These are the sums that we named.")
with ex.suppose(stationary(error, w[i]), fix=[i], why="Set any one of the derivatives to zero."):
    ex.step(Sum(A[i, j] * w[j], j), T[i], tag="1.122")
