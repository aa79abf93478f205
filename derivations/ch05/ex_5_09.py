r"""Code two classes by the targets $\pm 1$, and let the network's output lie between $-1$ and $1$. Find the
error function, and the activation function that suits the output unit.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.derivations.setups.classification import cross_entropy
from prml_sym.script import Exercise, Sum, exp, log, tanh

ex = Exercise("Cross-entropy for targets of either sign")
N = ex.sizes("N")
n = ex.indices("n", N)
a = ex.scalars("a")
y = ex.scalars("y_n", within=(-1, 1))
t = ex.scalars("t_n", within={-1, 1})

p = ex.define("p_n", (1 + y[n]) / 2, why="Map the outputs to probabilities, and the targets to 0 and 1.")
s = ex.define("s_n", (1 + t[n]) / 2)
error = ex.define("E", cross_entropy(s, p, n), why="To these, (5.21) applies.")
ex.step(
    error,
    -Sum((1 + t[n]) / 2 * log((1 + y[n]) / 2) + (1 - t[n]) / 2 * log((1 - y[n]) / 2), n),
    why="Return to the new coding.",
)
ex.step(
    error,
    -Sum((1 + t[n]) * log(1 + y[n]) + (1 - t[n]) * log(1 - y[n]), n) / 2 + N * log(2),
    why="The halves inside the logarithms add up to a constant.",
)
sigma = logistic(ex, a)
ex.step(2 * sigma(a) - 1, (1 - exp(-a)) / (1 + exp(-a)), why="If it gives the probability, the output is")
ex.step(2 * sigma(a) - 1, tanh(a / 2), why="Multiply above and below by $e^{a/2}$.")
