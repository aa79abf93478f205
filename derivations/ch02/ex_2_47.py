r"""Show that Student's distribution (2.159) becomes a Gaussian as $\nu \to \infty$."""

from prml_sym.script import Exercise, Limit, Normal, St, big_O, exp, expansion, log, oo, proportional

ex = Exercise("Student's distribution tends to a Gaussian")
x, mu = ex.scalars(r"x \mu")
lam, nu = ex.scalars(r"\lambda \nu", positive=True)

square = lam * (x - mu) ** 2
shape = (1 + square / nu) ** (-(nu + 1) / 2)
ex.show(proportional(St(x, mu, lam, nu), shape, x), why="Keep the factor that depends on $x$,")
exponent = ex.step(log(shape), -(nu + 1) / 2 * log(1 + square / nu), why="and take its logarithm.").right
ex.show(
    expansion(log(1 + square / nu), square / nu + big_O(1 / nu**2), {nu: oo}),
    why=r"Expand for large $\nu$.",
)
ex.step(Limit(exponent, nu, oo), -square / 2, why="Only the first order survives.")
ex.step(Limit(shape, nu, oo), exp(-square / 2), why="This is the shape of a Gaussian.")
ex.step(
    Limit(St(x, mu, lam, nu), nu, oo),
    Normal(x, mu, 1 / lam),
    why="By Stirling's formula, the constant tends to the Gaussian's too.",
)
