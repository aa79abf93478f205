r"""An input has $M$ features with $L$ states each, in the 1-of-$L$ coding $\phi_{ml}$. Given the class, the
features are independent. Show that the activations $a_k$ of the softmax posterior are linear in the
$\phi_{ml}$.
"""

from prml_sym.derivations.setups.activations import softmax
from prml_sym.script import Exercise, Product, Sum, log

ex = Exercise("Naive Bayes is linear")
M, L, K = ex.sizes("M L K")
m, state = ex.indices("m", M), ex.indices("l", L)
k, j = ex.indices("k j", K)
phi = ex.scalars(r"\phi_{ml}", within={0, 1})
mu, prior = ex.scalars(r"\mu_{kml} \pi_k", positive=True)

p = ex.define(
    "p_k",
    Product(mu[k, m, state] ** phi[m, state], m, state),
    why=r"In class $k$, whose prior is $\pi_k$, feature $m$ takes state $l$ with probability $\mu_{kml}$. "
    "By independence, an input has the probability",
)
a = ex.define("a_k", log(p[k] * prior[k]), tag="4.63", why="The activations are")
ex.step(
    p[k] * prior[k] / Sum(p[j] * prior[j], j),
    softmax(a[k], k, j),
    tag="4.62",
    why="By Bayes' theorem, the posterior is their softmax.",
)
ex.step(a[k], log(prior[k]) + log(p[k]), why="Split the logarithm.")
ex.step(
    a[k],
    log(prior[k]) + Sum(phi[m, state] * log(mu[k, m, state]), m, state),
    why="The product becomes a sum, which is linear in the features.",
)
