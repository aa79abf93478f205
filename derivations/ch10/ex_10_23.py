r"""In the variational Gaussian mixture, treat the mixing coefficients as parameters with no prior. They enter
the lower bound only through $\mathbb{E}[\ln p(\mathbf{Z} | \boldsymbol\pi)]$. Maximise it, and derive
(10.83).
"""

from prml_sym.derivations.setups.mixtures import responsibilities, solve_for_mixing
from prml_sym.script import E, Eq, Exercise, Product, Sum, log

ex = Exercise("Point estimates of the mixing coefficients")
N, K = ex.sizes("N K")
n, k = ex.indices("n", N), ex.indices("k", K)
mixing = ex.scalars(r"\pi_k", positive=True)
z = ex.scalars("z_{nk}")
r, count = responsibilities(ex, n, k, name="r")

with ex.suppose():
    ex.random(z, why=r"The latent variables follow $q(\mathbf{Z})$.")
    term = E(log(Product(mixing[k] ** z[n, k], n, k)))
    ex.step(term, Sum(E(z[n, k]) * log(mixing[k]), n, k), why="Take the logarithm of (10.37).")
    ex.assume(Eq(E(z[n, k]), r[n, k]), tag="10.50", why="Their means are the responsibilities.")
    bound = ex.step(term, Sum(r[n, k] * log(mixing[k]), n, k))
solve_for_mixing(ex, bound.right, mixing, k, count[k], N, tag="10.83")
