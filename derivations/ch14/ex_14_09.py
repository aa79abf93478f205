r"""Build an additive model (14.21) one term at a time, under the sum-of-squares error. Show that each new
base model is fitted to the residuals of the model so far.
"""

from prml_sym.script import Exercise, Sum

ex = Exercise("Boosting the squared error fits residuals")
N, D, M = ex.sizes("N D M")
n = ex.indices("n", N)
m, l = ex.indices("m l", M)
u, x = ex.vectors("x x_n", D)
t, alpha = ex.scalars(r"t_n \alpha_l")
y = ex.scalars("y_l", of=[u])

f = ex.define("f_m", Sum(alpha[l] * y[l](u), (l, 1, m)) / 2, of=[u], tag="14.21")
error = ex.define("E_m", Sum((t[n] - f[m](x[n])) ** 2, n) / 2, why="The error after $m$ terms is")
ex.step(f[m](u), f[m - 1](u) + alpha[m] * y[m](u) / 2, why="Split off the newest term.")
r = ex.define("r_{mn}", t[n] - f[m - 1](x[n]), why="The earlier terms are fixed, and leave the residuals")
ex.step(t[n] - f[m](x[n]), r[m, n] - alpha[m] * y[m](x[n]) / 2)
ex.step(
    error[m],
    Sum((r[m, n] - alpha[m] * y[m](x[n]) / 2) ** 2, n) / 2,
    why="So the error is that of fitting the new term alone, with the residuals as targets.",
)
