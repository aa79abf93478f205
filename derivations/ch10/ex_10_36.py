r"""Assumed density filtering is one pass of expectation propagation, in which the first site is the prior and
the others start at one. Show that absorbing the factor $f_j$ multiplies the estimate of the evidence by
$Z_j$, as in (10.242), and deduce (10.243).
"""

from prml_sym.script import Eq, Exercise, Integral, Product, log

ex = Exercise("The evidence in assumed density filtering")
J, M = ex.sizes("J M")
j, i = ex.indices("j", J), ex.indices("i", J, start=0)
theta = ex.vectors(r"\theta", M)
f, q = ex.scalars("f_j q_i", of=[theta], positive=True)

ex.assume(
    Eq(Integral(q[i](theta), theta), 1),
    why="Let $q_0$ be the prior, and $q_i$ the approximate posterior after $i$ factors. Each is normalised.",
)
Z = ex.scalars("Z_j", positive=True)
ex.assume(
    Eq(Z[j], Integral(f[j](theta) * q[j - 1](theta), theta)),
    tag="10.197",
    why="Site $j$ is still one when its turn comes, so its cavity is $q_{j-1}$.",
)
site = ex.define(
    r"\tilde{f}_j", Z[j] * q[j](theta) / q[j - 1](theta), of=[theta], tag="10.207", why="The site becomes"
)
sites = q[0](theta) * Product(site[j](theta), (j, 1, i))
p = ex.define("p_i", Integral(sites, theta), tag="10.208", why="The estimate of the evidence is")
ex.step(
    sites, q[i](theta) * Product(Z[j], (j, 1, i)), why="In the product of the sites, the ratios telescope."
)
ex.step(p[i], Product(Z[j], (j, 1, i)), tag="10.243", why="Integrate.")
ex.step(
    log(p[j]), log(p[j - 1]) + log(Z[j]), tag="10.242", why="So each factor multiplies the estimate by $Z_j$."
)
