r"""Show that a step of Gibbs sampling obeys detailed balance (11.40). The step draws one variable $z$ anew,
and keeps all the others, $\mathbf{r}$, as they are.
"""

from prml_sym.script import Exercise, Integral

ex = Exercise("Gibbs sampling obeys detailed balance")
D = ex.sizes("D")
z, new, s = ex.scalars(r"z z' \widehat{z}")
r = ex.vectors("r", D)
p = ex.scalars("p", of=[z, r], positive=True)

marginal = ex.define("m", Integral(p(s, r), s), of=[r], why="The other variables have the marginal")
T = ex.define(
    "T",
    p(new, r) / marginal(r),
    of=[z, new],
    why="The step draws from the conditional, whatever the old value. So it leads from $z$ to $z'$ by",
)
ex.step(p(z, r) * T(z, new), p(z, r) * p(new, r) / marginal(r), why="Weight it by the chance of its start.")
ex.step(
    p(z, r) * T(z, new), p(new, r) * T(new, z), tag="11.40", why="This is symmetric in the two values, so"
)
ex.step(Integral(p(z, r) * T(z, new), z), p(new, r), tag="11.41", why="Hence the step leaves $p$ invariant.")
