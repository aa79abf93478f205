r"""Show that the log likelihood (12.43) of probabilistic PCA is stationary in $\boldsymbol\mu$ at the sample
mean.
"""

from prml_sym.derivations.setups.latent_gaussian import latent_likelihood
from prml_sym.script import Exercise, Sum, det, diff, inv, log, pi, stationary

ex = Exercise("The mean of probabilistic PCA")
N, n, x, mu, C, L = latent_likelihood(ex)

ex.step(
    L,
    -N * mu.shape[0] / 2 * log(2 * pi)
    - N / 2 * log(det(C))
    - Sum((x[n] - mu).T @ inv(C) @ (x[n] - mu), n) / 2,
    why="Write out the Gaussians.",
)
ex.step(diff(L, mu), inv(C) @ Sum(x[n] - mu, n), why=r"Only the last term depends on $\boldsymbol\mu$.")
ex.step(C @ diff(L, mu), Sum(x[n], n) - N * mu, why=r"Multiply by $\mathbf{C}$.")
ex.solve(stationary(L, mu), mu, Sum(x[n], n) / N, tag="12.1")
