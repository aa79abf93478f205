r"""Find the gradient and the Hessian of the negative log likelihood of probit regression. Newton's method
needs both.
"""

from prml_sym.derivations.setups.activations import probit
from prml_sym.derivations.setups.classification import cross_entropy
from prml_sym.script import Exercise, Normal, Sum, diff

ex = Exercise("Derivatives for probit regression")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
phi, w = ex.vectors(r"\phi_n w", M)
t = ex.scalars("t_n", within={0, 1})
Phi = probit(ex, ex.scalars("a"))

a = ex.define("a_n", w.T @ phi[n], why="The model applies it to a linear function of the features.")
y = ex.define("y_n", Phi(a[n]))
error = ex.define("E", cross_entropy(t, y, n), of=[w], why="The negative log likelihood is")
g = ex.define("g_n", Normal(a[n], 0, 1), why="Abbreviate the probit's slope, and a target's variance.")
v = ex.define("v_n", y[n] * (1 - y[n]))

ex.step(diff(y[n], w), g[n] * phi[n], why="Differentiate an output.")
ex.step(
    diff(error(w), w), Sum((y[n] - t[n]) * g[n] / v[n] * phi[n], n), why="The chain rule gives the gradient."
)
ex.step(diff(g[n], w), -a[n] * g[n] * phi[n], why="For the Hessian, differentiate each factor of its terms.")
bend = y[n] ** 2 - 2 * y[n] * t[n] + t[n]
ex.step(diff((y[n] - t[n]) / v[n], w), bend / v[n] ** 2 * g[n] * phi[n])
ex.step(
    diff(error(w), w, w),
    Sum(g[n] / v[n] * (bend * g[n] / v[n] - a[n] * (y[n] - t[n])) * phi[n] @ phi[n].T, n),
    why="Use the product rule.",
)
