r"""A variable $z$ has the mean $\mu$ and the variance $\sigma^2$. Show that the over-relaxation update
(11.50), with independent noise $\nu$ of mean zero and variance one, keeps both.
"""

from prml_sym.script import E, Eq, Exercise, sqrt, var

ex = Exercise("Over-relaxation keeps the mean and the variance")
z, nu, mu = ex.scalars(r"z \nu \mu")
sigma = ex.scalars(r"\sigma", positive=True)
alpha = ex.scalars(r"\alpha", within=(-1, 1))

ex.random(z, why="The two variables are independent.")
ex.random(nu)
new = ex.define(
    "z'", mu + alpha * (z - mu) + sigma * sqrt(1 - alpha**2) * nu, tag="11.50", why="The update is"
)
ex.step(E(new), mu + alpha * (E(z) - mu) + sigma * sqrt(1 - alpha**2) * E(nu), why="Expectation is linear,")
ex.step(
    var(new),
    alpha**2 * var(z) + sigma**2 * (1 - alpha**2) * var(nu),
    why="and the variances of independent terms add.",
)
ex.assume(
    Eq(E(z), mu), Eq(var(z), sigma**2), Eq(E(nu), 0), Eq(var(nu), 1), why="Put in the moments that are given."
)
ex.step(E(new), mu)
ex.step(var(new), sigma**2)
