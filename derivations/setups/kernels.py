"""Kernels, their Gram matrices, and the maximum-margin classifier."""

from __future__ import annotations

from typing import Any

from prml_sym.derivations.setups.activations import logistic
from prml_sym.script import Eq, Exercise, Ne, Sum, det, exp, inv, log, norm, pi, rows, stationary
from prml_sym.terms.substitution import substitute


def kernel_inputs(ex: Exercise) -> tuple[Any, ...]:
    """The indices n and m of N points, two arguments x and x', and the points x_n."""
    N, D = ex.sizes("N D")
    return *ex.indices("n m", N), *ex.vectors("x x' x_n", D)


def feature_kernel(ex: Exercise, name: str, features: Any, u: Any, v: Any) -> Any:
    """Defines a kernel of u and v as the inner product of their features."""
    why = f"The kernel ${name}$ is an inner product of features."
    return ex.define(name, features(u).T @ features(v), of=[u, v], why=why)


def valid_kernel(ex: Exercise, name: str, features: Any, u: Any, v: Any, point: Any, n: Any, m: Any) -> Any:
    """Any valid kernel, as its Gram matrix sees it. `point` is the nth of the points."""
    k = feature_kernel(ex, name, features, u, v)
    design = rows(features(point).T, n)
    ex.cite(
        "a positive semidefinite matrix is the product of a matrix and its transpose",
        Eq(gram(k(point, substitute(point, {n: m})), n, m), design @ design.T),
        why="So on the points of any one Gram matrix, finitely many features serve for every valid kernel.",
    )
    return k


def gram(entry: Any, n: Any, m: Any) -> Any:
    """The matrix with this entry in row n and column m."""
    return rows(rows(entry, m).T, n)


def optimal_margin(ex: Exercise) -> tuple[Any, ...]:
    """n, m, the features phi(x_n), k(x_n, x_m), t_n, w, b, a and the margin rho, at the optimum of (7.6)."""
    n, m, u, v, x = kernel_inputs(ex)
    N, M = ex.ranges[n].upper, ex.sizes("M")
    phi, w, a = ex.vectors(r"\phi", M, of=[u]), ex.vectors("w", M), ex.vectors("a", N)
    b, t = ex.scalars("b"), ex.scalars("t_n", within={-1, 1})
    k = feature_kernel(ex, "k", phi, u, v)
    y = ex.define("y", w.T @ phi(u) + b, of=[u], tag="7.1", why="The classifier, and its Lagrangian, are")
    L = ex.define("L", norm(w) ** 2 / 2 - Sum(a[n] * (t[n] * y(x[n]) - 1), n), of=[w, b, a], tag="7.7")
    ex.assume(Ne(w, 0), why="Both classes occur, so the weights are not zero.")
    rho = ex.define(r"\rho", 1 / norm(w), why=r"The nearest points have $t_n y = 1$, so the margin is")
    ex.solve(stationary(L(w, b, a), w), w, Sum(a[n] * t[n] * phi(x[n]), n), tag="7.8")
    ex.solve(stationary(L(w, b, a), b), Sum(a[n] * t[n], n), 0, tag="7.9")
    slackness = "complementary slackness, of the Karush-Kuhn-Tucker conditions"
    ex.assume(Eq(a[n] * (t[n] * y(x[n]) - 1), 0), tag="7.16", cite=slackness)
    return n, m, phi(x[n]), k(x[n], x[m]), t, w, b, a, rho


def class_probabilities(ex: Exercise, a: Any, n: Any) -> tuple[Any, Any]:
    """Defines each sigma_n = sigma(a_n), and their column."""
    sigma = logistic(ex, ex.scalars("a"))
    each = ex.define(r"\sigma_n", sigma(a[n]), why="Collect its values at the latent variables.")
    return each, ex.define(r"\sigma_N", rows(each[n], n))


def log_joint(t: Any, a: Any, C: Any, n: Any) -> Any:
    """The right side of (6.80): ln p(a) + ln p(t | a) for a Gaussian process classifier."""
    prior = -a.T @ inv(C) @ a / 2 - a.shape[0] / 2 * log(2 * pi) - log(det(C)) / 2
    return prior + t.T @ a - Sum(log(1 + exp(a[n])), n)
