r"""Extend exercise 14.3 to any error $E(y)$ that is convex in the prediction $y$: the expected error of a
committee is at most the average of its members' expected errors.
"""

from prml_sym.script import Eq, Exercise, Integral, Sum, for_all, oo

ex = Exercise("A committee under a convex error")
M = ex.sizes("M")
m, k = ex.indices("m", M), ex.indices("k", oo)
x = ex.vectors("x", ex.sizes("D"))
a, b = ex.scalars("a b")
share = ex.scalars(r"\lambda", within=[0, 1])
y = ex.scalars("y_m", of=[x])
p = ex.scalars("p", of=[x], positive=True)
error = ex.scalars("E", of=[a])
chord = error(share * a + (1 - share) * b) <= share * error(a) + (1 - share) * error(b)
ex.assume(for_all(chord, a, b, share), tag="1.114", why="A convex function lies below its chords.")

first = ex.define("u_k", Sum(y[m](x), (m, 1, k)) / k, of=[x], why="Average the first $k$ predictions.")
old, new, weight = first[k](x), y[k + 1](x), k / (k + 1)
between = weight * old + (1 - weight) * new
moved = ex.show(
    for_all(Eq(error(first[k + 1](x)), error(between)), x), why="One more member moves it along a chord."
)
below = ex.show(for_all((k + 1) * error(between) <= k * error(old) + error(new), x), why="By convexity,")
ex.show(for_all((k + 1) * error(first[k + 1](x)) <= k * error(old) + error(new), x), using=[moved, below])
summed = ex.induction(
    for_all(k * error(old) <= Sum(error(y[m](x)), (m, 1, k)), x), k, why="Add these inequalities up."
)
mean = ex.define(r"y_{\mathrm{COM}}", Sum(y[m](x), m) / M, of=[x], tag="14.7", why="The committee predicts")
jensen = ex.show(
    for_all(error(mean(x)) <= Sum(error(y[m](x)), m) / M, x),
    why="At $k = M$ this gives Jensen's inequality (1.115).",
    using=[summed],
)
average = ex.define(
    r"E_{\mathrm{AV}}", Sum(Integral(error(y[m](x)) * p(x), x), m) / M, why="Now average over the input."
)
committee = ex.define(r"E_{\mathrm{COM}}", Integral(error(mean(x)) * p(x), x))
ex.show(committee <= average, tag="14.54", using=[jensen])
