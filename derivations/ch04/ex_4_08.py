r"""Two classes have Gaussian densities with one shared covariance matrix. Show that the posterior probability
of a class is a sigmoid of a linear function of $\mathbf{x}$, and find its weights and its bias.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Exercise, Normal, inv, log

ex = Exercise("Gaussian classes give a linear sigmoid")
D = ex.sizes("D")
k = ex.indices("k", 2)
x, mu = ex.vectors(r"x \mu_k", D)
Sigma = ex.matrices(r"\Sigma", D, definite=True)
prior = ex.scalars(r"\pi_k", positive=True)
sigma = logistic(ex, ex.scalars("u"))

density = ex.define(
    "p_k",
    Normal(x, mu[k], Sigma),
    of=[x],
    tag="4.64",
    why=r"Class $\mathcal{C}_k$ has the prior probability $\pi_k$ and the density",
)
first, second = density[1](x) * prior[1], density[2](x) * prior[2]
a = ex.define("a", log(first / second), tag="4.58", why="The log odds are")
posterior = first / (first + second)
ex.step(posterior, sigma(a), tag="4.57", why="By Bayes' theorem, the posterior of the first class is")
ex.step(
    a,
    -(x - mu[1]).T @ inv(Sigma) @ (x - mu[1]) / 2
    + (x - mu[2]).T @ inv(Sigma) @ (x - mu[2]) / 2
    + log(prior[1] / prior[2]),
    why="The Gaussians have the same normaliser, which cancels.",
)
w = ex.define("w", inv(Sigma) @ (mu[1] - mu[2]), tag="4.66", why="Collect the linear and constant terms.")
w0 = ex.define(
    "w_0",
    -mu[1].T @ inv(Sigma) @ mu[1] / 2 + mu[2].T @ inv(Sigma) @ mu[2] / 2 + log(prior[1] / prior[2]),
    tag="4.67",
)
ex.step(a, w.T @ x + w0, why="Nothing else is left, as the quadratic terms cancel too.")
ex.step(posterior, sigma(w.T @ x + w0), tag="4.65", why="Put this into (4.57).")
