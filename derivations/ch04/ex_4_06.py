r"""Fit a linear function to two classes by least squares, with the target $N / N_1$ for the first class and
$-N / N_2$ for the second. Show that the weights then obey an equation in the scatter matrices of Fisher's
discriminant.
"""

from prml_sym.derivations.setups.classification import two_classes
from prml_sym.script import Eq, Exercise, Sum, diff, subs

ex = Exercise("Fisher's discriminant from least squares")
L, D = ex.sizes("L D")
n = ex.indices("n", L)
x, w = ex.vectors("x_n w", D)
w0 = ex.scalars("w_0")
(C1, N1, m1), (C2, N2, m2), between, within = two_classes(ex, x, n)

N = ex.define("N", N1 + N2, why="Together the classes have this size and mean.")
m = ex.define("m", (N1 * m1 + N2 * m2) / N, tag="4.36")
output = w.T @ x[n] + w0
error = ex.define(
    "E",
    Sum((output - N / N1) ** 2, (n, C1)) / 2 + Sum((output + N / N2) ** 2, (n, C2)) / 2,
    tag="4.31",
    why="Write the squared error class by class.",
)
ex.step(diff(error, w0), N * (w.T @ m + w0), why="Differentiate by the bias. The targets sum to zero.")
bias = -w.T @ m
ex.step(
    subs(diff(error, w0), {w0: bias}), 0, why=r"This vanishes at $w_0 = -\mathbf{w}^T \mathbf{m}$ (4.34)."
)
moments = Sum(x[n] @ x[n].T, (n, C1)) + Sum(x[n] @ x[n].T, (n, C2))
ex.step(
    diff(error, w),
    moments @ w + N * w0 * m - N * (m1 - m2),
    why="Differentiate by the weights, which gives the left side of (4.33).",
)
ex.step(moments, within + N1 * m1 @ m1.T + N2 * m2 @ m2.T, why="Expand the scatter within the classes.")
ex.step(
    N1 * m1 @ m1.T + N2 * m2 @ m2.T - N * m @ m.T,
    N1 * N2 / N * between,
    why="With the bias put in, the terms in the means combine.",
)
gradient = ex.step(
    subs(diff(error, w), {w0: bias}),
    (within + N1 * N2 / N * between) @ w - N * (m1 - m2),
    why="So at the best bias the gradient is",
)
ex.assume(Eq(gradient.right, 0), why="Set it to zero.")
ex.step((within + N1 * N2 / N * between) @ w, N * (m1 - m2), tag="4.37")
