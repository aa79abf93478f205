r"""A function is strictly convex if it lies below each of its chords. Relate this to a positive second
derivative. That is sufficient, but the converse gives only $f'' \ge 0$.
"""

from prml_sym.script import Eq, Exercise, Limit, diff, for_all, subs

ex = Exercise("Chords and the second derivative")
x, a, b, h, xi, zeta = ex.scalars(r"x a b h \xi \zeta")
lam = ex.scalars(r"\lambda", within=(0, 1))
f = ex.scalars("f", of=[x])

first = ex.define("f'", diff(f(x), x), of=[x])
second = ex.define("f''", diff(f(x), x, x), of=[x])
c = ex.define("c", lam * a + (1 - lam) * b, why="Take a point between the ends of a chord.")
gap = lam * f(a) + (1 - lam) * f(b) - f(c)
with ex.suppose(a < b):
    ex.assume(
        Eq(f(a), f(c) + first(c) * (a - c) + second(xi) * (a - c) ** 2 / 2),
        Eq(f(b), f(c) + first(c) * (b - c) + second(zeta) * (b - c) ** 2 / 2),
        cite="Taylor's theorem, with Lagrange's remainder",
        why=r"For some $\xi$ and $\zeta$,",
    )
    mixed = ex.step(
        gap,
        lam * (1 - lam) * (b - a) ** 2 * ((1 - lam) * second(xi) + lam * second(zeta)) / 2,
        why="In the weighted sum, the linear terms cancel.",
    )
    with ex.suppose(second(xi) > 0, second(zeta) > 0, why="If the second derivative is positive everywhere,"):
        ex.show(f(c) < lam * f(a) + (1 - lam) * f(b), why="the function lies below the chord.", using=[mixed])

difference = f(x + h) + f(x - h) - 2 * f(x)
with ex.suppose(
    for_all(difference >= 0, h), why=r"Conversely, the chords with $\lambda = 1/2$ about a point give"
):
    limit = Limit(difference / h**2, h, 0)
    ex.show(limit >= 0, why="Divide by $h^2$, and let the chord shrink. The weak inequality survives,")
    ex.step(limit, second(x), why="and the limit is the second derivative.")
with ex.suppose(a < b, why="No more can be said. Take $f(x) = x^4$, and any chord."):
    quartic = {f(x): x**4}
    bracket = (a + b) ** 2 + 2 * c**2 + lam * (1 - lam) * (b - a) ** 2
    ex.step(
        subs(gap, quartic),
        lam * (1 - lam) * (b - a) ** 2 * bracket,
        why="It lies strictly below each chord,",
    )
    least = lam * (1 - lam) * (b - a) ** 2
    ex.show(bracket >= least)
    ex.show(least > 0)
ex.step(subs(diff(x**4, x, x), {x: 0}), 0, why="and yet its second derivative has a zero.")
