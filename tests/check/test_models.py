"""What a write-up's model implies: samples, estimators, decision processes and the parameters of laws."""

import pytest
from check.marked import PASSAGES, checked, outcome, passages

OPEN = {
    "decision-other-return.md", "decision-other-policy.md", "sample-tilde.md", "sample-noise.md",
    "sample-errors.md", "sample-posterior.md", "estimator-slip.md", "estimator-of-random.md",
    "estimator-averaged.md", "mean-and-size.md", "parameter-of-a-mean.md", "rule-defines-nothing.md",
    "moving-law.md",
}  # fmt: skip
"""Their lines may be unknown. None is wrongly verified, refuted or taken on trust."""


@pytest.mark.parametrize(
    "passage", list(passages(PASSAGES / "wider" / "models.txt")), ids=lambda each: each.name
)
def test_passage(passage):
    steps = checked(passage.text, passage.name)
    for line, mark in passage.marks.items():
        found = outcome(mark, {step.verdict for step in steps if step.place.line == line})
        assert found == "best" or (found == "miss" and passage.name in OPEN), line


def test_a_bare_density_of_the_data_is_not_the_models():
    text = "Let $p$ be the truth. Hence\n$$p(y | x) p_\\theta(x) = p_\\theta(x, y)$$\n"
    assert not checked(text)[-1].verified


def test_a_sum_over_some_labels_is_not_the_marginal():
    model = r"Let $p(z = k) = c_k$ and $p(x | z = k) = \mathcal{N}(x | m_k, 1)$."
    assert not checked(model + r" Hence $$p(x) = \sum_{k=2}^K c_k \mathcal{N}(x | m_k, 1)$$")[-1].verified
