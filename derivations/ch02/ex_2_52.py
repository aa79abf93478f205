r"""Show that the von Mises distribution (2.179) takes the shape of a Gaussian about its mode as the
concentration $m$ grows.
"""

from prml_sym.script import (
    Exercise,
    Limit,
    Normal,
    big_O,
    cos,
    exp,
    expansion,
    oo,
    pi,
    proportional,
    sqrt,
    subs,
)

ex = Exercise("A concentrated von Mises distribution is Gaussian")
theta, theta0, xi, alpha = ex.scalars(r"\theta \theta_0 \xi \alpha")
m = ex.scalars("m", positive=True)
I0 = ex.scalars("I_0", of=[m], positive=True)

p = ex.define("p", exp(m * cos(theta - theta0)) / (2 * pi * I0(m)), of=[theta], tag="2.179")
exponent = m * (cos(xi / sqrt(m)) - 1)
shape = ex.step(
    p(theta0 + xi / sqrt(m)) / p(theta0),
    exp(exponent),
    why=r"Put $\xi = \sqrt{m} (\theta - \theta_0)$, and divide by the density at the mode.",
).right
ex.show(
    expansion(cos(alpha), 1 - alpha**2 / 2 + big_O(alpha**4), {alpha: 0}),
    tag="2.299",
    why="Expand the cosine.",
)
ex.show(expansion(exponent, -(xi**2) / 2 + big_O(1 / m), {m: oo}), why="In the exponent, that gives")
limit = ex.step(Limit(shape, m, oo), exp(-(xi**2) / 2), why="So the shape has a limit.").right
ex.show(
    proportional(subs(limit, {xi: sqrt(m) * (theta - theta0)}), Normal(theta, theta0, 1 / m), theta),
    why=r"In terms of $\theta$, it is a Gaussian of precision $m$.",
)
