r"""A model $y(\mathbf{x}, \mathbf{w})$ has the expected squared loss (5.193). Show that where it equals the
conditional mean of the target, the Hessian of the loss is exactly an average of products of first
derivatives. We write the joint density as $p(\mathbf{x}) q(t, \mathbf{x})$, with $q$ for the conditional one.
"""

from prml_sym.script import Eq, Exercise, Integral, diff, for_all

ex = Exercise("The outer-product Hessian is exact at the optimum")
D, W = ex.sizes("D W")
r, s = ex.indices("r s", W)
x, w, t = ex.vectors("x", D), ex.vectors("w", W), ex.scalars("t")
y = ex.scalars("y", of=[x, w])(x, w)
p = ex.scalars("p", of=[x], positive=True)(x)
q = ex.scalars("q", of=[t], given=[x], positive=True)(t, x)

loss = ex.define("E", Integral((y - t) ** 2 * q * p, x, t) / 2, tag="5.193", why="The loss is")
ex.step(
    diff(loss, w[r]), Integral((y - t) * diff(y, w[r]) * q * p, x, t), why="Differentiate under the sign,"
)
outer = diff(y, w[r]) * diff(y, w[s])
ex.step(
    diff(loss, w[r], w[s]),
    Integral((outer * Integral(q, t) + diff(y, w[r], w[s]) * Integral((y - t) * q, t)) * p, x),
    why="and again, with the product rule.",
)
ex.assume(
    for_all(Eq(Integral(q, t), 1), x),
    for_all(Eq(Integral(t * q, t), y), x),
    why="The conditional density has mass one and, at these weights, the mean $y$.",
)
ex.step(Integral((y - t) * q, t), 0, why="So the residual averages to zero,")
ex.step(diff(loss, w[r], w[s]), Integral(outer * p, x), tag="5.194", why="and only the first term is left.")
