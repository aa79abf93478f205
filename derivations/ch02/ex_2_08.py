r"""Show that the mean of $x$ is the mean of its conditional mean $m(y)$, and that its variance is the mean of
its conditional variance $v(y)$ plus the variance of $m(y)$.
"""

from prml_sym.script import Eq, Exercise, Integral

ex = Exercise("Total expectation and total variance")
x, y = ex.scalars("x y")
p = ex.scalars("p", of=[x, y], positive=True)
ex.assume(Eq(Integral(p(x, y), x, y), 1))

py = ex.define(
    "p", Integral(p(x, y), x), of=[y], why="The conditional density is the joint over the marginal."
)
m = ex.define("m", Integral(x * p(x, y) / py(y), x), of=[y])
v = ex.define("v", Integral((x - m(y)) ** 2 * p(x, y) / py(y), x), of=[y])
mu = ex.define(r"\mu", Integral(x * p(x, y), x, y), why="This is the mean of $x$.")
ex.step(Integral(m(y) * py(y), y), mu, tag="2.270", why="In the mean of $m(y)$, the marginal cancels.")

ex.step(Integral((x - m(y)) * p(x, y), x), 0, why="For each $y$, the deviation from $m(y)$ averages to zero.")
ex.step(
    Integral((x - mu) ** 2 * p(x, y), x),
    (v(y) + (m(y) - mu) ** 2) * py(y),
    why="So there is no cross term when the square is expanded about $m(y)$.",
)
ex.step(
    Integral((x - mu) ** 2 * p(x, y), y, x),
    Integral(v(y) * py(y), y) + Integral((m(y) - mu) ** 2 * py(y), y),
    tag="2.271",
    why="Integrate over $y$.",
)
