r"""Show that the Hessian of the multiclass cross-entropy error is positive semidefinite. It has one block
(4.110) for each pair of classes, with no minus sign in front.
"""

from prml_sym.derivations.setups.classification import softmax_regression
from prml_sym.script import Exercise, Sum, delta, diff

ex = Exercise("The multiclass error is convex")
N, M, K = ex.sizes("N M K")
n = ex.indices("n", N)
k, j = ex.indices("k j", K)
u = ex.vectors("u_k", M)
phi, w, t, a, y, error = softmax_regression(ex, n, k, j, M)

ex.step(diff(error, w[j]), Sum((y[n, j] - t[n, j]) * phi[n], n), tag="4.109", why="Differentiate once.")
H = ex.define(
    "H_{kj}",
    Sum(y[n, k] * (delta(k, j) - y[n, j]) * phi[n] @ phi[n].T, n),
    why="By (4.106), a second derivative brings in these matrices.",
)
ex.step(diff(error, w[j], w[k]), H[k, j], tag="4.110", why="They are the blocks of the Hessian.")

b = ex.define("b_{nk}", u[k].T @ phi[n], why=r"Cut any vector into blocks $\mathbf{u}_k$, and project them.")
mean = ex.define(
    "m_n", Sum(y[n, k] * b[n, k], k), why="Average the projections, with the outputs as weights."
)
form = Sum(u[k].T @ H[k, j] @ u[j], k, j)
ex.step(form, Sum(Sum(y[n, k] * b[n, k] ** 2, k) - mean[n] ** 2, n), why="The quadratic form is")
ex.step(Sum(y[n, k], k), 1, why="The weights are a probability distribution,")
variances = ex.step(
    form, Sum(y[n, k] * (b[n, k] - mean[n]) ** 2, n, k), why="so each pattern adds a variance."
)
positive = ex.show(variances.right >= 0, why="No term of it is negative.")
ex.show(form >= 0, why="Hence the Hessian is positive semidefinite.", using=[variances, positive])
