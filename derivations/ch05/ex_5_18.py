r"""Give a two-layer network extra weights $s_{ki}$ that link the inputs straight to the linear outputs. Find
the derivatives of one pattern's squared error by these weights.
"""

from prml_sym.script import Exercise, Sum, delta, diff

ex = Exercise("Backpropagation with skip-layer connections")
D, M, K = ex.sizes("D M K")
i, j = ex.indices("i", D), ex.indices("j", M)
k, m = ex.indices("k m", K)
a, x, t = ex.scalars("a x_i t_k")
w1, w2, s = ex.scalars("w_{ji}^{(1)} w_{kj}^{(2)} s_{ki}")
h = ex.scalars("h", of=[a])

z = ex.define("z_j", h(Sum(w1[j, i] * x[i], i)), why="The hidden units are as before.")
y = ex.define("y_k", Sum(w2[k, j] * z[j], j) + Sum(s[k, i] * x[i], i), why="Each output gains a direct term.")
error = ex.define("E_n", Sum((y[k] - t[k]) ** 2, k) / 2, why="The error, and its signal at an output, are")
signal = ex.define(r"\delta_k", y[k] - t[k], tag="5.65")
ex.step(diff(error, s[k, i]), Sum(signal[m] * diff(y[m], s[k, i]), m), why="Use the chain rule.")
ex.step(
    diff(y[m], s[k, i]), delta(m, k) * x[i], why="A direct weight reaches one output, and no hidden unit."
)
ex.step(diff(error, s[k, i]), signal[k] * x[i], why="So one term is left.")
