r"""Give the precisions of a relevance vector machine the priors $\operatorname{Gam}(\alpha_i | a, b)$ and
$\operatorname{Gam}(\beta | c, d)$. Maximise their posterior, and derive the new re-estimation equations.
"""

from prml_sym.derivations.setups.linear_model import (
    matrix_model,
    relevance_machine,
)
from prml_sym.script import Eq, Exercise, Gam, Normal, Sum, diff, log, norm

ex = Exercise("Re-estimation with hyperpriors")
N, M, Phi, t, _ = matrix_model(ex)
a, b, c, d = ex.scalars("a b c d", positive=True)

beta, i, alpha, A, m, Sigma, C = relevance_machine(ex, Phi, t)
gamma = ex.define(r"\gamma_i", 1 - alpha[i] * Sigma[i, i], tag="7.89", why="As before, write")
misfit, determined = norm(t - Phi @ m) ** 2, Sum(gamma[i], i)
L = ex.define("L", log(Normal(t, 0, C)), tag="7.85", why="The log posterior is, up to a constant, the sum of")
P = ex.define("P", Sum(log(Gam(alpha[i], a, b)), i) + log(Gam(beta, c, d)))
by_alpha = ex.step(
    diff(L, alpha[i]),
    (gamma[i] / alpha[i] - m[i] ** 2) / 2,
    why="The likelihood has the derivatives of exercise 7.12,",
)
by_beta = ex.step(diff(L, beta), ((N - determined) / beta - misfit) / 2)
prior_alpha = ex.step(diff(P, alpha[i]), (a - 1) / alpha[i] - b, why="and the priors add")
prior_beta = ex.step(diff(P, beta), (c - 1) / beta - d)
with ex.suppose(fix=[i]):
    ex.solve(
        Eq(by_alpha.right + prior_alpha.right, 0),
        alpha[i],
        (gamma[i] + 2 * a - 2) / (m[i] ** 2 + 2 * b),
        why=r"Set the whole derivative by $\alpha_i$ to zero.",
    )
ex.solve(
    Eq(by_beta.right + prior_beta.right, 0),
    1 / beta,
    (misfit + 2 * d) / (N - determined + 2 * c - 2),
    why=r"Do the same for $\beta$.",
)
