"""Mixture models, and the maximisations that recur in their M steps."""

from __future__ import annotations

from typing import Any

from prml_sym.script import E, Eq, Exercise, Normal, Sum, diff, eye, inv, log, stationary


def mixing_coefficients(ex: Exercise, k: Any) -> Any:
    """Declares pi_k, positive and with a sum of one."""
    mixing = ex.scalars(r"\pi_k", positive=True)
    ex.assume(Eq(Sum(mixing[k], k), 1), why="The mixing coefficients are probabilities.")
    return mixing


def responsibilities(ex: Exercise, n: Any, k: Any, *, name: str = r"\gamma") -> tuple[Any, Any]:
    """Declares the fixed responsibilities of an M step, and defines their totals N_k."""
    gamma = ex.scalars(name + "_{nk}", positive=True)
    ex.assume(
        Eq(Sum(gamma[n, k], k), 1),
        why=f"The responsibilities ${name}_{{nk}}$ come from the E step, and are now held fixed.",
    )
    return gamma, ex.define(
        "N_k", Sum(gamma[n, k], n), why="Each component has an effective number of points."
    )


def gaussian_components(ex: Exercise) -> tuple[Any, ...]:
    """Declares N points and K Gaussians in D dimensions. Returns N, n, k, x, mu, Sigma and pi."""
    N, D, K = ex.sizes("N D K")
    n, k = ex.indices("n", N), ex.indices("k", K)
    x, mu = ex.vectors(r"x_n \mu_k", D)
    return N, n, k, x, mu, ex.matrices(r"\Sigma_k", D, definite=True), ex.scalars(r"\pi_k", positive=True)


def bernoulli_mixture_objective(ex: Exercise) -> tuple[Any, ...]:
    """Defines (9.55). Returns N, n, k, i, x, mu, pi, gamma, N_k and that objective."""
    N, D, K = ex.sizes("N D K")
    n, k, i = ex.indices("n", N), ex.indices("k", K), ex.indices("i", D)
    x = ex.scalars("x_{ni}", within={0, 1})
    mu = ex.scalars(r"\mu_{ki}", within=(0, 1))
    mixing = ex.scalars(r"\pi_k", positive=True)
    gamma, count = responsibilities(ex, n, k)
    fit = Sum(x[n, i] * log(mu[k, i]) + (1 - x[n, i]) * log(1 - mu[k, i]), i)
    objective = ex.define("Q", Sum(gamma[n, k] * (log(mixing[k]) + fit), n, k), tag="9.55")
    return N, n, k, i, x, mu, mixing, gamma, count, objective


def regression_objective(ex: Exercise) -> tuple[Any, ...]:
    """Defines (9.62). Returns N, M, Phi, t, w, m_N, S_N, alpha, beta and that objective."""
    N, M = ex.sizes("N M")
    Phi, S = ex.matrices(r"\Phi", N, M), ex.matrices("S_N", M, definite=True)
    t = ex.vectors("t", N)
    w, m = ex.vectors("w m_N", M)
    alpha, beta = ex.scalars(r"\alpha \beta", positive=True)
    ex.random(Normal(w, m, S), why="The E step finds the posterior (3.49), which is now held fixed.")
    complete = log(Normal(t, Phi @ w, eye(N) / beta)) + log(Normal(w, 0, eye(M) / alpha))
    return N, M, Phi, t, w, m, S, alpha, beta, ex.define("Q", E(complete), tag="9.62")


def solve_for_mean(
    ex: Exercise,
    objective: Any,
    mean: Any,
    covariance: Any,
    total: Any,
    count: Any,
    *,
    tag: str | None = None,
) -> None:
    """For Gaussian log densities whose weights add up to `count`, and whose weighted points to `total`."""
    ex.step(
        diff(objective, mean),
        inv(covariance) @ (total - count * mean),
        why="The mean appears only in the exponent of the Gaussian.",
    )
    with ex.suppose():
        ex.solve(stationary(objective, mean), mean, total / count, tag=tag)


def solve_for_covariance(
    ex: Exercise, objective: Any, covariance: Any, scatter: Any, count: Any, *, tag: str | None = None
) -> None:
    """For Gaussian log densities whose weights add up to `count`, and whose outer products to `scatter`."""
    gradient = ex.step(
        diff(objective, covariance),
        (inv(covariance) @ scatter @ inv(covariance) - count * inv(covariance)) / 2,
        why="Differentiate by the covariance: the exponent gives one term, and the determinant the other.",
    )
    ex.step(
        2 * covariance @ gradient.left @ covariance,
        scatter - count * covariance,
        why="Multiply by the covariance on both sides.",
    )
    with ex.suppose():
        ex.solve(stationary(objective, covariance), covariance, scatter / count, tag=tag)


def solve_for_mixing(
    ex: Exercise, objective: Any, mixing: Any, k: Any, weight: Any, total: Any, *, tag: str | None = None
) -> None:
    """Lagrange's method for an objective in which ln pi_k has the factor `weight`, whose sum is `total`."""
    multiplier = ex.scalars(r"\lambda")
    lagrangian = objective + multiplier * (Sum(mixing[k], k) - 1)
    ex.step(
        diff(lagrangian, mixing[k]),
        weight / mixing[k] + multiplier,
        why=r"A Lagrange multiplier $\lambda$ keeps the sum of the mixing coefficients at one.",
    )
    with ex.suppose(
        Eq(weight / mixing[k] + multiplier, 0),
        Eq(Sum(mixing[k], k), 1),
        why="Set this derivative to zero, and impose the constraint.",
    ):
        scaled = ex.step(multiplier * mixing[k], -weight, why=r"Multiply by $\pi_k$.")
        value = ex.step(multiplier, -total, why="Sum over $k$.", using=[scaled])
        ex.step(mixing[k], weight / total, tag=tag, why=r"Eliminate $\lambda$.", using=[scaled, value])
