r"""Two discrete variables $x_a$ and $x_b$ of a factor tree share no factor. Find their joint distribution
with the sum-product algorithm, by clamping one of them to each of its values. Write $F_{ijr}$ for the product
of all the factors when $x_a = i$, $x_b = j$, and the remaining variables are in the joint state $r$.
"""

from prml_sym.script import Exercise, Sum, delta

ex = Exercise("A pairwise marginal by clamping")
A, B, R = ex.sizes("A B R")
i, (j, v), r = ex.indices("i", A), ex.indices("j v", B), ex.indices("r", R)
F = ex.scalars("F_{ijr}", positive=True)

joint = ex.define("p_{ijr}", F[i, j, r] / Sum(F[i, j, r], i, j, r), why="The joint distribution is")
single = ex.define("q_v", Sum(joint[i, v, r], i, r), why="One run of the algorithm gives $p(x_b = v)$.")
clamped = ex.define(
    "m_{iv}",
    Sum(F[i, j, r] * delta(j, v), j, r),
    why=r"To clamp $x_b$ to $v$, attach to it the factor $\delta_{jv}$. The graph is still a tree, so a run "
    "on it gives the product of the messages that reach $x_a$ as",
)
ex.step(clamped[i, v], Sum(F[i, v, r], r), why="Only the term with $j = v$ is left.")
conditional = clamped[i, v] / Sum(clamped[i, v], i)
ex.step(conditional, Sum(joint[i, v, r], r) / single[v], why="Normalised, this is $p(x_a = i | x_b = v)$.")
ex.step(
    conditional * single[v],
    Sum(joint[i, v, r], r),
    why="So one run for each $v$ gives the whole table of $p(x_a = i, x_b = v)$.",
)
