r"""Take the basis vector $\boldsymbol\varphi_i$ out of the covariance $\mathbf{C}$. Show that the log
marginal likelihood (7.85) is that of the model without it, plus a function $\lambda(\alpha_i)$.
"""

from prml_sym.script import Exercise, det, inv, log, pi

ex = Exercise("The contribution of one basis vector")
N = ex.sizes("N")
t, phi = ex.vectors(r"t \varphi_i", N)
rest = ex.matrices("C_{-i}", N, definite=True)
alpha = ex.scalars(r"\alpha_i", positive=True)

C = ex.define("C", rest + phi @ phi.T / alpha, tag="7.93", why="The basis vector adds a term of rank one.")
s = ex.define("s_i", phi.T @ inv(rest) @ phi, tag="7.98", why="Its sparsity and its quality are")
q = ex.define("q_i", phi.T @ inv(rest) @ t, tag="7.99")
ex.step(det(C), det(rest) * (1 + s / alpha), tag="7.94", why="The determinant follows from (C.15),")
ex.step(
    inv(C),
    inv(rest) - inv(rest) @ phi @ phi.T @ inv(rest) / (alpha + s),
    tag="7.95",
    why="and the inverse from (C.7).",
)
ex.step(
    log(det(C)), log(det(rest)) - log(alpha) + log(alpha + s), why="So the two terms of the likelihood are"
)
ex.step(t.T @ inv(C) @ t, t.T @ inv(rest) @ t - q**2 / (alpha + s))
L = ex.define(
    "L",
    -(N * log(2 * pi) + log(det(C)) + t.T @ inv(C) @ t) / 2,
    tag="7.85",
    why="With and without the basis vector, the likelihood is",
)
smaller = ex.define("L_{-i}", -(N * log(2 * pi) + log(det(rest)) + t.T @ inv(rest) @ t) / 2)
gain = ex.define(
    r"\lambda",
    (log(alpha) - log(alpha + s) + q**2 / (alpha + s)) / 2,
    of=[alpha],
    tag="7.97",
    why=r"The terms in $\alpha_i$ make up",
)
ex.step(L, smaller + gain(alpha), tag="7.96")
