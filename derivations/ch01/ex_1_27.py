r"""Find the condition on the prediction $y$ that minimises the expected loss $|y - t|^q$. Show that $q = 1$
gives the conditional median, and study $q \to 0$. That gives the conditional mode if the target is discrete,
but not in general if it has a density.
"""

from prml_sym.script import Eq, Exercise, Integral, Limit, Rational, Sum, delta, diff, oo, sign, subs

ex = Exercise("The Minkowski loss")
x = ex.vectors("x", ex.sizes("D"))
t, y = ex.scalars("t y")
q = ex.scalars("q", positive=True)
p = ex.scalars("p", of=[t], given=[x], positive=True)

L = ex.define(
    "L",
    Integral(abs(y - t) ** q * p(t, x), t),
    of=[y, q],
    why="The prediction is free at each input, so minimise the inner integral of (1.91).",
)
below, above = (t, -oo, y), (t, y, oo)
cut = ex.step(
    L(y, q),
    Integral((y - t) ** q * p(t, x), below) + Integral((t - y) ** q * p(t, x), above),
    why="Cut it at the prediction.",
)
slope = ex.step(
    diff(cut.right, y),
    q * Integral((y - t) ** (q - 1) * p(t, x), below) - q * Integral((t - y) ** (q - 1) * p(t, x), above),
    why="The moving ends add nothing to the derivative, as the integrand is zero there.",
)
ex.step(
    slope.right,
    q * Integral(abs(y - t) ** (q - 1) * sign(y - t) * p(t, x), t),
    why="So the condition is that this vanishes.",
)
halves = ex.step(
    subs(slope.right, {q: 1}),
    Integral(p(t, x), below) - Integral(p(t, x), above),
    why="For $q = 1$ it asks for equal mass on either side, which is the median.",
)
ex.step(diff(halves.right, y), 2 * p(y, x), why="The second derivative is positive, so that is the minimum.")

K = ex.sizes("K")
j, k = ex.indices("j k", K)
P = ex.scalars("P_k", within=[0, 1])
d = ex.scalars("d", positive=True)
ex.step(
    Limit(d**q, q, 0),
    1,
    why=r"As $q \to 0$, every miss costs the same, whatever its distance $d$, and a hit costs nothing.",
)
with ex.suppose(
    Eq(Sum(P[k], k), 1), why="Let the target take finitely many values, with the probabilities $P_k$."
):
    ex.step(
        Sum((1 - delta(j, k)) * P[k], k),
        1 - P[j],
        why="Predicting value $j$ then has this loss, which is least at the mode.",
    )
half = Rational(1, 2)
mode = ex.step(
    Integral((1 - t) ** q * 2 * t, (t, 0, 1)),
    2 / ((q + 1) * (q + 2)),
    why="But take the density $2t$ on $(0, 1)$. At its mode $y = 1$ the loss is",
)
middle = ex.step(
    Integral(abs(half - t) ** q * 2 * t, (t, 0, 1)), 2 ** (-q) / (q + 1), why="and at $y = 1/2$ it is"
)
ex.show(middle.right < mode.right, why="So here the mode is not the best for any $q$.")
