r"""A latent variable $\mathbf{z}$ in 1-of-$K$ coding has the distribution (9.53), and selects one of $K$
Bernoulli components, as in (9.52). Sum it out, and show that the mixture (9.47) is left.
"""

from prml_sym.derivations.setups.mixtures import mixing_coefficients
from prml_sym.script import Exercise, Product, Sum, delta, rows

ex = Exercise("The Bernoulli mixture as a marginal")
D, K = ex.sizes("D K")
i = ex.indices("i", D)
k, j = ex.indices("k j", K)
x = ex.scalars("x_i", within={0, 1})
mu = ex.scalars(r"\mu_{ki}", within=(0, 1))
z = ex.vectors("z", K)
mixing = mixing_coefficients(ex, k)

component = ex.define(
    "p_k",
    Product(mu[k, i] ** x[i] * (1 - mu[k, i]) ** (1 - x[i]), i),
    tag="9.48",
    why=r"Write $p_k$ for $p(\mathbf{x} | \boldsymbol\mu_k)$.",
)
joint = ex.define(
    "p",
    Product(component[k] ** z[k], k) * Product(mixing[k] ** z[k], k),
    of=[z],
    why=r"The joint probability of $\mathbf{x}$ and $\mathbf{z}$ is the product of (9.52) and (9.53).",
)
ex.step(joint(z), Product((mixing[k] * component[k]) ** z[k], k), why="Merge the two products.")
unit = ex.define("e_j", rows(delta(k, j), k), why=r"The latent variable is one of $K$ unit vectors.")
ex.step(joint(unit[j]), mixing[j] * component[j], why="At each of them, all factors but one are one.")
ex.step(Sum(joint(unit[j]), j), Sum(mixing[k] * component[k], k), tag="9.47", why="Sum over the states.")
