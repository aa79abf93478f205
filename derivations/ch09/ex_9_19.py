r"""Each of $D$ variables has $M$ states, in 1-of-$M$ coding. Derive the E and M steps for the mixture (9.84)
whose components (9.85) are products of multinomial distributions, with $\sum_j \mu_{kij} = 1$.
"""

from prml_sym.derivations.setups.mixtures import responsibilities, solve_for_mixing
from prml_sym.script import E, Eq, Exercise, Product, Sum, delta, diff, log, subs

ex = Exercise("EM for a mixture of multinomials")
N, D, M, K = ex.sizes("N D M K")
n, i, j = ex.indices("n", N), ex.indices("i", D), ex.indices("j", M)
k, c = ex.indices("k c", K)
x, z = ex.scalars("x_{nij}", within={0, 1}), ex.scalars("z_{nk}")
mu, mixing = ex.scalars(r"\mu_{kij} \pi_k", positive=True)

ex.assume(Eq(Sum(x[n, i, j], j), 1), why="Each variable is in one state.")
p = ex.define(
    "p_{nk}",
    Product(mu[k, i, j] ** x[n, i, j], i, j),
    tag="9.85",
    why=r"Write $p_{nk}$ for $p(\mathbf{x}_n | \boldsymbol\mu_k)$.",
)
joint = ex.define(
    "P_n",
    Product((mixing[k] * p[n, k]) ** z[n, k], k),
    why=r"With a latent $\mathbf{z}_n$ in 1-of-$K$ coding, a point has the joint probability",
)
state = subs(joint[n], {z[n, k]: delta(k, c)})
ex.step(
    state / Sum(state, c),
    mixing[c] * p[n, c] / Sum(mixing[k] * p[n, k], k),
    why=r"The E step is Bayes' theorem. It gives the responsibility $\gamma_{nc}$ of component $c$.",
)

gamma, count = responsibilities(ex, n, k)
with ex.suppose():
    ex.random(z, why="Average the complete-data log likelihood over that posterior.")
    ex.assume(Eq(E(z[n, k]), gamma[n, k]))
    fit = Sum(x[n, i, j] * log(mu[k, i, j]), i, j)
    expected = ex.step(E(Sum(log(joint[n]), n)), Sum(gamma[n, k] * (log(mixing[k]) + fit), n, k))
Q = ex.define("Q", expected.right, why="The M step maximises this.")
solve_for_mixing(ex, Q, mixing, k, count[k], N)

eta = ex.scalars(r"\eta_{ki}")
seen = Sum(gamma[n, k] * x[n, i, j], n)
slope = ex.step(
    diff(Q + Sum(eta[k, i] * (Sum(mu[k, i, j], j) - 1), k, i), mu[k, i, j]),
    seen / mu[k, i, j] + eta[k, i],
    why="The means need one multiplier for each variable of each component.",
)
ex.assume(Eq(slope.right, 0), Eq(Sum(mu[k, i, j], j), 1), why="Set this to zero, and impose the constraints.")
scaled = ex.step(eta[k, i] * mu[k, i, j], -seen, why=r"Multiply by $\mu_{kij}$.")
summed = ex.step(eta[k, i], -Sum(seen, j), why="Sum over $j$.", using=[scaled])
value = ex.step(eta[k, i], -count[k], using=[summed])
ex.step(mu[k, i, j], seen / count[k], why="Eliminate the multiplier.", using=[scaled, value])
