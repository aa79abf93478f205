r"""Logistic regression has the targets $t \in \{-1, 1\}$ and $p(t = 1 | y) = \sigma(y)$. Show that its
negative log likelihood, with a quadratic penalty, takes the form (7.47).
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.derivations.setups.linear_model import basis_functions
from prml_sym.script import Exercise, Product, Sum, exp, log, norm

ex = Exercise("Logistic regression with signs as targets")
N, M, n, _, x, phi = basis_functions(ex)
w = ex.vectors("w", M)
a, b, y = ex.scalars("a b y")
sign_of, t = ex.scalars("t t_n", within={-1, 1})
penalty = ex.scalars(r"\lambda", positive=True)

sigma = logistic(ex, a)
ex.step(1 - sigma(y), sigma(-y), why="The other class has the probability")
p = ex.define(
    "p",
    (1 + sign_of) / 2 * sigma(y) + (1 - sign_of) / 2 * (1 - sigma(y)),
    of=[sign_of],
    given=[y],
    why="Let the target choose between the two.",
)
ex.step(p(sign_of, y), sigma(y * sign_of), tag="7.46")
outputs = ex.define("y_n", w.T @ phi(x[n]) + b, tag="7.1", why="The outputs, and the error of one point, are")
error = ex.define(r"E_{\mathrm{LR}}", log(1 + exp(-a)), of=[a], tag="7.48")
ex.step(-log(p(t[n], outputs[n])), error(outputs[n] * t[n]), why="This is its negative log probability.")
ex.step(
    -log(Product(p(t[n], outputs[n]), n)) + penalty * norm(w) ** 2,
    Sum(error(outputs[n] * t[n]), n) + penalty * norm(w) ** 2,
    tag="7.47",
    why="The points are independent. Add the penalty.",
)
