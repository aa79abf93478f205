r"""Use the Laplace approximation to find the log evidence for the hyperparameter $\alpha$ of a network with a
logistic output. The matrix $\mathbf{A}$ is the Hessian of the regularised error at its minimum.
"""

from prml_sym.derivations.setups.activations import logistic
from prml_sym.derivations.setups.classification import cross_entropy
from prml_sym.derivations.setups.laplace import laplace_evidence
from prml_sym.script import Exercise, Normal, Product, det, eye, log, pi

ex = Exercise("The evidence of a classification network")
N, W = ex.sizes("N W")
n = ex.indices("n", N)
w, mode = ex.vectors(r"w w_{\mathrm{MAP}}", W)
a = ex.scalars("a_n", of=[w])
t = ex.scalars("t_n", within={0, 1})
alpha = ex.scalars(r"\alpha", positive=True)
A = ex.matrices("A", W, definite=True)
sigma = logistic(ex, ex.scalars("a"))

y = ex.define("y_n", sigma(a[n](w)), why="It turns the activation for a pattern into an output.")
f = ex.define(
    "f",
    Product(y[n] ** t[n] * (1 - y[n]) ** (1 - t[n]), n) * Normal(w, 0, eye(W) / alpha),
    of=[w],
    why="The evidence is the integral of the likelihood times the prior.",
)
error = ex.define("E", cross_entropy(t, y, n) + alpha / 2 * w.T @ w, of=[w], why="The regularised error is")
ex.step(log(f(w)), -error(w) + W / 2 * log(alpha / (2 * pi)), why="Only the prior has a normaliser.")
Z = laplace_evidence(ex, f, w, mode, A)
ex.step(
    log(Z),
    -error(mode) - log(det(A)) / 2 + W / 2 * log(alpha),
    tag="5.183",
    why=r"Take logarithms. The powers of $2 \pi$ cancel.",
)
