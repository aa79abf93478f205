r"""Show that if $a$ is independent of the pair $b, c$ given $d$, then $a$ is independent of $b$ given $d$.
The variables are discrete, with any numbers of states, and $p_{abcd}$ is their joint probability.
"""

from prml_sym.script import Eq, Exercise, Sum

ex = Exercise("Conditional independence survives marginalisation")
A, B, C, D = ex.sizes("A B C D")
(a, i), (b, j), (c, k) = ex.indices("a i", A), ex.indices("b j", B), ex.indices("c k", C)
d = ex.indices("d", D)
p = ex.scalars("p_{abcd}", within=[0, 1])

q = ex.define("q_{abcd}", p[a, b, c, d] / Sum(p[i, j, k, d], i, j, k), why="Write $q$ for $p(a, b, c | d)$.")
first = ex.define("f_{ad}", Sum(q[a, j, k, d], j, k), why="The sum rule gives $p(a | d)$ and $p(b, c | d)$.")
pair = ex.define("g_{bcd}", Sum(q[i, b, c, d], i))
ex.assume(Eq(q[a, b, c, d], first[a, d] * pair[b, c, d]), why="By hypothesis, $q$ is their product.")
marginal = Sum(q[a, b, c, d], c)
ex.step(marginal, Sum(first[a, d] * pair[b, c, d], c), why="Sum over $c$ to get $p(a, b | d)$.")
ex.step(
    marginal,
    first[a, d] * Sum(q[i, b, c, d], i, c),
    why="The first factor is free of $c$, so this is $p(a | d) p(b | d)$.",
)
