r"""Expand the middle factor of (6.25) as a power series, to show that the Gaussian kernel (6.23) is the inner
product of feature vectors with infinitely many entries.
"""

from prml_sym.script import Eq, Exercise, Matrix, Product, Sum, exp, factorial, kron, norm, oo, sqrt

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
L, P = ex.sizes("L P")
so_far = ex.vectors(r"\phi", L, of=[u])
term = c[m](u) * c[m](v) * (u.T @ v) ** m
ex.step(Sum(term, (m, 0, 0)), c[0](u) * c[0](v), why="The first term has the one feature $c_0$.")
monomials = ex.define(
    r"\widetilde{\psi}",
    kron(u, psi(u)),
    of=[u],
    why=r"Build the others by induction. Raise a list $\boldsymbol\psi$ of monomials by one degree.",
)
product = ex.step(
    monomials(u).T @ monomials(v), (u.T @ v) * (psi(u).T @ psi(v)), why="Their inner product is"
)
longer = ex.define(
    r"\widetilde{\phi}",
    Matrix([[so_far(u)], [c[P](u) * monomials(u)]]),
    of=[u],
    why=r"Append them, with their coefficient, to the list $\boldsymbol\phi$ of the features so far.",
)
earlier = so_far(u).T @ so_far(v)
ex.step(
    longer(u).T @ longer(v),
    earlier + c[P](u) * c[P](v) * product.left,
    why="That adds a term.",
)
with ex.suppose(
    Eq(psi(u).T @ psi(v), (u.T @ v) ** (P - 1)),
    Eq(earlier, Sum(term, (m, 0, P - 1))),
    why="Let the two lists serve up to the degree $P - 1$, as 1 and $c_0$ do for $P = 1$.",
):
    power = ex.step(
        product.right, (u.T @ v) ** P, why="Then the new ones serve up to $P$, so the list never ends."
    )
    ex.step(earlier + c[P](u) * c[P](v) * power.right, Sum(term, (m, 0, P)))
i, s = ex.indices("i", D), ex.scalars("s")
f = ex.define(
    "f_m",
    exp(-(s**2) / (2 * sigma**2)) * s**m / (sigma**m * sqrt(factorial(m))),
    of=[s],
    why="With like monomials collected, each feature is a product of $D$ of the functions",
)
ex.step(k(u, v), Product(Sum(f[m](u[i]) * f[m](v[i]), m), i), why="Indeed")
