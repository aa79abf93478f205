r"""Suppose that we know the component of each point, and that no group is empty. Set the derivatives of the
complete-data log likelihood (9.36) of a Gaussian mixture to zero. Show that each component is then fitted to
its own group of points, and that the mixing coefficients are the groups' shares of the data.
"""

from prml_sym.derivations.setups.mixtures import (
    gaussian_components,
    solve_for_covariance,
    solve_for_mean,
    solve_for_mixing,
)
from prml_sym.script import Eq, Exercise, Normal, Sum, log

ex = Exercise("Maximising the complete-data likelihood")
N, n, k, x, mu, Sigma, mixing = gaussian_components(ex)
z = ex.scalars("z_{nk}", within={0, 1})

ex.assume(Eq(Sum(z[n, k], k), 1), why="Each point is in one group, so a factor $z_{nk}$ selects group $k$.")
count = ex.define("N_k", Sum(z[n, k], n), why="Count the points of each group.")
L = ex.define("L", Sum(z[n, k] * (log(mixing[k]) + log(Normal(x[n], mu[k], Sigma[k]))), n, k), tag="9.36")
solve_for_mean(ex, L, mu[k], Sigma[k], Sum(z[n, k] * x[n], n), count[k])
solve_for_covariance(ex, L, Sigma[k], Sum(z[n, k] * (x[n] - mu[k]) @ (x[n] - mu[k]).T, n), count[k])
solve_for_mixing(ex, L, mixing, k, count[k], N, tag="9.37")
