r"""Two binary variables take the values $(0, 0)$, $(0, 1)$ and $(1, 1)$ with probability $1/3$ each, and never
$(1, 0)$. Find their entropies, their conditional entropies and their mutual information, and say how these
fit together.
"""

from prml_sym.script import Exercise, Sum, delta, log

ex = Exercise("Entropies of two binary variables")
x, y = ex.indices("x y", 1, start=0)

p = ex.define("p", (1 - delta(x, 1) * delta(y, 0)) / 3, of=[x, y])
px = ex.define("p_1", Sum(p(x, y), y), of=[x], why="These are the marginals of $x$ and of $y$.")
py = ex.define("p_2", Sum(p(x, y), x), of=[y])
possible = x, (y, x, 1)

Hx = ex.step(-Sum(px(x) * log(px(x)), x), log(3) - 2 * log(2) / 3, why=r"First find $\mathrm{H}[x]$.")
Hy = ex.step(-Sum(py(y) * log(py(y)), y), log(3) - 2 * log(2) / 3, why=r"$\mathrm{H}[y]$ is the same.")
Hxy = ex.step(
    -Sum(p(x, y) * log(p(x, y)), *possible),
    log(3),
    why=r"For $\mathrm{H}[x, y]$, sum over the three possible pairs, which have $y \ge x$.",
)
Hy_x = ex.step(
    -Sum(p(x, y) * log(p(x, y) / px(x)), *possible),
    2 * log(2) / 3,
    why=r"The product rule gives $\mathrm{H}[y | x]$,",
)
Hx_y = ex.step(
    -Sum(p(x, y) * log(p(x, y) / py(y)), *possible),
    2 * log(2) / 3,
    why=r"and $\mathrm{H}[x | y]$.",
)
shared = ex.step(
    -Sum(p(x, y) * log(px(x) * py(y) / p(x, y)), *possible),
    log(3) - 4 * log(2) / 3,
    why=r"This is $\mathrm{I}[x, y]$.",
)
ex.step(
    Hx_y.right + shared.right,
    Hx.right,
    why="Draw the two entropies as overlapping discs. The overlap is the mutual information,",
)
ex.step(Hx_y.right + shared.right + Hy_x.right, Hxy.right, why="and the union is the joint entropy.")
