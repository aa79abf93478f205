r"""Let $x$ have a fixed density $q$ that is nowhere zero. Show that a monotone change of variable $y = f(x)$
can give $y$ any positive density $p$, and find the differential equation of $f$.
"""

from prml_sym.script import Eq, Exercise, Integral, diff, oo

ex = Exercise("Any density by a change of variable")
x, y, s = ex.scalars("x y s")
p, q = ex.scalars("p q", of=[x], positive=True)
f = ex.scalars("f", of=[x])(x)

Q = ex.define("Q", Integral(q(s), (s, -oo, x)), of=[x], why="Take the two distribution functions.")
P = ex.define("P", Integral(p(s), (s, -oo, y)), of=[y])
ex.step(diff(Q(x), x), q(x), why="Both rise from zero to one, so $P$ has an inverse.")
ex.step(diff(P(y), y), p(y))
change = ex.step(
    diff(P(f) - Q(x), x),
    p(f) * diff(f, x) - q(x),
    why="For any $f$, the chain rule gives",
)
ex.solve(
    Eq(change.right, 0),
    diff(f, x),
    q(x) / p(f),
    why="Choose $f(x) = P^{-1}(Q(x))$. Then the difference is zero for every $x$, and so is its derivative.",
)
ex.show(diff(f, x) > 0, why="So $f$ is monotone. It is steep where it must spread the mass thinly.")
ex.step(q(x) / abs(diff(f, x)), p(f), why="By (1.27), the density of $y$ at $f(x)$ is the one that we want.")
