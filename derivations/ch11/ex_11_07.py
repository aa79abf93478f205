r"""Let $u$ be uniform, and $y = b \tan u + c$. Show that $y$ has the Cauchy form (11.16). The interval of $u$
is corrected to $(-\pi/2, \pi/2)$.
"""

from prml_sym.script import Exercise, Integral, Uniform, arctan, diff, pi, tan

ex = Exercise("A Cauchy proposal")
y, c = ex.scalars("y c")
b = ex.scalars("b", positive=True)
u = ex.scalars("u", within=(-pi / 2, pi / 2))

f = ex.define("f", b * tan(u) + c, of=[u], why="The map is")
ex.step(diff(f(u), u), b * (1 + tan(u) ** 2), why="It rises, so it has an inverse.")
g = ex.define("g", arctan((y - c) / b), of=[y], why="Solving $y = f(u)$ gives $u = g(y)$, with")
ex.step(f(g(y)), y, why="Indeed $f$ undoes $g$.")
ex.step(diff(g(y), y), 1 / (b * (1 + (y - c) ** 2 / b**2)), why="Its derivative is positive.")
density = ex.step(
    Uniform(g(y), -pi / 2, pi / 2) * diff(g(y), y),
    1 / (pi * b * (1 + (y - c) ** 2 / b**2)),
    why="By the change of variables (11.5), $y$ has the density",
)
ex.step(Integral(density.right, y), 1, why=r"So (11.16) has mass one when $k = 1 / (\pi b)$.")
