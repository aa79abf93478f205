r"""Show that a two-layer network can undo a linear map $a x_i + b$ of its inputs by a change to its first
layer, and can apply a linear map $c y_k + d$ to its outputs by a change to its second. We mark the weights of
the second layer with a superscript.
"""

from prml_sym.script import Eq, Exercise, Sum

ex = Exercise("Networks absorb linear maps of their data")
D, M, K = ex.sizes("D M K")
i, j, k = ex.indices("i", D), ex.indices("j", M), ex.indices("k", K)
a, b, c, d, x = ex.scalars("a b c d x_i")
w1, w2, v1, v2 = ex.scalars(r"w_{ji} w_{kj}^{(2)} \widetilde{w}_{ji} \widetilde{w}_{kj}^{(2)}")
h = ex.scalars("h", of=[a])

z = ex.define("z_j", h(Sum(w1[j, i] * x[i], i) + w1[j, 0]), tag="5.113", why="The network computes")
y = ex.define("y_k", Sum(w2[k, j] * z[j], j) + w2[k, 0], tag="5.114")

mapped = ex.define(r"\widetilde{x}_i", a * x[i] + b, tag="5.115", why="Map the inputs,")
ex.assume(Eq(v1[j, i], w1[j, i] / a), tag="5.116", why="and change the first layer.")
ex.assume(Eq(v1[j, 0], w1[j, 0] - b / a * Sum(w1[j, i], i)), tag="5.117")
weighted = Sum(v1[j, i] * mapped[i], i)
ex.step(weighted, Sum(w1[j, i] * x[i], i) + b / a * Sum(w1[j, i], i), why="The scale cancels,")
ex.step(h(weighted + v1[j, 0]), z[j], why="and the new bias removes the shift. So no unit changes its value.")

ex.assume(Eq(v2[k, j], c * w2[k, j]), tag="5.119", why="Now change the second layer.")
ex.assume(Eq(v2[k, 0], c * w2[k, 0] + d), tag="5.120")
output = Sum(v2[k, j] * z[j], j) + v2[k, 0]
ex.step(output, c * (Sum(w2[k, j] * z[j], j) + w2[k, 0]) + d, why="Take out the common factor.")
ex.step(output, c * y[k] + d, tag="5.118", why="So the outputs are mapped as required.")
