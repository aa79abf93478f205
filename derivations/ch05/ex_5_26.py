r"""Tangent propagation penalises the derivative of the outputs along a tangent vector, which is the operator
$\mathcal{G} = \sum_i \tau_i \, \partial / \partial x_i$. Find forward equations for the penalty of one
pattern, its derivative (5.206) by a weight, and backward equations for the factors in that. We take any two
successive layers of a network. The units $z_s$ that feed them are any functions of the input, and the outputs
are any functions $f_k$ of their last activations.
"""

from prml_sym.derivations.setups.networks import activation
from prml_sym.script import Exercise, Sum, Term, diff, gradient, rows

ex = Exercise("Tangent propagation")
D, S, R, L, K = ex.sizes("D S R L K")
i, s, r, l, k = (ex.indices(name, size) for name, size in zip("isrlk", (D, S, R, L, K), strict=True))
x, tangent = ex.vectors(r"x \tau", D)
u, v = ex.vectors("u", R), ex.vectors("v", L)
w, w2 = ex.scalars("w_{rs} w'_{lr}")
z, f = ex.scalars("z_s", of=[x]), ex.scalars("f_k", of=[v])
h, slope, bend = activation(ex, order=2)


def G(term: Term) -> Term:
    return Sum(tangent[i] * diff(term, x[i]), i)


a = ex.define("a_r", Sum(w[r, s] * z[s](x), s), why="The two layers and the outputs are")
a2 = ex.define("a'_l", Sum(w2[l, r] * h(a[r]), r))
first, second = ex.define("a", rows(a[r], r)), ex.define("a'", rows(a2[l], l))
y = ex.define("y_k", f[k](second))
penalty = ex.define(r"\Omega_n", Sum(G(y[k]) ** 2, k) / 2, tag="5.201", why="The penalty is")

alpha = ex.define(r"\alpha_s", G(z[s](x)), why=r"Apply $\mathcal{G}$ to the units and to the activations.")
beta = ex.define(r"\beta_r", G(a[r]), tag="5.205")
ex.step(G(x), tangent, why="At the inputs it gives the tangent vector.")
ex.step(
    beta[r], Sum(w[r, s] * alpha[s], s), why="It is linear and obeys the chain rule, so it passes forward."
)
ex.step(G(h(a[r])), slope(a[r]) * beta[r], tag="5.204")
out = ex.define(r"\alpha_k^{\mathrm{out}}", G(y[k]), why="The pass ends with the terms of the penalty.")

onward = ex.define(
    "g", rows(Sum(w2[l, r] * h(u[r]), r), l), of=[u], why="The second layer is this function of the first."
)
d = ex.define(
    r"\delta_{kr}",
    gradient(f[k](onward(u)), u, first)[r],
    why=r"Differentiate an output by an activation of the first layer, and apply $\mathcal{G}$ to that.",
)
phi = ex.define(r"\phi_{kr}", G(d[k, r]), tag="5.207")
ex.step(diff(y[k], w[r, s]), d[k, r] * z[s](x), why="A weight acts through one activation.")
ex.step(
    diff(out[k], w[r, s]),
    phi[k, r] * z[s](x) + d[k, r] * alpha[s],
    why=r"This derivative commutes with $\mathcal{G}$, which obeys the product rule.",
)
ex.step(
    diff(penalty, w[r, s]),
    Sum(out[k] * (phi[k, r] * z[s](x) + d[k, r] * alpha[s]), k),
    tag="5.206",
    why="Sum over the outputs.",
)

d2 = ex.define(
    r"\delta'_{kl}", gradient(f[k](v), v, second)[l], why="The next layer has its own two factors."
)
phi2 = ex.define(r"\phi'_{kl}", G(d2[k, l]))
back = Sum(w2[l, r] * d2[k, l], l)
ex.step(d[k, r], slope(a[r]) * back, why="The chain rule passes the first one back,")
ex.step(
    phi[k, r],
    bend(a[r]) * beta[r] * back + slope(a[r]) * Sum(w2[l, r] * phi2[k, l], l),
    why=r"and $\mathcal{G}$ of that equation passes back the second.",
)
