"""The Bayesian mixture of Gaussians, and its variational posterior."""

from __future__ import annotations

from typing import Any, NamedTuple

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import (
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


def mean_log_determinant(ex: Exercise, q: Parameters) -> Any:
    """Declares the index i, and returns the right side of (10.65)."""
    D = q.m.shape[0]
    i = ex.indices("i", D)
    return Sum(digamma((q.nu + 1 - i) / 2), i) + D * log(2) + log(det(q.W))


def log_wishart_constant(of: Parameters) -> Any:
    """ln B(W, nu) of (B.79)."""
    D = of.m.shape[0]
    return -of.nu / 2 * log(det(of.W)) - of.nu * D / 2 * log(2) - log(multigamma(D, of.nu / 2))


def sigmoid_bound(ex: Exercise) -> tuple[Any, Any, Any]:
    """Defines sigma, lambda, and the bound h(a, t, xi) on the probability of a target t at activation a."""
    a, t, xi = ex.scalars("a"), ex.scalars("t"), ex.scalars(r"\xi", positive=True)
    sigma = logistic(ex, a)
    curvature = ex.define(r"\lambda", (sigma(xi) - Rational(1, 2)) / (2 * xi), of=[xi], tag="10.150")
    h = ex.define(
        "h",
        sigma(xi) * exp(a * t - (a + xi) / 2 - curvature(xi) * (a**2 - xi**2)),
        of=[a, t, xi],
        tag="10.151",
        why="At the activation $a$, the probability of a target $t$ is at least",
    )
    return sigma, curvature, h


def curvature_falls(ex: Exercise, curvature: Any, xi: Any) -> None:
    """Shows that the derivative of lambda at xi is negative."""
    top = 1 + 2 * xi * exp(xi) - exp(2 * xi)
    ex.step(
        diff(curvature(xi), xi),
        top / (4 * xi**2 * (1 + exp(xi)) ** 2),
        why=r"The derivative of $\lambda$ is",
    )
    ex.show(top < 0, why=r"It is never zero, because $\sinh \xi > \xi$.")
