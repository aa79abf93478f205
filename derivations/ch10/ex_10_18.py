r"""Give the variational posterior of the Bayesian mixture of Gaussians its known form, so that the bound
(10.70) is a function of its parameters, by (10.71) to (10.77). Show that the re-estimation equations
make its derivatives vanish.
"""

from prml_sym.derivations.setups.variational import (
    gauss_wishart,
    log_wishart_constant,
    mean_log_determinant,
    outer,
    posterior_parameters,
    prior_parameters,
    statistics,
)
from prml_sym.script import (
    Dir,
    E,
    Eq,
    Exercise,
    Gamma,
    Normal,
    Sum,
    Term,
    diff,
    digamma,
    exp,
    inv,
    log,
    ones,
    pi,
    subs,
    trace,
)

ex = Exercise("The mixture's updates, from its bound")
N, D, K = ex.sizes("N D K")
n = ex.indices("n", N)
k, j = ex.indices("k j", K)
x, r = ex.vectors("x_n", D), ex.scalars("r_{nk}", positive=True)
prior, q = prior_parameters(ex, D), posterior_parameters(ex, D, k)
(alpha0, beta0, m0, W0, nu0), (alpha, beta, m, W, nu) = prior, q
count, mean, S = statistics(ex, r, x, n, k)

total = Sum(alpha[j], j)
s = ex.define(
    "s_k",
    digamma(alpha[k]) - digamma(total),
    why=r"The means of $\ln \pi_k$ and $\ln |\boldsymbol\Lambda_k|$ are",
)
log_det = ex.define(r"\ell_k", mean_log_determinant(ex, q))[k]


def form(y: Term) -> Term:
    return D / beta + nu * (y - m).T @ W @ (y - m)


a = ex.define(
    "a_{nk}",
    s[k] + (log_det - form(x[n]) - D * log(2 * pi)) / 2,
    why="In (10.71) and (10.72), each responsibility has the coefficient",
)
dirichlet = ex.define(
    "A",
    Sum((alpha0 - alpha[k]) * s[k] + log(Gamma(alpha[k])), k) - log(Gamma(total)),
    why="Up to constants, (10.73) less (10.76) is",
)
component = ex.define(
    "B_k",
    ((nu0 - nu) * log_det - beta0 * form(m0) - nu * trace(inv(W0) @ W) - D * log(beta) + nu * D) / 2
    - log_wishart_constant(q),
    why="and (10.74) less (10.77) is the sum of",
)
with ex.suppose():
    mixing, mu = ex.vectors(r"\pi", K), ex.vectors(r"\mu_k", D)[k]
    Lambda = ex.matrices(r"\Lambda_k", D, definite=True)[k]
    gaussian, wishart = gauss_wishart(mu, Lambda, q)
    gaussian0, wishart0 = gauss_wishart(mu, Lambda, prior)
    ex.random(Dir(mixing, alpha), gaussian, wishart, why="To confirm these three, average under the factors.")
    ex.step(E(log(mixing[k]) + log(Normal(x[n], mu, inv(Lambda)))), a[n, k])
    ex.step(
        E(log(Dir(mixing, alpha0 * ones(K))) - log(Dir(mixing, alpha))),
        dirichlet + log(Gamma(K * alpha0) / Gamma(alpha0) ** K),
    )
    ex.step(
        E(log(gaussian0 * wishart0) - log(gaussian * wishart)),
        component[k] + log_wishart_constant(prior) + D * (1 + log(beta0)) / 2,
    )
L = ex.define(
    r"\mathcal{L}",
    Sum(r[n, k] * (a[n, k] - log(r[n, k])), n, k) + dirichlet + Sum(component[k], k),
    tag="10.70",
    why="With (10.75), the bound is a constant plus",
)

multiplier = ex.scalars(r"\lambda_n")
slope = ex.step(
    diff(L + Sum(multiplier[n] * (Sum(r[n, k], k) - 1), n), r[n, k]),
    a[n, k] - log(r[n, k]) - 1 + multiplier[n],
    why="The responsibilities of each point need a Lagrange multiplier.",
)
root = exp(a[n, k] - 1 + multiplier[n])
ex.step(subs(slope.right, {r[n, k]: root}), 0, why="This falls with $r_{nk}$, and has one root.")
ex.step(root / Sum(root, k), exp(a[n, k]) / Sum(exp(a[n, j]), j), tag="10.49", why="Normalise that.")

slope = ex.step(
    diff(L, beta), D * (beta0 + count - beta) / (2 * beta**2), why="Next take the Gaussian factors."
)
with ex.suppose():
    ex.solve(Eq(slope.right, 0), beta, beta0 + count, tag="10.60", why="Set this to zero.")
slope = ex.step(diff(L, m), nu * W @ (beta0 * m0 + count * mean - (beta0 + count) * m), why="Likewise,")
with ex.suppose():
    best = ex.solve(
        Eq(slope.right, 0),
        m,
        (beta0 * m0 + count * mean) / (beta0 + count),
        tag="10.61",
        why="vanishes where",
    )

T = ex.define(
    "T_k",
    inv(W0) + beta0 * outer(m0 - m) + Sum(r[n, k] * outer(x[n] - m), n),
    why="The Wishart factors see the scatter",
)[k]
excess = nu0 + count - nu
by_scale = ex.step(diff(L, W), ((nu0 + count) * inv(W) - nu * T) / 2, why="Their derivatives are")
by_freedom = ex.step(diff(L, nu), (excess * diff(log_det, nu) + D - trace(T @ W)) / 2)
update = {nu: nu0 + count, W: inv(T)}
ex.step(
    subs(by_scale.right, update),
    0,
    why=r"Both vanish at $\nu_k = \nu_0 + N_k$, which is (10.63), and $\mathbf{W}_k^{-1} = \mathbf{T}_k$.",
)
ex.step(subs(by_freedom.right, update), 0)
ex.step(
    subs(T, best),
    inv(W0) + count * S + beta0 * count / (beta0 + count) * outer(mean - m0),
    tag="10.62",
    why=r"At the best $\mathbf{m}_k$, that scatter is",
)
slope = ex.step(
    diff(L, alpha[k]),
    Sum((alpha0 + Sum(r[n, j], n) - alpha[j]) * diff(s[j], alpha[k]), j),
    why=r"In the derivative by $\alpha_k$, the terms that leave $s_j$ undifferentiated cancel.",
)
ex.suffices(Eq(alpha[k], alpha0 + count), Eq(slope.right, 0), tag="10.58")
