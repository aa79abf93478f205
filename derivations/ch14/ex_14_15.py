r"""Under a squared loss, the best prediction is the conditional mean. Show that for a mixture of linear
regression models it is the weighted mean of the components' predictions, which may lie between the modes.
"""

from prml_sym.derivations.setups.mixtures import mixing_coefficients
from prml_sym.script import Exercise, Integral, Normal, Sum

ex = Exercise("The conditional mean of a mixture of regressions")
K, M = ex.sizes("K M")
k = ex.indices("k", K)
w, phi = ex.vectors(r"w_k \phi", M)
t = ex.scalars("t")
beta = ex.scalars(r"\beta", positive=True)
mixing = mixing_coefficients(ex, k)

component = Normal(t, w[k].T @ phi, 1 / beta)
p = ex.define("p", Sum(mixing[k] * component, k), of=[t], tag="14.34")
mean = Integral(t * p(t), t)
ex.step(mean, Sum(mixing[k] * Integral(t * component, t), k), why="Integrate term by term.")
ex.step(Integral(t * component, t), w[k].T @ phi, why="Each integral is the mean of a Gaussian.")
ex.step(mean, Sum(mixing[k] * w[k].T @ phi, k))
ex.step(mean, Sum(mixing[k] * w[k], k).T @ phi, why="This is one linear model, however many modes there are.")
