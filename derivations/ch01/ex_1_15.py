r"""Count the independent coefficients of the terms of degree $M$ of a polynomial in $D$ variables. Factors
commute, so a term is fixed by its indices in falling order, $i_1 \ge \dots \ge i_M$, as in (1.134). Find a
recursion for the count $n_{DM}$, and solve it.
"""

from prml_sym.script import Eq, Exercise, Sum, factorial, oo

ex = Exercise("The number of terms of one degree")
D, M = ex.indices("D M", oo)
i = ex.indices("i", D)
n = ex.scalars("n_{DM}")

c = ex.define(
    "c",
    factorial(D + M - 1) / (factorial(D - 1) * factorial(M)),
    of=[D, M],
    why="We shall need the binomial coefficients",
)
ex.step(c(D, M + 1) + c(D + 1, M), c(D + 1, M + 1), why="They obey Pascal's rule.")
summed = ex.induction(Eq(Sum(c(i, M), i), c(D, M + 1)), D, tag="1.136")

ex.assume(Eq(n[D, 1], Sum(1, i)), why="The count is the nested sum (1.134) of ones. At depth one it is")
ex.assume(
    Eq(n[D, M + 1], Sum(n[i, M], i)),
    tag="1.135",
    why="A further sum, over the first index $i$, holds a nested sum whose indices are at most $i$.",
)
ex.step(n[D, 1], c(D, 1), why="So the count is that coefficient at $M = 1$.")
with ex.suppose(Eq(n[D, M], c(D, M)), fix=[M], why="Suppose that it is at some $M$, for every $D$."):
    inner = ex.step(n[D, M + 1], summed.left, why="Then it is at $M + 1$, and so at every $M$.")
    ex.step(n[D, M + 1], c(D, M + 1), tag="1.137", using=[inner, summed])
