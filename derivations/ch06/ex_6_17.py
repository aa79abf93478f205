r"""The inputs carry noise $\boldsymbol\xi$ with the density $\nu$. Minimise the expected sum of squares
(6.39) over all functions $y$, and show that the result is (6.40) with the basis functions (6.41).
"""

from prml_sym.derivations.setups.variations import first_variation, vanishes_everywhere
from prml_sym.script import Exercise, Integral, Sum, diff, subs

ex = Exercise("Regression with noisy inputs")
N, D = ex.sizes("N D")
n, m = ex.indices("n m", N)
u, xi, x = ex.vectors(r"x \xi x_n", D)
t, epsilon = ex.scalars(r"t_n \epsilon")
y, eta = ex.scalars(r"y \eta", of=[u])
nu = ex.scalars(r"\nu", of=[xi], positive=True)

error = ex.define(
    "E", Sum(Integral((y(x[n] + xi) - t[n]) ** 2 * nu(xi), xi), n) / 2, tag="6.39", why="The error is"
)
shifted = ex.step(
    error,
    Sum(Integral((y(u) - t[n]) ** 2 * nu(u - x[n]), u), n) / 2,
    why=r"Put $\mathbf{x} = \mathbf{x}_n + \boldsymbol\xi$ in each integral.",
)
varied = subs(shifted.right, {y(u): y(u) + epsilon * eta(u)})
slope = Sum((y(u) - t[n]) * nu(u - x[n]), n)
ex.step(
    first_variation(shifted.right, y(u), eta(u), epsilon),
    Integral(eta(u) * slope, u),
    why=r"Vary $y$ in the direction of any function $\eta$.",
)
ex.step(
    diff(varied, epsilon, epsilon),
    Integral(eta(u) ** 2 * Sum(nu(u - x[n]), n), u),
    why="The second variation is never negative, so a stationary function is a minimum.",
)
vanishes_everywhere(ex, slope)
ex.step(y(u) * Sum(nu(u - x[n]), n), Sum(t[n] * nu(u - x[n]), n), why="Collect the terms in $y$.")
h = ex.define(
    "h",
    nu(xi) / Sum(nu(u - x[m]), m),
    of=[xi],
    tag="6.41",
    why=r"Normalise the density at this $\mathbf{x}$.",
)
ex.step(y(u), Sum(t[n] * h(u - x[n]), n), tag="6.40")
