r"""Let the number of points grow, with each component's share $f_k$ of them, and their mean and covariance,
held fixed. Show that the variational posterior of the mixture of Gaussians collapses on the estimates of
maximum likelihood, that its responsibilities become those of EM, and that its predictive density becomes a
mixture of Gaussians.
"""

from prml_sym.derivations.setups.variational import outer, prior_parameters
from prml_sym.script import (
    Eq,
    Exercise,
    Limit,
    Normal,
    St,
    Sum,
    Term,
    Wishart,
    det,
    digamma,
    inv,
    log,
    oo,
    pi,
    var,
)

ex = Exercise("The variational mixture for much data")
D, K = ex.sizes("D K")
k = ex.indices("k", K)
i, j = ex.indices("i j", D)
N, share = ex.scalars("N f_k", positive=True)
x, mean = ex.vectors(r"x \bar{x}_k", D)
S = ex.matrices("S_k", D, definite=True)
alpha0, beta0, m0, W0, nu0 = prior_parameters(ex, D)

count = N * share[k]
alpha = ex.define(r"\alpha_k", alpha0 + count, why="With $N_k = N f_k$, the updates (10.58) to (10.63) are")[
    k
]
beta = ex.define(r"\beta_k", beta0 + count)[k]
m = ex.define("m_k", (beta0 * m0 + count * mean[k]) / beta)[k]
nu = ex.define(r"\nu_k", nu0 + count)[k]
W = ex.define("W_k", inv(inv(W0) + count * S[k] + beta0 * count / beta * outer(mean[k] - m0)))[k]
ex.assume(
    Eq(Sum(share[k], k), 1), why="The shares add up to one, so the $\\alpha_k$ add up to $K \\alpha_0 + N$."
)
total = K * alpha0 + N


def limit(term: Term, value: Term | int, why: str = "") -> None:
    ex.step(Limit(term, N, oo), value, why=why)


limit(alpha / total, share[k], r"By (B.17) and (B.18), the mean and the variance of $\pi_k$ have the limits")
limit(alpha * (total - alpha) / (total**2 * (total + 1)), 0)
with ex.suppose():
    Lambda, V = ex.matrices(r"\Lambda W", D, definite=True)
    n = ex.scalars(r"\nu", positive=True)
    ex.random(Wishart(Lambda, V, n), why="Any Wishart matrix")
    ex.step(
        var(Lambda[i, j]), n * (V[i, j] ** 2 + V[i, i] * V[j, j]), why=r"has the mean $\nu \mathbf{W}$, and"
    )
limit(nu * W, inv(S[k]), r"So the mean and the variances of $\boldsymbol\Lambda_k$ have the limits")
limit(nu * (W[i, j] ** 2 + W[i, i] * W[j, j]), 0)
limit(
    m,
    mean[k],
    r"Given $\boldsymbol\Lambda_k$, the Gaussian factor has this mean, and a covariance that scales as",
)
limit(1 / beta, 0)

log_mixing = digamma(alpha) - digamma(total)
log_det = Sum(digamma((nu + 1 - i) / 2), i) + D * log(2) + log(det(W))
limit(log_mixing, log(share[k]), r"Since $\psi(x) = \ln x + O(1/x)$, the means (10.66) and (10.65) tend to")
limit(log_det, -log(det(S[k])))
gaussian = Normal(x, mean[k], S[k])
limit(
    log_mixing + (log_det - D * log(2 * pi) - D / beta - nu * (x - m).T @ W @ (x - m)) / 2,
    log(share[k] * gaussian),
    r"So $\ln \rho_{nk}$ of (10.46) tends to the logarithm of the weight in the E step (9.13).",
)
freedom = nu + 1 - D
limit(
    alpha / total * St(x, m, freedom * beta / (1 + beta) * W, freedom),
    share[k] * gaussian,
    "Each term of the predictive density (10.81) becomes a weighted Gaussian.",
)
