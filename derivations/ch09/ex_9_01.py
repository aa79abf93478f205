r"""Show that the $K$-means algorithm stops after finitely many iterations: neither of its steps raises the
distortion (9.1), each assignment of the points has one best set of means, and the assignments are finite in
number.
"""

from prml_sym.script import Eq, Exercise, Sum, norm, sign

ex = Exercise("$K$-means converges")
N, D, K, T = ex.sizes("N D K T")
n, k = ex.indices("n", N), ex.indices("k", K)
x, mu = ex.vectors(r"x_n \mu_k", D)
r = ex.scalars("r_{nk}", within={0, 1})

with ex.suppose(Eq(Sum(r[n, k], k), 1), why="Each point is assigned to one cluster."):
    distance = ex.define("d_{nk}", norm(x[n] - mu[k]) ** 2)
    J = ex.define("J", Sum(r[n, k] * distance[n, k], n, k), tag="9.1", why="The distortion is")
    c = ex.scalars("c_n", within=ex.ranges[k])
    nearest = distance[n, c[n]]
    with ex.suppose(
        nearest <= distance[n, k], why="One step gives each point its nearest mean, number $c_n$."
    ):
        saved = ex.step(
            J - Sum(nearest, n), Sum(r[n, k] * (distance[n, k] - nearest), n, k), why="That lowers $J$ by"
        )
        ex.show(saved.right >= 0, why="which has no negative term.")

    centre = ex.vectors("m_k", D)
    ex.assume(
        Eq(Sum(r[n, k] * (x[n] - centre[k]), n), 0),
        tag="9.3",
        why=r"The other step moves each mean to the centre $\mathbf{m}_k$ of its cluster, where",
    )
    excess = Sum(r[n, k] * norm(mu[k] - centre[k]) ** 2, n, k)
    least = Sum(r[n, k] * norm(x[n] - centre[k]) ** 2, n, k)
    cross = Sum((mu[k] - centre[k]).T @ Sum(r[n, k] * (x[n] - centre[k]), n), k)
    split = ex.step(J, least + excess - 2 * cross, why="Expand each square about the centre.")
    vanishes = ex.step(cross, 0, why="The cross terms vanish, and the second sum is not negative.")
    gain = ex.show(excess >= 0)
    ex.show(
        least <= J,
        why="So this step does not raise $J$ either, and no means do better.",
        using=[split, vanishes, gain],
    )

S = ex.sizes("S")
s, t, i = ex.indices("s", S), ex.indices("t", T), ex.indices("i", T, start=0)
F, a = ex.scalars("F_s"), ex.scalars("a_i", within=ex.ranges[s])
ex.assume(
    F[a[t]] < F[a[t - 1]],
    why="After an iteration, $J$ depends on the assignment alone. Number the $S = K^N$ assignments, and "
    "let $F_s$ be the least distortion of each. Suppose that it falls $T$ times, along $a_0$ to $a_T$,",
)
lead = ex.define(
    "b_{is}", sign(F[a[i]] - F[s]), why="and mark each assignment as better or worse than the current one."
)
drop = lead[t - 1, s] - lead[t, s]
each = ex.step(drop, abs(drop), why="No mark ever rises,")
some = ex.show(Sum(abs(drop), s) >= 1, why="and in each iteration that of the new assignment falls.")
total = Sum(abs(drop), t, s)
many = ex.show(total >= T, using=[some])
same = ex.show(total <= Sum(drop, t, s), using=[each])
overall = Sum(lead[0, s] - lead[T, s], s)
summed = ex.show(Sum(drop, t, s) <= overall, why="But the falls telescope,")
few = ex.show(overall <= 2 * S, why="and no mark can fall by more than two in all.")
ex.show(T <= 2 * S, why="So $J$ cannot go on falling.", using=[many, same, summed, few])
