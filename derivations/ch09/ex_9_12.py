r"""Each component of a mixture has the mean $\boldsymbol\mu_k$ and the covariance $\boldsymbol\Sigma_k$. Show
that the mixture has the mean (9.49) and the covariance (9.50).
"""

from prml_sym.derivations.setups.mixtures import mixing_coefficients
from prml_sym.script import Eq, Exercise, Integral, Sum, oo

ex = Exercise("The mean and covariance of a mixture")
D, K = ex.sizes("D K")
k = ex.indices("k", K)
x = ex.vectors("x", D)
component = ex.scalars("p_k", of=[x], within=[0, oo])
mixing = mixing_coefficients(ex, k)

ex.assume(Eq(Integral(component[k](x), x), 1), why="The components are arbitrary densities.")
mu = ex.define(r"\mu_k", Integral(x * component[k](x), x), why="Their moments are")
Sigma = ex.define(r"\Sigma_k", Integral((x - mu[k]) @ (x - mu[k]).T * component[k](x), x))
p = ex.define("p", Sum(mixing[k] * component[k](x), k), of=[x], tag="9.82")

mean = ex.define("m", Integral(x * p(x), x), why=r"Write $\mathbf{m}$ for the mean of the mixture.")
ex.step(mean, Sum(mixing[k] * mu[k], k), tag="9.49", why="Integrate term by term.")
own = ex.step(
    Integral(x @ x.T * component[k](x), x),
    Sigma[k] + mu[k] @ mu[k].T,
    why=r"Expand the definition of $\boldsymbol\Sigma_k$ to get a component's second moment.",
)
second = ex.step(Integral(x @ x.T * p(x), x), Sum(mixing[k] * own.right, k), why="Mix these.")
covariance = Integral((x - mean) @ (x - mean).T * p(x), x)
ex.step(covariance, second.left - mean @ mean.T, why="Expand the covariance of the mixture in the same way.")
ex.step(covariance, second.right - mean @ mean.T, tag="9.50")
