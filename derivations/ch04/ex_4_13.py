r"""Find the gradient of the cross-entropy error of logistic regression."""

from prml_sym.derivations.setups.classification import logistic_regression
from prml_sym.script import Exercise, Sum, diff

ex = Exercise("The gradient for logistic regression")
N, M = ex.sizes("N M")
n = ex.indices("n", N)
phi, w, t, a, y, error = logistic_regression(ex, n, M)

ex.step(diff(a[n], w), phi[n], why="The activation is linear in the weights.")
ex.step(diff(y[n], w), y[n] * (1 - y[n]) * phi[n], why="Chain this with the sigmoid's derivative (4.88).")
ex.step(
    diff(error(w), w),
    -Sum((t[n] / y[n] - (1 - t[n]) / (1 - y[n])) * diff(y[n], w), n),
    why="The error depends on the weights through the outputs.",
)
ex.step(
    t[n] / y[n] - (1 - t[n]) / (1 - y[n]),
    (t[n] - y[n]) / (y[n] * (1 - y[n])),
    why="Use a common denominator.",
)
ex.step(diff(error(w), w), Sum((y[n] - t[n]) * phi[n], n), tag="4.91", why="The sigmoid's slope cancels it.")
