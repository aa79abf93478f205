r"""A polynomial in $D$ variables has $n(D, m)$ free coefficients of degree $m$, as in (1.137). Count its free
coefficients up to degree $M$, find how the count grows when one of $D$ and $M$ is large, and evaluate it for
cubics in 10 and in 100 variables.
"""

from prml_sym.script import Eq, Exercise, Gamma, Limit, Sum, factorial, oo, subs

ex = Exercise("The number of coefficients of a polynomial")
D = ex.sizes("D")
M = ex.indices("M", oo, start=0)
m = ex.indices("m", M, start=0)
z = ex.scalars("z", positive=True)

n = ex.define("n", factorial(D + m - 1) / (factorial(D - 1) * factorial(m)), of=[D, m], tag="1.137")
count = ex.define(
    "N", Sum(n(D, m), m), of=[D, M], tag="1.138", why="Terms of different degrees are independent."
)
closed = factorial(D + M) / (factorial(D) * factorial(M))
ex.step(closed + n(D, M + 1), subs(closed, {M: M + 1}), why="This identity will add one more degree.")
ex.induction(Eq(count(D, M), closed), M, tag="1.139")

smooth = ex.step(
    closed,
    Gamma(D + M + 1) / (Gamma(D + 1) * Gamma(M + 1)),
    why="With gamma functions, the count has a meaning for real arguments.",
).right
ex.step(
    Limit(subs(smooth, {D: z}) / z**M, z, oo),
    1 / factorial(M),
    why=r"Write $z$ for a large $D$. By Stirling's formula (1.140), the count grows like $D^M$.",
)
ex.step(
    Limit(subs(smooth, {M: z}) / z**D, z, oo),
    1 / factorial(D),
    why="Likewise, for a large $M$ it grows like $M^D$.",
)
ex.step(count(10, 3), 286, why="Here are the two cubics.")
ex.step(count(100, 3), 176851)
