r"""Show that $0 \le a \le b$ gives $a \le \sqrt{ab}$. Deduce a bound on the probability of a mistake when two
classes are separated by the best decision regions. Here $p_k$ is the joint density of $\mathbf{x}$ and the
class $\mathcal{C}_k$.
"""

from prml_sym.script import Exercise, Integral, Min, cases, oo, sqrt, subs

ex = Exercise("A bound on the error of the best classifier")
a, b = ex.scalars("a b")
x = ex.vectors("x", ex.sizes("D"))
p1, p2 = ex.scalars("p_1 p_2", of=[x], within=[0, oo])
r = ex.scalars("r", of=[x], within=[0, 1])

with ex.suppose(a >= 0, a <= b):
    ex.show(a**2 <= a * b, why="Multiply by $a$,")
    ex.show(a <= sqrt(a * b), why="and take roots.")

wrong = r(x) * p2(x) + (1 - r(x)) * p1(x)
mistake = ex.define(
    r"p_{\mathrm{mistake}}",
    Integral(wrong, x),
    tag="1.78",
    why=r"Let $r$ be 1 in the region $\mathcal{R}_1$, and 0 in $\mathcal{R}_2$.",
)
smaller = Min(p1(x), p2(x))
ex.show(wrong >= smaller, why="Whatever the regions, the integrand is at least the smaller density.")
likelier = ex.define("r^*", cases((1, p1(x) > p2(x)), (0, None)), of=[x], why="Now pick the likelier class.")
best = {r(x): likelier(x)}
ex.step(
    subs(wrong, best),
    smaller,
    why="That attains the bound, so these regions are the best.",
)
least = ex.step(subs(mistake, best), Integral(smaller, x), why="Their probability of a mistake is")
ex.show(smaller <= sqrt(p1(x) * p2(x)), why="Take the smaller density as $a$.")
ex.show(least.right <= Integral(sqrt(p1(x) * p2(x)), x), tag="1.150", why="Integrate both sides.")
