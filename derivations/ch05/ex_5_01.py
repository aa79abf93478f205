r"""A two-layer network has logistic sigmoids as its hidden units. Find a network with $\tanh$ units that
computes the same function, and show that the two sets of parameters are related linearly.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Eq, Exercise, Sum, exp, tanh

ex = Exercise("Sigmoid and tanh networks are equivalent")
D, M, K = ex.sizes("D M K")
i, j, k = ex.indices("i", D), ex.indices("j", M), ex.indices("k", K)
a, x = ex.scalars("a x_i")
w1, w2, v1, v2 = ex.scalars(r"w_{ji}^{(1)} w_{kj}^{(2)} \widetilde{w}_{ji}^{(1)} \widetilde{w}_{kj}^{(2)}")
sigma = logistic(ex, a)

ex.step(tanh(a / 2), (1 - exp(-a)) / (1 + exp(-a)), why="Write the hyperbolic tangent with exponentials.")
ex.step(sigma(a), (1 + tanh(a / 2)) / 2, why="So the sigmoid is a scaled and shifted copy of it.")
inner = Sum(w1[j, i] * x[i], i) + w1[j, 0]
output = ex.define(
    "a_k", Sum(w2[k, j] * sigma(inner), j) + w2[k, 0], why="The outputs (5.7) are a fixed function of"
)
ex.step(
    output[k],
    Sum(w2[k, j] / 2 * tanh(inner / 2), j) + Sum(w2[k, j], j) / 2 + w2[k, 0],
    why="Replace each sigmoid.",
)
ex.assume(
    Eq(v1[j, i], w1[j, i] / 2),
    Eq(v1[j, 0], w1[j, 0] / 2),
    Eq(v2[k, j], w2[k, j] / 2),
    Eq(v2[k, 0], w2[k, 0] + Sum(w2[k, j], j) / 2),
    why="So choose these new parameters, which are linear in the old ones.",
)
ex.step(
    output[k],
    Sum(v2[k, j] * tanh(Sum(v1[j, i] * x[i], i) + v1[j, 0]), j) + v2[k, 0],
    why=r"With them, a $\tanh$ network computes the same function.",
)
