r"""Show that the log likelihood of a Bernoulli mixture is bounded above, because no component gives a
probability above one. So it has none of the singularities of a Gaussian mixture.
"""

from prml_sym.script import Eq, Exercise, Product, Sum, log

ex = Exercise("The Bernoulli mixture has no singularities")
N, D, K = ex.sizes("N D K")
n, k, i = ex.indices("n", N), ex.indices("k", K), ex.indices("i", D)
x = ex.scalars("x_{ni}", within={0, 1})
mu = ex.scalars(r"\mu_{ki}", within=[0, 1])
mixing = ex.scalars(r"\pi_k", within=[0, 1])

factor = mu[k, i] ** x[n, i] * (1 - mu[k, i]) ** (1 - x[n, i])
p = ex.define(
    "p_{nk}", Product(factor, i), tag="9.48", why=r"Write $p_{nk}$ for $p(\mathbf{x}_n | \boldsymbol\mu_k)$."
)
ex.show(factor >= 0, why=r"Each factor is $\mu_{ki}$ or $1 - \mu_{ki}$, and lies between zero and one.")
ex.show(factor <= 1)
bounded = ex.show(p[n, k] <= 1, why="So their product is at most one.")
mixture = Sum(mixing[k] * p[n, k], k)
averaged = ex.show(mixture <= Sum(mixing[k], k), why="Weight these bounds and add them.", using=[bounded])
ex.assume(Eq(Sum(mixing[k], k), 1), why="The mixing coefficients add up to one.")
each = ex.show(log(mixture) <= 0, why="So no point has a positive log probability.", using=[averaged])
ex.show(Sum(log(mixture), n) <= 0, why="The log likelihood (9.51) is their sum.", using=[each])
