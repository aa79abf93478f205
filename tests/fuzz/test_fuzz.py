import pytest
from fuzz.fuzz_targets import MATH, TARGETS, parse
from hypothesis import given, settings
from hypothesis import strategies as st

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=150)


def texts(pieces, most):
    return st.lists(st.sampled_from(pieces) | st.characters(codec="utf-8"), max_size=most).map("".join)


@pytest.mark.parametrize("name", TARGETS)
@SEEDED
@given(data=st.data())
def test_no_text_crashes(name, data):
    target, pieces = TARGETS[name]
    target(data.draw(texts(pieces, 40)))


@SEEDED
@given(left=texts(MATH, 6), right=texts(MATH, 6))
def test_no_equation_crashes_the_parser(left, right):
    parse(f"{left} = {right}")
