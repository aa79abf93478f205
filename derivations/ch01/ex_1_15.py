r"""Count the independent coefficients of the terms of degree $M$ of a polynomial in $D$ variables. Factors
commute, so a term is fixed by its indices in falling order, $i_1 \ge \dots \ge i_M$, as in (1.134). Find a
recursion for the count $n_{DM}$, and solve it.
"""

from prml_sym.script import Eq, Exercise, Joint, Product, Sum, factorial, oo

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

p, m, (u, v) = Joint(ex), ex.indices("m", oo), ex.scalars("u v")
j, allowed = p.sequences("j"), ex.scalars(r"\theta", of=[u, v])
count = ex.define(
    "C_M",
    p.sum(Product(allowed(j[m], j[m + 1]), (m, 1, M)), j[1:M]),
    why=r"List a term's indices from the smallest, and let $\theta(u, v)$ be 1 if $u \le v$ and 0 if not. "
    "Then (1.134) has this many terms whose indices are at most $j_{M+1}$.",
)
ex.step(count[1], p.sum(allowed(j[1], j[2]), j[1]), why="Sum over the largest index last.")
ex.step(count[M + 1], p.sum(allowed(j[M + 1], j[M + 2]) * count[M], j[M + 1]))
ex.assume(
    Eq(n[D, 1], Sum(1, i)),
    why=r"At the bound $D$ the count is $n_{DM}$, and $\theta$ ends each sum at $D$. So these two lines read",
)
ex.assume(Eq(n[D, M + 1], Sum(n[i, M], i)), tag="1.135")
ex.step(n[D, 1], c(D, 1), why="So the count is that coefficient at $M = 1$.")
with ex.suppose(Eq(n[D, M], c(D, M)), fix=[M], why="Suppose that it is at some $M$, for every $D$."):
    inner = ex.step(n[D, M + 1], summed.left, why="Then it is at $M + 1$, and so at every $M$.")
    ex.step(n[D, M + 1], c(D, M + 1), tag="1.137", using=[inner, summed])
