r"""The hyperparameters of the relevance vector machine can be found by maximising the evidence directly, with
(7.87) and (7.88), or by EM, with (9.67) and (9.68). Show that both have the same fixed points, wherever their
denominators are not zero.
"""

from prml_sym.script import Eq, Exercise, Sum, norm

ex = Exercise("Two sets of updates for the relevance vector machine")
N, M = ex.sizes("N M")
i = ex.indices("i", M)
Phi = ex.matrices(r"\Phi", N, M)
t, m = ex.vectors("t", N), ex.vectors("m", M)
Sigma = ex.matrices(r"\Sigma", M, definite=True)
alpha, beta = ex.scalars(r"\alpha_i \beta", positive=True)

gamma = ex.define(r"\gamma_i", 1 - alpha[i] * Sigma[i, i], tag="7.89")
misfit, used = norm(t - Phi @ m) ** 2, Sum(gamma[i], i)
em_alpha, direct_alpha = Eq(alpha[i], 1 / (m[i] ** 2 + Sigma[i, i])), Eq(alpha[i], gamma[i] / m[i] ** 2)
em_beta, direct_beta = Eq(1 / beta, (misfit + used / beta) / N), Eq(1 / beta, misfit / (N - used))

with ex.suppose(em_alpha, why=r"Let (9.67) leave $\alpha_i$ unchanged."):
    ex.step(alpha[i] * m[i] ** 2, gamma[i], why="Clear the denominator.")
    ex.show(direct_alpha, tag="7.87")
with ex.suppose(em_beta, why=r"Let (9.68) leave $\beta$ unchanged."):
    ex.step((N - used) / beta, misfit, why=r"Collect the terms in $\beta$.")
    ex.show(direct_beta, tag="7.88")
with ex.suppose(direct_alpha, why="Conversely, start from a fixed point of (7.87),"):
    ex.show(em_alpha, tag="9.67")
with ex.suppose(direct_beta, why="or from one of (7.88)."):
    ex.show(em_beta, tag="9.68")
