r"""Show that the log likelihood of factor analysis has one stationary point in $\boldsymbol\mu$, the sample
mean, and use its second derivatives to show that this is a maximum.
"""

from prml_sym.derivations.setups.latent_gaussian import only_maximum
from prml_sym.script import Exercise, Normal, Sum, log

ex = Exercise("The mean of factor analysis")
N, D, M = ex.sizes("N D M")
n = ex.indices("n", N)
x, mu = ex.vectors(r"x_n \mu", D)
W, Psi = ex.matrices("W", D, M), ex.matrices(r"\Psi", D, definite=True)

C = ex.define("C", W @ W.T + Psi, tag="12.65")
L = ex.define("L", Sum(log(Normal(x[n], mu, C)), n), why="The log likelihood is")
only_maximum(ex, L, C, x, mu, n, N)
