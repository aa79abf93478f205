"""The Bayesian mixture of Gaussians, and its variational posterior."""

from __future__ import annotations

from typing import Any, NamedTuple

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import (
    Eq,
    Exercise,
    Normal,
    Rational,
    Sum,
    Wishart,
    det,
    diff,
    digamma,
    exp,
    inv,
    log,
    multigamma,
    subs,
)


class Parameters(NamedTuple):
    """Those of a Dirichlet and of Gaussian-Wishart densities. Only the prior's are free of k."""

    alpha: Any
    beta: Any
    m: Any
    W: Any
    nu: Any


def outer(v: Any) -> Any:
    return v @ v.T


def mixture_variables(ex: Exercise) -> tuple[Any, ...]:
    """Returns N, D, K, the indices n and k, the data x, and the random pi, mu and Lambda."""
    N, D, K = ex.sizes("N D K")
    n, k = ex.indices("n", N), ex.indices("k", K)
    x, mu = ex.vectors(r"x_n \mu_k", D)
    return N, D, K, n, k, x, ex.vectors(r"\pi", K), mu, ex.matrices(r"\Lambda_k", D, definite=True)


def prior_parameters(ex: Exercise, D: Any) -> Parameters:
    alpha, beta, nu = ex.scalars(r"\alpha_0 \beta_0 \nu_0", positive=True)
    ex.assume(nu > D - 1, why="The Wishart prior needs")
    return Parameters(alpha, beta, ex.vectors("m_0", D), ex.matrices("W_0", D, definite=True), nu)


def posterior_parameters(ex: Exercise, D: Any, k: Any) -> Parameters:
    """Returns the kth of each but alpha, which is the whole column."""
    alpha = ex.vectors(r"\alpha", ex.ranges[k].upper)
    beta, nu = ex.scalars(r"\beta_k \nu_k", positive=True)
    ex.assume(alpha[k] > 0, nu[k] > D - 1, why="The parameters of the variational posterior satisfy")
    return Parameters(alpha, beta[k], ex.vectors("m_k", D)[k], ex.matrices("W_k", D, definite=True)[k], nu[k])


def gauss_wishart(mu: Any, Lambda: Any, of: Parameters) -> tuple[Any, Any]:
    """The two factors of the density."""
    return Normal(mu, of.m, inv(of.beta * Lambda)), Wishart(Lambda, of.W, of.nu)


def statistics(ex: Exercise, r: Any, x: Any, n: Any, k: Any) -> tuple[Any, Any, Any]:
    """Defines the kth count, mean and covariance of the data under the responsibilities `r`."""
    count = ex.define("N_k", Sum(r[n, k], n), tag="10.51", why="The responsibilities give three statistics.")
    mean = ex.define(r"\bar{x}_k", Sum(r[n, k] * x[n], n) / count[k], tag="10.52")
    S = ex.define("S_k", Sum(r[n, k] * outer(x[n] - mean[k]), n) / count[k], tag="10.53")
    return count[k], mean[k], S[k]


def updated_parameters(
    ex: Exercise, prior: Parameters, count: Any, mean: Any, S: Any, k: Any, *, why: str = ""
) -> tuple[Any, ...]:
    """Defines (10.60) to (10.63). Returns the kth beta, m, W and nu, and the formula of W's inverse."""
    beta = ex.define(r"\beta_k", prior.beta + count, tag="10.60", why=why)[k]
    m = ex.define("m_k", (prior.beta * prior.m + count * mean) / beta, tag="10.61")[k]
    spread = inv(prior.W) + count * S + prior.beta * count / beta * outer(mean - prior.m)
    W = ex.define("W_k", inv(spread), tag="10.62")[k]
    return beta, m, W, ex.define(r"\nu_k", prior.nu + count, tag="10.63")[k], spread


def mean_log_determinant(ex: Exercise, q: Parameters) -> Any:
    """Declares the index i, and returns the right side of (10.65)."""
    D = q.m.shape[0]
    i = ex.indices("i", D)
    return Sum(digamma((q.nu + 1 - i) / 2), i) + D * log(2) + log(det(q.W))


def log_wishart_constant(of: Parameters) -> Any:
    """ln B(W, nu) of (B.79)."""
    D = of.m.shape[0]
    return -of.nu / 2 * log(det(of.W)) - of.nu * D / 2 * log(2) - log(multigamma(D, of.nu / 2))


def sigmoid_bound(ex: Exercise) -> tuple[Any, Any, Any, Any]:
    """Returns xi, sigma, lambda, and the bound h(a, t, xi). Until `solve_for_xi`, lambda is only positive."""
    a, t = ex.scalars("a t")
    xi = ex.scalars(r"\xi", positive=True)
    curvature = ex.scalars(r"\lambda", of=[xi], positive=True)
    sigma = logistic(ex, a)
    h = ex.define(
        "h",
        sigma(xi) * exp(a * t - (a + xi) / 2 - curvature(xi) * (a**2 - xi**2)),
        of=[a, t, xi],
        tag="10.151",
        why="At the activation $a$, the probability of a target $t$ is at least",
    )
    return xi, sigma, curvature, h


def local_terms(sigma: Any, curvature: Any, xi: Any) -> Any:
    """The terms of the bound's derivative by xi that leave lambda undifferentiated."""
    return Rational(1, 2) - sigma(xi) + 2 * xi * curvature(xi)


def solve_for_xi(ex: Exercise, sigma: Any, curvature: Any, a: Any, xi: Any, moment: Any) -> None:
    """For the derivative lambda'(xi) (xi^2 - moment) + `local_terms`. `a` is lambda's declared argument."""
    formula = (sigma(a) - Rational(1, 2)) / (2 * a)
    ex.step(
        subs(local_terms(sigma, curvature, xi), {curvature(a): formula}),
        0,
        why=r"With the form (10.150) of $\lambda$, the last terms cancel.",
    )
    top = 1 + 2 * a * exp(a) - exp(2 * a)
    ex.step(diff(formula, a), top / (4 * a**2 * (1 + exp(a)) ** 2), why="That form has the derivative")
    ex.show(top < 0, why=r"which is negative, because $\sinh \xi > \xi$.")
    slope = diff(curvature(xi), xi)
    with ex.suppose(slope < 0, why="So the term that is left has the factor"):
        ex.solve(Eq(slope * (xi**2 - moment), 0), xi**2, moment, tag="10.163", why="Set that term to zero.")
