"""Approximations and laws through the whole of `check`. The files hold more passages than are run here."""

import pytest
from check.marked import PASSAGES, checked, outcome, passages

ALL = {
    passage.name.partition(".")[0]: passage
    for name in ("approximation", "distributions")
    for passage in passages(PASSAGES / "wider" / f"{name}.txt")
}
PAIRS = """missing-term laplace-mode norm-remainder remainder-chain trailing-dots compound-interest
rounded-power standardised-limits euler-lagrange gamma-scale gelu-derivative diffusion-two-steps
beta-binomial kernel-recognised"""
NO_SLIPS = """monte-carlo named-hessian euler-estimate scaling-only poisson-limit small-means-negative
central-limit gamma-unsaid correlated-sum deviation-parameter new-prior"""


def outcomes(name):
    passage = ALL[name]
    steps = checked(passage.text, passage.name)
    return {
        outcome(mark, {step.verdict for step in steps if step.place.line == line})
        for line, mark in passage.marks.items()
    }


@pytest.mark.parametrize("name", PAIRS.split())
def test_it_is_verified_and_its_slip_is_refuted(name):
    assert outcomes(name) == outcomes(f"{name}-slip") == {"best"}


def test_a_law_in_words_is_a_premise():
    assert outcomes("law-in-words") == {"best"}


@pytest.mark.parametrize("name", NO_SLIPS.split())
def test_what_cannot_be_checked_is_neither_verified_nor_refuted(name):
    assert outcomes(name) == {"miss"}
