r"""Extend the mixture of logistic regression models to $C$ classes with softmax outputs, and derive its EM
algorithm.
"""

from prml_sym.derivations.setups.mixtures import responsibilities, solve_for_mixing
from prml_sym.script import Eq, Exercise, Product, Sum, delta, diff, exp, log

ex = Exercise("A mixture of softmax classifiers")
N, K, M, C = ex.sizes("N K M C")
n, (k, j), (c, d) = ex.indices("n", N), ex.indices("k j", K), ex.indices("c d", C)
phi, w = ex.vectors(r"\phi_n w_{kc}", M)
t = ex.scalars("t_{nc}", within={0, 1})
mixing = ex.scalars(r"\pi_k", positive=True)
ex.assume(Eq(Sum(t[n, c], c), 1), why="Each point belongs to exactly one class.")

y = ex.define(
    "y_{nkc}",
    exp(w[k, c].T @ phi[n]) / Sum(exp(w[k, d].T @ phi[n]), d),
    why="Each component has its own softmax outputs.",
)
joint = ex.define(
    "p_{nk}",
    mixing[k] * Product(y[n, k, c] ** t[n, c], c),
    why="This is the probability that component $k$ is picked and gives the class of point $n$.",
)
ex.step(
    Sum(joint[n, k] / Sum(joint[n, j], j), k),
    1,
    why="The E step normalises it over the components, as in (14.48).",
)
gamma, count = responsibilities(ex, n, k)
Q = ex.define("Q", Sum(gamma[n, k] * log(joint[n, k]), n, k), why="The M step maximises")
ex.step(
    Q,
    Sum(gamma[n, k] * (log(mixing[k]) + Sum(t[n, c] * log(y[n, k, c]), c)), n, k),
    why="Expand the logarithm.",
)
solve_for_mixing(ex, Q, mixing, k, count[k], N)

ex.step(
    diff(log(y[n, k, d]), w[k, c]), (delta(c, d) - y[n, k, c]) * phi[n], why="For the weights, use (4.106)."
)
slope = ex.step(
    diff(Q, w[k, c]),
    Sum(gamma[n, k] * (t[n, c] - y[n, k, c]) * phi[n], n),
    why="The targets of a point add up to one, so the gradient is",
)
ex.step(
    diff(slope.right, w[k, d]),
    -Sum(gamma[n, k] * y[n, k, c] * (delta(c, d) - y[n, k, d]) * phi[n] @ phi[n].T, n),
    why="It has no root in closed form. Each component runs its own IRLS, whose Hessian has the blocks",
)
