r"""Find the gradient of the multiclass cross-entropy error by the weight vector of one class."""

from prml_sym.derivations.setups.classification import softmax_regression
from prml_sym.script import Exercise, Sum, delta, diff

ex = Exercise("The gradient for multiclass logistic regression")
N, M, K = ex.sizes("N M K")
n = ex.indices("n", N)
k, j = ex.indices("k j", K)
phi, w, t, a, y, error = softmax_regression(ex, n, k, j, M)

ex.step(
    diff(y[n, k], w[j]),
    y[n, k] * (delta(k, j) - y[n, j]) * phi[n],
    why=r"Use (4.106): only $a_{nj}$ depends on $\mathbf{w}_j$.",
)
ex.step(
    diff(error, w[j]),
    -Sum(t[n, k] * (delta(k, j) - y[n, j]) * phi[n], n, k),
    why="The logarithm's derivative cancels the factor $y_{nk}$.",
)
ex.step(
    Sum(t[n, k] * (delta(k, j) - y[n, j]), k), t[n, j] - y[n, j], why="The targets of a pattern sum to one."
)
ex.step(diff(error, w[j]), Sum((y[n, j] - t[n, j]) * phi[n], n), tag="4.109", why="So the gradient is")
