"""Regression and estimation as write-ups word them, through the whole of `check`."""

import pytest
from check.marked import PASSAGES, assert_best, checked, passages

ALL = list(passages(PASSAGES / "wider" / "statistics.txt"))
LEFT_OPEN = {
    ("some-class.md", 2),
    ("zero-unannounced.md", 4),
    ("both-inverses.md", 2),
    ("constant-basis-function.md", 3),
    ("scene-derived.md", 1),
    ("posed-with-words.md", 4),
    ("estimate-without-label.md", 1),
    ("example-lends.md", 10),
    ("argument-behind-a-symbol.md", 2),
    ("definition-goes-on.md", 4),
}


@pytest.mark.parametrize("passage", ALL, ids=lambda each: each.name)
def test_passage(passage):
    assert_best(passage, LEFT_OPEN)


@pytest.mark.parametrize(
    "first, second",
    [
        (r"r = y - b_0 - \sum_{j=1}^p m_j b_j - z", r"u + k = b_0 + \sum_{j=1}^p m_j b_j"),
        (r"r = (a b c + d^2 + e f - \frac{1}{n} g) h", r"u + k = (a b c + d^2 + e f + \frac{1}{n^2} w) h"),
    ],
    ids=["negated as a whole", "another term"],
)
def test_a_sign_is_not_compared_with_that_of_other_terms(first, second):
    steps = checked(f"Let\n$${first}$$\nHence\n$${second}$$\n")
    assert not any(step.reason == "suspect" for step in steps)


def test_a_slip_in_algebra_is_found_though_a_definition_cannot_be_computed():
    text = r"""Let $v = \arg\min_w \mathbb{E}_{x \sim P(X)}[(g(x) - w^T x)^2]$. For any $u$,
$$(g(x) - v^T x + v^T x - u^T x)^2 = (g(x) - v^T x)^2 + (v^T x - u^T x)^2
+ TWO (g(x) - v^T x)(v^T x - u^T x)$$
"""
    assert checked(text.replace("TWO", "2"))[-1].verdict == "proved"
    slip = checked(text.replace("TWO", "3"))[-1]
    assert slip.verdict == "refuted" or slip.reason == "suspect"
