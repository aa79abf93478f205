"""A sum under a condition that samples do not meet is verified only by a proof."""

import pytest
from check.marked import checked

SPLIT = r"""Assume that $\sum_{i=1}^N w_i = 1$ and $w_i > 0$. Splitting the sum, we get
$$\sum_{i=1}^N c w_i = FACTOR \sum_{v_i = h(u_i)} w_i + c \sum_{v_i \ne h(u_i)} w_i$$
"""


@pytest.mark.parametrize(("factor", "is_verified"), [("c", True), ("2 c", False)])
def test_a_wrong_factor_under_the_condition_does_not_pass(factor, is_verified):
    step = checked(SPLIT.replace("FACTOR", factor), "notes.md")[-1]
    assert (step.verdict in ("proved", "tested")) == is_verified
