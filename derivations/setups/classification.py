"""Likelihoods and errors for classification. `t` and `y` are families, with one member for each pattern."""

from __future__ import annotations

from typing import Any, NamedTuple

from prml_sym.derivations.setups.activations import logistic, softmax
from prml_sym.script import Eq, Exercise, Sum, diff, inv, log, rows, subs, trace, zeros


def cross_entropy(t: Any, y: Any, n: Any) -> Any:
    """The error of the probabilities `y` on the binary targets `t`."""
    return -Sum(t[n] * log(y[n]) + (1 - t[n]) * log(1 - y[n]), n)


def one_hot_targets(ex: Exercise, n: Any, k: Any) -> Any:
    """Declares the targets t_nk in the 1-of-K coding."""
    t = ex.scalars("t_{nk}", within={0, 1})
    ex.assume(Eq(Sum(t[n, k], k), 1), why="Each pattern belongs to exactly one class.")
    return t


class Regression(NamedTuple):
    """Features, weights, targets, activations, outputs and error of a linear classifier."""

    phi: Any
    w: Any
    t: Any
    a: Any
    y: Any
    error: Any


def logistic_regression(ex: Exercise, n: Any, size: Any) -> Regression:
    """Two classes, with `size` features."""
    phi, w = ex.vectors(r"\phi_n w", size)
    t = ex.scalars("t_n", within={0, 1})
    sigma = logistic(ex, ex.scalars("a"))
    a = ex.define("a_n", w.T @ phi[n], why="The model applies it to a linear function of the features.")
    y = ex.define("y_n", sigma(a[n]))
    error = ex.define("E", cross_entropy(t, y, n), of=[w], tag="4.90", why="The error is the cross-entropy.")
    return Regression(phi, w, t, a, y, error)


def softmax_regression(ex: Exercise, n: Any, k: Any, dummy: Any, size: Any) -> Regression:
    """One weight vector for each class `k`, with `size` features."""
    phi, w = ex.vectors(r"\phi_n w_k", size)
    t = one_hot_targets(ex, n, k)
    a = ex.define("a_{nk}", w[k].T @ phi[n], tag="4.105", why="Each class has a linear activation.")
    y = ex.define("y_{nk}", softmax(a[n, k], k, dummy), tag="4.104", why="The outputs are their softmax.")
    error = ex.define(
        "E", -Sum(t[n, k] * log(y[n, k]), n, k), tag="4.108", why="The error is the cross-entropy."
    )
    return Regression(phi, w, t, a, y, error)


def two_classes(ex: Exercise, x: Any, n: Any) -> tuple[Any, Any, Any, Any]:
    """(points, count, mean) for each of two classes of `x`, then the scatter between and within them."""
    classes = []
    for k in "12":
        points = ex.subset(rf"\mathcal{{C}}_{k}", n)
        count = ex.define(f"N_{k}", Sum(1, (n, points)), why=f"Class {k} has this size and mean.")
        classes.append((points, count, ex.define(f"m_{k}", Sum(x[n], (n, points)) / count)))
    (C1, _, m1), (C2, _, m2) = classes
    between = ex.define(
        r"S_{\mathrm{B}}", (m2 - m1) @ (m2 - m1).T, tag="4.27", why="The scatter between the classes is"
    )
    within = ex.define(
        r"S_{\mathrm{W}}",
        Sum((x[n] - m1) @ (x[n] - m1).T, (n, C1)) + Sum((x[n] - m2) @ (x[n] - m2).T, (n, C2)),
        tag="4.28",
        why="and the scatter within them is",
    )
    return classes[0], classes[1], between, within


def least_squares_fit(ex: Exercise, t: Any, n: Any) -> tuple[Any, ...]:
    """Fits a linear model with a bias. Returns an input, X, T, its prediction, and e, which picks the 1."""
    N, M, K = ex.ranges[n].upper, ex.sizes("M"), t[n].shape[0]
    i = ex.indices("i", M)
    x, e = ex.vectors(r"\widetilde{x} e", M)
    X = ex.matrices(r"\widetilde{X}", N, M)
    W = ex.matrices(r"\widetilde{W}", M, K)
    T = ex.define("T", rows(t[n].T, n), why="Stack the targets, like the inputs, as rows.")
    error = ex.define("E_D", trace((X @ W - T).T @ (X @ W - T)) / 2, of=[W], tag="4.15")
    ex.step(diff(error(W), W), X.T @ (X @ W - T), why="Differentiate the error.")
    fitted = inv(X.T @ X) @ X.T @ T
    ex.step(subs(diff(error(W), W), {W: fitted}), zeros(M, K), why="It is stationary at the weights (4.16).")
    y = ex.define("y", fitted.T @ x, of=[x], tag="4.17", why="They predict")
    ex.assume(
        Eq(Sum(X[n, i] * e[i], i), 1),
        Eq(x.T @ e, 1),
        why=r"For the bias, one entry of every input is 1. Let $\mathbf{e}$ pick that entry out.",
    )
    return x, X, T, y, e
