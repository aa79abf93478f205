r"""Use the Laplace approximation to find the log evidence for the hyperparameters $\alpha$ and $\beta$ of a
regression network. The matrix $\mathbf{A}$ is the Hessian of the regularised error at its minimum.
"""

from prml_sym.derivations.setups.laplace import laplace_evidence
from prml_sym.script import Exercise, Normal, Product, Sum, det, eye, log, pi

ex = Exercise("The evidence of a regression network")
N, D, W = ex.sizes("N D W")
n = ex.indices("n", N)
u, x = ex.vectors("x x_n", D)
w, mode = ex.vectors(r"w w_{\mathrm{MAP}}", W)
t, y = ex.scalars("t_n"), ex.scalars("y", of=[u, w])
alpha, beta = ex.scalars(r"\alpha \beta", positive=True)
A = ex.matrices("A", W, definite=True)

f = ex.define(
    "f",
    Product(Normal(t[n], y(x[n], w), 1 / beta), n) * Normal(w, 0, eye(W) / alpha),
    of=[w],
    why="The evidence is the integral of the likelihood times the prior,",
)
error = ex.define(
    "E",
    beta / 2 * Sum((y(x[n], w) - t[n]) ** 2, n) + alpha / 2 * w.T @ w,
    of=[w],
    why="whose exponents make up the regularised error.",
)
ex.step(
    log(f(w)),
    -error(w) + N / 2 * log(beta / (2 * pi)) + W / 2 * log(alpha / (2 * pi)),
    why="The rest comes from the normalisers.",
)
Z = laplace_evidence(ex, f, w, mode, A)
ex.step(
    log(Z),
    -error(mode) - log(det(A)) / 2 + W / 2 * log(alpha) + N / 2 * log(beta) - N / 2 * log(2 * pi),
    tag="5.175",
    why=r"Take logarithms. The prior's power of $2 \pi$ cancels.",
)
