r"""In a feature map of a convolutional network, the units $j$ share their weights $w_i$, and each applies
them to its own inputs $z_{ji}$. Show how backpropagation must change. The error is any function $F$ of
the activations of these units.
"""

from prml_sym.script import Exercise, Sum, diff, gradient, rows, subs

ex = Exercise("Backpropagation with shared weights")
D, M = ex.sizes("D M")
i, j = ex.indices("i", D), ex.indices("j", M)
w, own, z = ex.scalars("w_i v_{ji} z_{ji}")
u = ex.vectors("u", M)
F = ex.scalars("F", of=[u])

a = ex.define("a_j", Sum(w[i] * z[j, i], i), why="The activations and the error are")
column = ex.define("a", rows(a[j], j))
error = ex.define("E_n", F(column))
signal = ex.define(
    r"\delta_j",
    gradient(F(u), u, column)[j],
    tag="5.51",
    why="The signals are propagated back as usual.",
)
ex.step(
    diff(error, w[i]), Sum(signal[j] * diff(a[j], w[i]), j), why="A shared weight acts through every unit."
)
ex.step(diff(error, w[i]), Sum(signal[j] * z[j, i], j))
untied = ex.define(
    "U", F(rows(Sum(own[j, i] * z[j, i], i), j)), why="With a copy for each unit, the error is"
)
copy = ex.step(
    subs(diff(untied, own[j, i]), {own[j, i]: w[i]}),
    signal[j] * z[j, i],
    tag="5.53",
    why="Where the copies agree, each has the ordinary derivative.",
)
ex.step(diff(error, w[i]), Sum(copy.left, j), why="So the one change is to add these up over the copies.")
