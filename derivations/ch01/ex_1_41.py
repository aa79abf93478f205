r"""Show that the mutual information of two variables is the entropy of either one, less its conditional
entropy given the other.
"""

from prml_sym.script import Exercise, Integral, log

ex = Exercise("Mutual information and conditional entropy")
x, y = ex.scalars("x y")
p = ex.scalars("p", of=[x, y], positive=True)

px = ex.define("p_x", Integral(p(x, y), y), of=[x], why="The sum rule gives the marginals.")
py = ex.define("p_y", Integral(p(x, y), x), of=[y])
shared = ex.define("I", -Integral(p(x, y) * log(px(x) * py(y) / p(x, y)), x, y), tag="1.120")
Hx = ex.define("H_x", -Integral(px(x) * log(px(x)), x))
Hy = ex.define("H_y", -Integral(py(y) * log(py(y)), y))
Hx_y = ex.define(
    "H_{x|y}",
    -Integral(p(x, y) * log(p(x, y) / py(y)), x, y),
    why="By the product rule, these quotients are the conditional densities.",
)
Hy_x = ex.define("H_{y|x}", -Integral(p(x, y) * log(p(x, y) / px(x)), x, y), tag="1.111")

first = -Integral(p(x, y) * log(px(x)), x, y)
ex.step(shared, first - Hx_y, why="Split the logarithm, keeping $p_y$ with the joint density.")
ex.step(first, Hx, why="In the first term, $y$ integrates out.")
ex.step(shared, Hx - Hx_y, tag="1.121")
ex.step(shared, -Integral(p(x, y) * log(py(y)), x, y) - Hy_x, why="Now keep $p_x$ there instead.")
ex.step(shared, Hy - Hy_x)
