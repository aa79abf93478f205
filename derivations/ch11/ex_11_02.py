r"""Let $z$ be uniform on $(0, 1)$, and let $h$ be the distribution function (11.6) of a positive density $p$.
Show that $y = h^{-1}(z)$ has the density $p$.
"""

from prml_sym.script import Eq, Exercise, Integral, Uniform, diff, oo

ex = Exercise("Sampling by the inverse distribution function")
y, u = ex.scalars(r"y \widehat{y}")
p = ex.scalars("p", of=[y], positive=True)

h = ex.define("h", Integral(p(u), (u, -oo, y)), of=[y], tag="11.6", why="The distribution function is")
ex.step(diff(h(y), y), p(y), why="It rises, and so has an inverse, since")
above = Integral(p(u), (u, y, oo))
whole = ex.step(h(y) + above, Integral(p(u), u), why="The rest of the mass lies above $y$.")
ex.assume(Eq(whole.left, 1), why="The whole mass is one.")
ex.show(h(y) > 0, why="So the values of $h$ are ones that $z$ can take.")
ex.show(h(y) < 1)
ex.step(
    Uniform(h(y), 0, 1) * abs(diff(h(y), y)),
    p(y),
    why="Put $z = h(y)$ in the change of variables (11.5).",
)
