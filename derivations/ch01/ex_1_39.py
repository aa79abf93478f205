r"""Two binary variables take the values $(0, 0)$, $(0, 1)$ and $(1, 1)$ with probability $1/3$ each, and
never $(1, 0)$. Find their entropies, their conditional entropies and their mutual information, and say how
these fit together.
"""

from prml_sym.script import Exercise, Matrix, Sum, delta, log

ex = Exercise("Entropies of two binary variables")
x, y = ex.indices("x y", 1, start=0)

p = ex.define("p", (1 - delta(x, 1) * delta(y, 0)) / 3, of=[x, y])
px = ex.define("p_X", Sum(p(x, y), y), of=[x], why="These are the marginals of $x$ and of $y$.")
py = ex.define("p_Y", Sum(p(x, y), x), of=[y])
possible = x, (y, x, 1)
ex.step(
    Matrix([[p(0, 0), p(0, 1)], [p(1, 0), p(1, 1)]]),
    Matrix([[1, 1], [0, 1]]) / 3,
    why="The joint distribution has the given table.",
)
ex.step(Sum(p(x, y), *possible), 1, why=r"The pairs with $y \ge x$ have all the mass.")

Hx = ex.define("H_X", -Sum(px(x) * log(px(x)), x), why="Each marginal has probabilities $1/3$ and $2/3$.")
Hy = ex.define("H_Y", -Sum(py(y) * log(py(y)), y))
ex.step(Hx, log(3) - 2 * log(2) / 3)
ex.step(Hy, Hx)
Hxy = ex.define(
    "H_{X,Y}",
    -Sum(p(x, y) * log(p(x, y)), *possible),
    why=r"As $0 \ln 0$ counts as zero, the other sums run over the three possible pairs.",
)
ex.step(Hxy, log(3))
Hy_x = ex.define(
    "H_{Y|X}",
    -Sum(p(x, y) * log(p(x, y) / px(x)), *possible),
    why="The product rule gives the conditional distributions.",
)
Hx_y = ex.define("H_{X|Y}", -Sum(p(x, y) * log(p(x, y) / py(y)), *possible))
ex.step(Hy_x, 2 * log(2) / 3)
ex.step(Hx_y, Hy_x)
shared = ex.define("I", -Sum(p(x, y) * log(px(x) * py(y) / p(x, y)), *possible), tag="1.120")
ex.step(shared, log(3) - 4 * log(2) / 3)
ex.step(Hx, Hx_y + shared, why="Each entropy has a part of its own, and a part that they share.")
ex.step(Hy, shared + Hy_x)
ex.step(
    Hxy,
    Hx_y + shared + Hy_x,
    why=r"Drawn to scale as bars, they overlap in the mutual information,"
    r" $\begin{array}{l} \overbrace{\hspace{12.7em}}^{H_X} \\"
    r" \underbrace{\hspace{9.2em}}_{H_{X|Y}} \underbrace{\hspace{3.5em}}_{I}"
    r" \underbrace{\hspace{9.2em}}_{H_{Y|X}} \\"
    r" \hspace{9.2em} \underbrace{\hspace{12.7em}}_{H_Y} \end{array}$"
    " and together they span the joint entropy.",
)
