"""Work on whole arrays: the engines against each other and numpy, and the printer against the reader."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from properties.strategies import COLUMN, CONTEXT, DESIGN, SQUARE, TARGETS, Grammar, a, equation, f, seeded, u
from properties.test_engines_agree import assert_same_value, evidence, is_proved
from properties.test_printing_and_reading import read_back
from scipy import special

from prml_sym import numeric, symbolic
from prml_sym.claims import Claim, Context
from prml_sym.kernel.judge import judge
from prml_sym.script import (
    basis,
    elementwise,
    gelu,
    hadamard,
    kron,
    logsumexp,
    relu,
    sigmoid,
    softmax,
    softplus,
    vec,
)
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.shapes import misfits

few = settings(seeded, max_examples=max(seeded.max_examples // 3, 1))


@st.composite
def array_terms(draw, shapes=(COLUMN, COLUMN, SQUARE, DESIGN), depth=2):
    def pick(options):
        return draw(st.sampled_from(options))

    def term(shape, depth):
        if not depth:
            return Grammar(pick).leaf(shape)
        inner = term(shape, depth - 1)
        rules = [
            lambda: hadamard(inner, term(shape, 0)),
            lambda: elementwise(
                pick([f, lambda x: t.call("tanh", x), lambda x: x**2, lambda x: a * x]), inner
            ),
            lambda: softmax(inner),
            lambda: sigmoid(inner),
            lambda: inner + logsumexp(term(COLUMN, 0)) * arrays.ones(shape),
        ]
        return pick(rules)()

    return term(pick(shapes), pick(range(1, depth + 1)))


@few
@given(array_terms())
def test_the_numeric_rule_agrees_with_the_unfolding_and_the_normal_form(term):
    assert not misfits(term) and evidence(term, term).samples
    assert_same_value(term, term.unfold() if isinstance(term, t.Abbreviation) else term)
    assert_same_value(term, symbolic.simplify(term, CONTEXT))


@few
@given(array_terms(shapes=(COLUMN,)))
def test_the_two_differentiators_agree(term):
    jacobian = t.Derivative(term, u)
    assert_same_value(jacobian, symbolic.simplify(jacobian, CONTEXT))


@few
@given(array_terms())
def test_printing_then_reading_keeps_the_value(term):
    assert_same_value(term, read_back(term))


@few
@given(st.data())
def test_a_rearranged_kronecker_product_is_proved_just_where_it_holds(data):
    leaf = Grammar(lambda options: data.draw(st.sampled_from(options))).leaf
    A, B, C, X = leaf(DESIGN), leaf(SQUARE), leaf(SQUARE), leaf(SQUARE)
    pairs = [
        (vec(A * X * B), kron(B.T, A) * vec(X), kron(B, A) * vec(X)),
        (kron(A, B) * kron(X, C), kron(A * X, B * C), kron(A * X, C * B)),
        (t.Trace(kron(B, C)), t.Trace(B) * t.Trace(C), t.Trace(B * C)),
        (vec(leaf(TARGETS) * u.T).T * vec(A), t.Trace(vec(A).T * vec(A)), t.Trace(A.T * A)),
    ]
    left, *others = data.draw(st.sampled_from(pairs))
    for right in others:
        holds = numeric.examine(equation(left, right), points=12).counterexample is None
        assert is_proved(left, right) == holds


def written(array):
    return t.Block(tuple(tuple(map(t.as_term, row)) for row in np.round(array, 12).tolist()))


P, Q = np.array([[0.5, -1.25, 2.0], [1.5, 0.25, -0.75]]), np.array([[1.0, -2.0], [0.5, 3.0]])
ORACLES = {
    "softmax of rows": (softmax(written(P)), special.softmax(P, axis=1)),
    "softmax of a column": (softmax(written(P[:1].T)), special.softmax(P[:1].T)),
    "logsumexp of rows": (logsumexp(written(P)), special.logsumexp(P, axis=1, keepdims=True)),
    "logsumexp of a column": (logsumexp(written(P[:1].T)), np.array([[special.logsumexp(P[0])]])),
    "hadamard": (hadamard(written(P), written(P[::-1])), P * P[::-1]),
    "kron": (kron(written(P), written(Q)), np.kron(P, Q)),
    "vec": (vec(written(P)), P.reshape(-1, 1, order="F")),
    "sigmoid": (sigmoid(written(P)), special.expit(P)),
    "softplus": (softplus(written(P)), np.logaddexp(0, P)),
    "relu": (relu(written(P)), np.maximum(P, 0)),
    "gelu": (gelu(written(P)), P * special.ndtr(P)),
}


@pytest.mark.parametrize("name", ORACLES)
def test_values_match_numpy(name):
    term, expected = ORACLES[name]
    for form in (term, term.unfold()):
        close = t.Norm(form - written(expected)) ** 2 < 1e-18
        found = numeric.examine(Claim(close, Context()), points=1, thorough=False)
        assert found.samples and found.counterexample is None


def test_a_script_proves_the_gradient_of_cross_entropy():
    index = t.Symbol("i")
    loss = logsumexp(u) - u[index]
    slope = t.Derivative(loss, u)
    assert judge(equation(slope, softmax(u) - basis(index, u.shape[0]))).outcome == "proved"
    assert judge(equation(slope, softmax(u) + basis(index, u.shape[0]))).outcome == "refuted"
