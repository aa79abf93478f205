r"""Each component of the mixture (14.58) is itself a mixture. Show that this is a mixture with one level,
even if the mixing coefficients depend on the input. Show that this fails if the coefficients of every level
must be linear logistic or softmax models.
"""

from prml_sym.script import Eq, Exercise, Ne, Sum, diff, exp, log, sigmoid, trace, zeros

ex = Exercise("Hierarchical mixtures")
K, L, D = ex.sizes("K L D")
k, l = ex.indices("k", K), ex.indices("l", L)
x, u, v = ex.vectors("x u v", D)
t = ex.scalars("t")
outer, inner = ex.scalars(r"\pi_k \rho_{kl}", of=[x], positive=True)
leaf = ex.scalars(r"\psi_{kl}", of=[t], given=[x], positive=True)
ex.assume(
    Eq(Sum(outer[k](x), k), 1),
    Eq(Sum(inner[k, l](x), l), 1),
    why="Both levels have mixing coefficients, which may be constant or depend on the input.",
)

p = ex.define(
    "p", Sum(outer[k](x) * Sum(inner[k, l](x) * leaf[k, l](t, x), l), k), of=[t], given=[x], tag="14.58"
)
flat = ex.define(
    r"\omega_{kl}", outer[k](x) * inner[k, l](x), of=[x], why="Give each pair of indices one weight."
)
ex.step(p(t, x), Sum(flat[k, l](x) * leaf[k, l](t, x), k, l), why="Then there is one level,")
ex.step(Sum(flat[k, l](x), k, l), 1, why="and its weights are mixing coefficients.")
ex.show(flat[k, l](x) > 0)

J = ex.sizes("J")
i, j = ex.indices("i j", J)
c = ex.scalars("c_i")
w = ex.vectors("w_i", D)
s = ex.define(
    "s_i", exp(w[i].T @ x + c[i]) / Sum(exp(w[j].T @ x + c[j]), j), why="Now take any linear softmax."
)
ratio = ex.step(
    log(s[i] / s[j]), (w[i] - w[j]).T @ x + c[i] - c[j], why="The log ratio of two of its outputs is affine,"
)
ex.step(diff(ratio.left, x, x), zeros(D, D), why="and so has no curvature.")
a, b = u.T @ x, v.T @ x
first = ex.define(r"\omega_1", sigmoid(a) * sigmoid(b), why="Two nested logistic gates give three weights.")
second = ex.define(r"\omega_2", sigmoid(a) * sigmoid(-b))
third = ex.define(r"\omega_3", sigmoid(-a))
ex.step(first + second + third, 1)
ratio = ex.step(log(first / third), a + log(sigmoid(b)), why="Take the log ratio of the first and the last.")
curvature = ex.step(diff(ratio.left, x, x), -sigmoid(b) * sigmoid(-b) * v @ v.T)
with ex.suppose(Ne(v, 0), why="Let the inner gate depend on the input at all."):
    ex.show(
        trace(curvature.right) < 0,
        why="Then the curvature is not zero, so no linear softmax gives these weights.",
    )
