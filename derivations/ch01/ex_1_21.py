r"""Show that $0 \le a \le b$ gives $a \le \sqrt{ab}$. Deduce a bound on the probability of a mistake when two
classes are separated by the best decision regions. Here $p_k(x)$ is the joint density $p(x, \mathcal{C}_k)$.
"""

from prml_sym.script import Exercise, Integral, Min, oo, sqrt

ex = Exercise("A bound on the error of the best classifier")
a, b, x = ex.scalars("a b x")
p1, p2 = ex.scalars("p_1 p_2", of=[x], within=[0, oo])

with ex.suppose(a >= 0, a <= b):
    ex.show(a**2 <= a * b, why="Multiply by $a$,")
    ex.show(a <= sqrt(a * b), why="and take roots.")

mistake = ex.define(
    r"p_{\mathrm{mistake}}",
    Integral(Min(p1(x), p2(x)), x),
    why="The best rule picks the likelier class at each point, so it errs with the smaller density.",
)
ex.show(Min(p1(x), p2(x)) <= sqrt(p1(x) * p2(x)), why="Take the smaller density as $a$.")
ex.show(mistake <= Integral(sqrt(p1(x) * p2(x)), x), tag="1.150", why="Integrate both sides.")
