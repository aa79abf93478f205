r"""A density is constant on each of $M$ bins, with height $h_i$ on a bin of volume $\Delta_i$ that holds
$n_i$ of the observations. Find the maximum likelihood heights with a Lagrange multiplier. We leave out the
empty bins: mass there adds nothing to the likelihood, so their height is zero.
"""

from prml_sym.script import Eq, Exercise, Sum, diff, log, stationary

ex = Exercise("The histogram is a maximum likelihood estimate")
M = ex.sizes("M")
i, j = ex.indices("i j", M)
h, volume, n = ex.scalars(r"h_i \Delta_i n_i", positive=True)
lam = ex.scalars(r"\lambda")

N = ex.define("N", Sum(n[i], i))
mass = Sum(h[i] * volume[i], i)
L = ex.define(
    "L",
    Sum(n[i] * log(h[i]), i) + lam * (mass - 1),
    why=r"Each observation in bin $i$ adds $\ln h_i$ to the log likelihood, and the mass must be one.",
)
ex.step(diff(L, h[j]), n[j] / h[j] + lam * volume[j])
ex.assume(stationary(L, h[j]), Eq(mass, 1), why="Set the derivatives to zero, and impose the constraint.")
ex.step(n[j], -lam * h[j] * volume[j], why="Multiply by $h_j$.")
ex.step(lam, -N, why="Sum over the bins.")
ex.step(h[j], n[j] / (N * volume[j]), tag="2.241", why="Put the multiplier back.")
