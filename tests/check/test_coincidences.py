"""What samples seldom meet, and what is only named as an outcome, verifies nothing."""

import pytest
from check.marked import checked

from prml_sym.check.explain.coincidences import awaits_a_coincidence
from prml_sym.claims import Claim, Context
from prml_sym.terms import nodes as t

SPLIT = r"""Assume that $\sum_{i=1}^N w_i = 1$ and $w_i > 0$. Splitting the sum, we get
$$\sum_{i=1}^N c w_i = FACTOR \sum_{v_i = h(u_i)} w_i + c \sum_{v_i \ne h(u_i)} w_i$$
"""


@pytest.mark.parametrize(("factor", "is_verified"), [("c", True), ("2 c", False)])
def test_a_wrong_factor_under_the_condition_does_not_pass(factor, is_verified):
    step = checked(SPLIT.replace("FACTOR", factor), "notes.md")[-1]
    assert (step.verdict in ("proved", "tested")) == is_verified


def test_an_outcome_that_is_named_in_passing_is_no_hypothesis():
    text = r"""Consider a binary random variable $u\in\{0,1\}$, as for a coin.
Then, the chance of tails ($u=1$) may be written $\nu$ so that,
$$p(u=1|\nu) = \nu$$
Its variance is given by
$$\text{var}[u] = \mathbb{E}[u]^2 - \mathbb{E}[u^2]$$
"""
    assert checked(text, "notes.md")[-1].verdict in ("refuted", "unknown")


def test_a_strict_inequality_is_not_tested_on_a_weak_hypothesis_about_a_function():
    g, u = t.Symbol("g", arguments=(t.Symbol("u"),)), t.Symbol("u")
    weak, strict = (t.Relation(sign, g, u) for sign in (">=", ">"))
    assert awaits_a_coincidence(Claim(strict, Context(assumptions=(weak,))))
    assert not awaits_a_coincidence(Claim(weak, Context(assumptions=(weak,))))
    assert not awaits_a_coincidence(Claim(strict, Context(assumptions=(strict,))))
