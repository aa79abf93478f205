r"""Find the Jacobian $J_{ki} = \partial y_k / \partial x_i$ of a network by propagating derivatives forward.
Between the first layer and the outputs there may be any number of layers.
"""

from prml_sym.derivations.setups.networks import activation
from prml_sym.script import Exercise, Sum, diff, gradient

ex = Exercise("The Jacobian by forward propagation")
D, M, L, K = ex.sizes("D M L K")
i, j, l, k = ex.indices("i", D), ex.indices("j", M), ex.indices("l", L), ex.indices("k", K)
x, u = ex.vectors("x", D), ex.vectors("u", L)
w1, w = ex.scalars("w_{ji}^{(1)} w_{lj}")
h, slope = activation(ex)

first = ex.define("a_j^{(1)}", Sum(w1[j, i] * x[i], i) + w1[j, 0], why="The first layer has the activations")
ex.step(diff(first[j], x[i]), w1[j, i], why="Their derivatives start the recursion.")

a = ex.scalars("a_j", of=[x])
later = ex.define(
    "a'_l",
    Sum(w[l, j] * h(a[j](x)), j) + w[l, 0],
    why=r"Any layer, with the activations $a_j(\mathbf{x})$, feeds the next.",
)
ex.step(diff(later[l], x[i]), Sum(w[l, j] * diff(h(a[j](x)), x[i]), j), why="Differentiate term by term.")
ex.step(diff(later[l], x[i]), Sum(w[l, j] * slope(a[j](x)) * diff(a[j](x), x[i]), j))

last, g = ex.vectors("a", L, of=[x])(x), ex.scalars("g_k", of=[u])
y = ex.define(
    "y_k",
    g[k](last),
    why=r"Repeat this up to the last activations $\mathbf{a}$, of which the outputs are functions.",
)
ex.step(
    diff(y[k], x[i]),
    Sum(gradient(g[k](u), u, last)[l] * diff(last[l], x[i]), l),
    why="The chain rule gives the Jacobian, one column for each forward pass.",
)
