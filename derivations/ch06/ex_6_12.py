r"""Give a subset $A$ of $D$ elements one feature for each subset $U$: it is 1 if $U \subseteq A$, and else 0.
Show that the inner product of these features is the kernel $2^{|A_1 \cap A_2|}$ of (6.27). We write the sets
$A_1$, $A_2$ and $U$ by their indicators $a_i$, $b_i$ and $u_i$.
"""

from prml_sym.script import Bern, E, Exercise, Product, Rational, Sum

ex = Exercise("A kernel on sets")
D = ex.sizes("D")
i = ex.indices("i", D)
a, b, u = ex.scalars("a_i b_i u_i", within={0, 1})

first = ex.define(
    r"\phi_U^{(1)}",
    Product(1 - u[i] * (1 - a[i]), i),
    tag="6.95",
    why="A feature is 0 just if some element is in $U$ and not in the set.",
)
second = ex.define(r"\phi_U^{(2)}", Product(1 - u[i] * (1 - b[i]), i))
inside = 1 - u[i] * (1 - a[i] * b[i])
ex.step(first * second, Product(inside, i), why="The product of the two is the feature of the intersection.")
ex.random(
    Bern(u[i], Rational(1, 2)), why="Toss a coin for each element. Each $U$ then has the chance $2^{-D}$."
)
k = ex.define(
    "k", 2**D * E(first * second), why="So the sum over all subsets, which is the inner product, is"
)
ex.step(k, Product(2 * E(inside), i), why="The elements are chosen independently.")
ex.step(k, Product(1 + a[i] * b[i], i))
ex.step(
    k, 2 ** Sum(a[i] * b[i], i), tag="6.27", why="Each shared element gives a factor of 2, and any other 1."
)
