r"""Show that if $a$ is independent of the pair $b, c$ given $d$, then $a$ is independent of $b$ given $d$.
The variables are discrete, with any numbers of states, and $p_{abcd}$ is their joint probability.
"""

from prml_sym.script import Eq, Exercise, Sum

ex = Exercise("Conditional independence survives marginalisation")
A, B, C, D = ex.sizes("A B C D")
a, b, c, d = ex.indices("a", A), ex.indices("b", B), ex.indices("c", C), ex.indices("d", D)
p = ex.scalars("p_{abcd}", within=[0, 1])

given = ex.define(
    "q_{abcd}", p[a, b, c, d] / Sum(p[a, b, c, d], a, b, c), why="Write $q$ for $p(a, b, c | d)$."
)
q = given[a, b, c, d]
ex.assume(
    Eq(q, Sum(q, b, c) * Sum(q, a)), why="By the sum rule, $p(a, b, c | d) = p(a | d) p(b, c | d)$ reads"
)
ex.step(Sum(q, c), Sum(Sum(q, b, c) * Sum(q, a), c), why="Sum both sides over $c$.")
ex.step(
    Sum(q, c),
    Sum(q, b, c) * Sum(q, a, c),
    why="The first factor is free of $c$, so $p(a, b | d) = p(a | d) p(b | d)$.",
)
