r"""Show that exchanging the labels of the $K$ distinct components of a mixture gives $K!$ settings of the
parameters that all have the same density.
"""

from prml_sym.script import Eq, Exercise, Product, Sum, factorial

ex = Exercise("The relabellings of a mixture")
K, D, M = ex.sizes("K D M")
k, j, i = ex.indices("k j i", K)
x, theta = ex.vectors("x", D), ex.vectors(r"\theta_k", M)
any_theta = ex.vectors(r"\theta", M)
mixing = ex.scalars(r"\pi_k", positive=True)
p = ex.scalars("p", of=[x], given=[any_theta], positive=True)
P = ex.scalars("P_{kj}", within={0, 1})

ex.assume(Eq(Sum(P[k, j], j), 1), why="Let $P_{kj}$ be 1 if label $k$ goes to component $j$, and else 0.")
with ex.suppose(Eq(Sum(P[k, j], k), 1), why="A relabelling uses each component once."):
    ex.step(
        Sum(Sum(P[k, j] * mixing[j] * p(x, theta[j]), j), k),
        Sum(mixing[j] * p(x, theta[j]), j),
        why="So it only reorders the terms of the density.",
    )
free = ex.define(
    "c_k",
    Sum(1 - Sum(P[i, j], (i, 1, k - 1)), j),
    why="Give out the labels in turn. Label $k$ may go to any component that has none of the earlier ones.",
)
each = ex.step(free[k], K - k + 1, why="Their number does not depend on the earlier choices.")
ways = Product(K - i + 1, (i, 1, k))
counted = ex.induction(
    Eq(ways, factorial(K) / factorial(K - k)), k, why="So the numbers of choices multiply."
)
ex.step(
    Product(each.right, k),
    factorial(K),
    why="All $K$ labels can thus be given out in this many ways.",
    using=[counted],
)
