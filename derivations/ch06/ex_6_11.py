r"""Expand the middle factor of (6.25) as a power series, to show that the Gaussian kernel (6.23) is the inner
product of feature vectors with infinitely many entries.
"""

from prml_sym.script import Eq, Exercise, Sum, exp, factorial, kron, norm, oo, sqrt

ex = Exercise("The features of the Gaussian kernel")
D, M = ex.sizes("D M")
m = ex.indices("m", oo, start=0)
u, v = ex.vectors("x x'", D)
sigma = ex.scalars(r"\sigma", positive=True)
psi = ex.vectors(r"\psi", M, of=[u])

k = ex.define("k", exp(-(norm(u - v) ** 2) / (2 * sigma**2)), of=[u, v], tag="6.23", why="The kernel is")
ex.step(norm(u - v) ** 2, u.T @ u + v.T @ v - 2 * u.T @ v, tag="6.24", why="Expand the square.")
ex.step(
    k(u, v),
    exp(-u.T @ u / (2 * sigma**2)) * exp(u.T @ v / sigma**2) * exp(-v.T @ v / (2 * sigma**2)),
    tag="6.25",
)
ex.step(
    exp(u.T @ v / sigma**2),
    Sum((u.T @ v / sigma**2) ** m / factorial(m), m),
    why="The middle factor is a power series.",
)
c = ex.define(
    "c_m",
    exp(-u.T @ u / (2 * sigma**2)) / (sigma**m * sqrt(factorial(m))),
    of=[u],
    why="Share each coefficient between the two arguments.",
)
ex.step(k(u, v), Sum(c[m](u) * c[m](v) * (u.T @ v) ** m, m))
ex.show(c[m](u) > 0, why="No term of the series is missing.")
with ex.suppose(fix=[m]):
    ex.assume(
        Eq(psi(u).T @ psi(v), (u.T @ v) ** m),
        why=r"Build features for each power in turn. For $m = 0$ the one feature is 1. Let $\boldsymbol\psi$ "
        "serve for the power $m$.",
    )
    ex.step(
        kron(u, psi(u)).T @ kron(v, psi(v)),
        (u.T @ v) ** (m + 1),
        why="Then its products with the coordinates serve for the next. So the features are the monomials.",
    )
