r"""Give a subset $A$ of a finite set one feature for each subset $U$: 1 if $U \subseteq A$, and 0 if not
(6.95). Show that the inner product of these features is the kernel $2^{|A_1 \cap A_2|}$ of (6.27).
"""

from prml_sym.script import Eq, Exercise, Matrix, Sum, for_all

ex = Exercise("A kernel on sets")
D, M = ex.sizes("D M")
i, d = ex.indices("i", D), ex.indices("d", D, start=0)
a, b = ex.scalars("a_i b_i", within={0, 1})
first, second = ex.vectors(r"\phi \psi", M)
k = ex.scalars("k_d")

common = ex.define(
    "c_d",
    Sum(a[i] * b[i], (i, 1, d)),
    why="Let $a_i$ and $b_i$ say whether element $i$ is in $A_1$ and in $A_2$. Among the first $d$ "
    "elements they share",
)
ex.step(
    Matrix([[first], [a[i] * first]]).T @ Matrix([[second], [b[i] * second]]),
    (1 + a[i] * b[i]) * first.T @ second,
    why=r"Let $\boldsymbol\phi$ and $\boldsymbol\psi$ be their features for the subsets of the "
    "elements before $i$. Each $U$ now gains a twin with $i$ in it, which lies in a set only if "
    "both $U$ and $i$ do. So the inner product becomes",
)
ex.step(
    1 + a[i] * b[i], 2 ** (a[i] * b[i]), why="A shared element doubles it, and any other leaves it alone."
)
ex.assume(
    Eq(k[0], 1),
    why="Call the inner product $k_d$ after $d$ elements. At first there is only the empty set, which "
    "lies in both.",
)
ex.assume(
    for_all(Eq(k[d + 1], 2 ** (a[d + 1] * b[d + 1]) * k[d]), (d, 0, D - 1)),
    why="We have just found how it grows.",
)
ex.induction(Eq(k[d], 2 ** common[d]), d)
ex.step(k[D], 2 ** Sum(a[i] * b[i], i), tag="6.27", why=r"At the end the exponent is $|A_1 \cap A_2|$.")
