r"""In a mixture of linear regression models, the binary variable $z_{nk}$ says whether component $k$ made
point $n$. Derive the complete-data log likelihood (14.36).
"""

from prml_sym.script import Exercise, Normal, Product, Sum, log

ex = Exercise("The complete-data likelihood of a mixture of regressions")
N, K, M = ex.sizes("N K M")
n, k = ex.indices("n", N), ex.indices("k", K)
w, phi = ex.vectors(r"w_k \phi_n", M)
t = ex.scalars("t_n")
z = ex.scalars("z_{nk}", within={0, 1})
mixing, beta = ex.scalars(r"\pi_k \beta", positive=True)

component = Normal(t[n], w[k].T @ phi[n], 1 / beta)
joint = ex.define(
    "p_n",
    Product(mixing[k] ** z[n, k], k) * Product(component ** z[n, k], k),
    why="A point's latent variable picks a component, and that component gives its target.",
)
ex.step(joint[n], Product((mixing[k] * component) ** z[n, k], k), why="Merge the two products.")
ex.step(
    log(joint[n]),
    Sum(z[n, k] * log(mixing[k] * component), k),
    why="The logarithm brings the exponents down.",
)
ex.step(
    log(Product(joint[n], n)),
    Sum(z[n, k] * log(mixing[k] * component), n, k),
    tag="14.36",
    why="The points are independent, so their logarithms add.",
)
