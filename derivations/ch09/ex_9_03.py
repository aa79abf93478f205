r"""A latent variable $\mathbf{z}$ in 1-of-$K$ coding has the distribution (9.10), and given it $\mathbf{x}$
is Gaussian, as in (9.11). Sum $\mathbf{z}$ out of their product, and show that a mixture of Gaussians is
left.
"""

from prml_sym.derivations.setups.mixtures import mixing_coefficients
from prml_sym.script import Exercise, Normal, Product, Sum, delta, rows

ex = Exercise("The Gaussian mixture as a marginal")
D, K = ex.sizes("D K")
k, j = ex.indices("k j", K)
x, mu = ex.vectors(r"x \mu_k", D)
z = ex.vectors("z", K)
Sigma = ex.matrices(r"\Sigma_k", D, definite=True)
mixing = mixing_coefficients(ex, k)

component = Normal(x, mu[k], Sigma[k])
prior = Product(mixing[k] ** z[k], k)
joint = ex.define(
    "p",
    prior * Product(component ** z[k], k),
    of=[x, z],
    why="The joint distribution is the product of (9.10) and (9.11).",
)
ex.step(joint(x, z), Product((mixing[k] * component) ** z[k], k), why="Merge the two products.")
state = ex.define(
    "e_j", rows(delta(k, j), k), why=r"The $K$ states of $\mathbf{z}$ are the unit vectors $\mathbf{e}_j$."
)
ex.step(joint(x, state[j]), Product((mixing[k] * component) ** delta(k, j), k), why="Put in one state.")
ex.step(
    joint(x, state[j]),
    mixing[j] * Normal(x, mu[j], Sigma[j]),
    why=r"Each factor with $k \neq j$ has the exponent zero, and is one.",
)
ex.step(Sum(joint(x, state[j]), j), Sum(mixing[k] * component, k), tag="9.7", why="Sum over the states.")
