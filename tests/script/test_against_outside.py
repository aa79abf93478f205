"""The scripts' printed results, held against programs that know nothing of them."""

import numpy as np
import pytest
from sklearn.svm import SVC

from prml_sym.numeric import value_of
from prml_sym.script.catalogue import find
from prml_sym.script.loading import load
from prml_sym.terms.node import Key


def features(x):
    first, second = map(float, x)
    return [first, second, first * second, first**2]


def printed(exercise, tag, data):
    """The right side of the tagged line, at data given by symbol name (and number of indices)."""
    [line] = [line for line in exercise.lines if line.tag == tag]
    values = {exercise.heads[key if isinstance(key, Key) else Key(key)]: value for key, value in data.items()}
    return np.array(value_of(line.statement.right, line.context, values), dtype=float)


@pytest.mark.parametrize("seed", range(4))
def test_7_3_agrees_with_a_hard_margin_svm(seed):
    exercise = load(find("7.3")[0]).exercise
    points = np.random.default_rng(seed).normal(size=(2, 2))
    svm = SVC(kernel="linear", C=1e9, tol=1e-10).fit(list(map(features, points)), [1, -1])
    data = {"D": 2, "M": 4, Key(r"\mathbf{x}", 1): points, Key(r"\boldsymbol{\phi}", 0, 1): features}
    assert printed(exercise, "7.3.5", data) == pytest.approx(abs(svm.dual_coef_[0, 0]), rel=1e-4)
    assert printed(exercise, "7.3.6", data) == pytest.approx(svm.coef_[0], abs=1e-4)
    assert printed(exercise, "7.3.7", data) == pytest.approx(svm.intercept_[0], abs=1e-4)


@pytest.mark.parametrize("seed", range(3))
def test_6_2_learns_as_a_primal_perceptron_does(seed):
    exercise = load(find("6.2")[0]).exercise
    points = np.random.default_rng(seed).normal(size=(8, 2))
    targets = [1 if first * second > 0.1 else -1 for first, second in points]
    weights, alpha, rate = np.zeros(4), [0.0] * 8, 0.5
    data = {
        "N": 8,
        "D": 2,
        "M": 4,
        r"\eta": rate,
        Key(r"\mathbf{x}", 1): points,
        Key(r"\boldsymbol{\phi}", 0, 1): features,
        Key("t", 1): targets,
        Key(r"\alpha", 1): alpha,
        Key(r"\alpha^{(\tau)}", 1): alpha,
    }
    for n in [*range(8)] * 3:
        primal = 1 if weights @ features(points[n]) >= 0 else -1
        assert printed(exercise, "3", {**data, r"\mathbf{x}": points[n]}) == primal
        if primal != targets[n]:
            weights += rate * targets[n] * np.array(features(points[n]))
            alpha[n] = float(printed(exercise, "5", {**data, "n": n + 1}))
    assert sum(alpha) >= 2 * rate
