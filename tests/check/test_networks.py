"""Derivations of backpropagation, end to end. The whole file takes minutes, so one of each sort is run."""

import pytest
from check.marked import PASSAGES, checked, outcome, passages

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
