"""Derivations of backpropagation, end to end. The whole file takes minutes, so one of each sort is run."""

import pytest
from check.marked import PASSAGES, checked, outcome, passages
from check.reviewing import displayed, verdicts

ALL = list(passages(PASSAGES / "wider" / "networks.txt"))
SETTLED = [
    "batch-linear", "layer-recursion", "plain-layers", "cross-entropy-onehot", "temperature", "bar-in-words",
    "batch-norm-variance", "fan-out", "recurrent", "abstract-chain", "kronecker-rules", "embedding",
    "broadcast-bias", "einstein-quadratic", "stable-lse", "held-fixed", "diagonal-as-vector", "loose-chain",
    "softmax-sigma-defined", "forgotten-normaliser", "rows-unsaid", "named-activation", "size-and-keys",
]  # fmt: skip
INCOMPLETE = [
    "decayed", "averaged", "total", "unread-branch", "undefined-mean", "straight-through", "per-sample-mean",
    "matrix-exponential", "lost-identity", "named-after-a-colon",
]  # fmt: skip


def outcomes_of(name):
    """Of the derivation, and of its first slip."""
    found = set()
    for passage in (each for each in ALL if each.name.split(".")[0] in (name, f"{name}-slip")):
        steps = checked(passage.text, passage.name)
        for line, mark in passage.marks.items():
            found.add(outcome(mark, {step.verdict for step in steps if step.place.line == line}))
    return found


@pytest.mark.parametrize("name", SETTLED)
def test_it_is_verified_and_its_slip_refuted(name):
    assert outcomes_of(name) == {"best"}


@pytest.mark.parametrize("name", INCOMPLETE)
def test_what_the_text_leaves_open_is_not_refuted(name):
    assert outcomes_of(name) in ({"best"}, {"miss"})


def test_an_argument_that_is_a_function_too_stands_for_itself_beside_a_partial_derivative():
    text = r"$$c(h, k) = h k^2$$ $$h(s) = s^2$$ $$k(s) = 3s$$ So $$\frac{\partial c}{\partial k} = RIGHT$$"
    assert verdicts(text.replace("RIGHT", "2 h k"))[-1] == "proved"
    assert verdicts(text.replace("RIGHT", "h k"))[-1] == "refuted"


def test_the_slope_of_an_inverse_makes_no_definition_circular():
    [_, step] = displayed(r"Let $$y = x^3 + x$$ Then $$\frac{dx}{dy} = \frac{1}{3 x^2 + 1}$$")
    assert step.verdict != "refuted" and "in terms of itself" not in step.message


def test_a_lost_transpose_is_mended_where_no_letter_is_bold_and_none_is_transposed_nearby():
    text = (
        r"$$s = W_1 x + b$$ $$a = \tanh(s)$$ $$o = W_2 a + c$$ $$J = \frac12 \|o - y\|^2$$ "
        r"$$\frac{\partial J}{\partial W_2} = (o - y) a^T$$ $$\frac{\partial J}{\partial c} = o - y$$ "
        r"$$\frac{\partial J}{\partial a} = W_2 (o - y)$$ "
        r"$$\frac{\partial J}{\partial s} = W_2^T (o - y) \odot (1 - a \odot a)$$"
    )
    step = displayed(text)[-2]
    assert step.verdict == "refuted" and "W_2^T" in step.suggestion
