r"""A generative classifier has the class priors $\pi_k$, and any class densities. The targets use the
1-of-$K$ coding. Show that the maximum likelihood prior of a class is the fraction of the points that belong
to it.
"""

from prml_sym.derivations.setups.classification import one_hot_targets
from prml_sym.script import Eq, Exercise, Product, Sum, diff, log

ex = Exercise("Maximum likelihood for the class priors")
N, M, K = ex.sizes("N M K")
n = ex.indices("n", N)
k, j = ex.indices("k j", K)
u, phi = ex.vectors(r"\phi \phi_n", M)
p = ex.scalars("p_k", of=[u], positive=True)
prior = ex.scalars(r"\pi_k", positive=True)
multiplier = ex.scalars(r"\lambda")
t = one_hot_targets(ex, n, k)

count = ex.define("N_k", Sum(t[n, k], n), why="Count the points of each class.")
ex.step(Sum(count[k], k), N, why="The counts add up to")
likelihood = ex.step(
    log(Product((prior[k] * p[k](phi[n])) ** t[n, k], n, k)),
    Sum(t[n, k] * (log(prior[k]) + log(p[k](phi[n]))), n, k),
    why=r"With $p_k$ for the density of class $\mathcal{C}_k$, the log likelihood is",
)
L = ex.define(
    "L",
    likelihood.right + multiplier * (Sum(prior[k], k) - 1),
    why="A multiplier makes the priors sum to one.",
)
slope = ex.step(diff(L, prior[j]), count[j] / prior[j] + multiplier, why="Differentiate by one prior.")
ex.assume(Eq(slope.right, 0), Eq(Sum(prior[k], k), 1), why="Set this to zero, and impose the constraint.")
ex.step(count[k], -multiplier * prior[k], why="Multiply by the prior.")
ex.step(multiplier, -N, why="Sum over the classes.")
ex.step(prior[k], count[k] / N, tag="4.159", why="Eliminate the multiplier.")
