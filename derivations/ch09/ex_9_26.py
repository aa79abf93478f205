r"""Incremental EM for a Gaussian mixture recomputes the responsibilities of a single point $\mathbf{x}_m$.
Starting from (9.17) and (9.18), derive the updates (9.78) and (9.79) of the means and the effective counts.
"""

from prml_sym.script import Eq, Exercise, Sum, for_all, without

ex = Exercise("Incremental EM for the means")
N, D, K = ex.sizes("N D K")
n, m = ex.indices("n m", N)
k = ex.indices("k", K)
x = ex.vectors("x_n", D)
old, new = ex.scalars(r"\gamma_{nk}^{\mathrm{old}} \gamma_{nk}^{\mathrm{new}}", positive=True)

count = ex.define(r"N_k^{\mathrm{old}}", Sum(old[n, k], n), tag="9.18", why="Before the update we have")
mean = ex.define(r"\mu_k^{\mathrm{old}}", Sum(old[n, k] * x[n], n) / count[k], tag="9.17")
new_count = ex.define(r"N_k^{\mathrm{new}}", Sum(new[n, k], n), why="and after it")
new_mean = ex.define(r"\mu_k^{\mathrm{new}}", Sum(new[n, k] * x[n], n) / new_count[k])

with ex.suppose(fix=[m]):
    ex.assume(for_all(Eq(new[n, k], old[n, k]), without(n, m)), why="Only point $m$ has changed.")
    change = new[m, k] - old[m, k]
    ex.step(new_count[k], Sum(old[n, k], without(n, m)) + new[m, k], why="Take its term out of the sum.")
    ex.step(new_count[k], count[k] + change, tag="9.79", why="Add and subtract its old term.")
    ex.step(new_count[k] * new_mean[k], count[k] * mean[k] + change * x[m], why="Do the same for the mean.")
    ex.step(
        new_mean[k],
        mean[k] + change / new_count[k] * (x[m] - mean[k]),
        tag="9.78",
        why="Eliminate the old count by (9.79), and divide by the new one.",
    )
