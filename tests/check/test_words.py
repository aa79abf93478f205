"""A sample of the facts that are stated in words, or go without saying, through the whole of `check`."""

import pytest
from check.marked import PASSAGES, checked, outcome, passages

BY_NAME = {passage.name: passage for passage in passages(PASSAGES / "wider" / "words.txt")}
SETTLED = (
    *("stacked.md", "stacked-slip.md", "columns-of.md", "eigenvalue-slip.md", "along.md", "likelihood.md"),
    *(
        "independent-errors.md",
        "random-sample.md",
        "ja-orthogonal.md",
        "both-have.md",
        "kernel-and-matrix.md",
    ),
    *("observed.md", "observed-slip.md", "log-likelihood.md", "sample-by-its-letter.md", "support.md"),
    *("generating-function.md", "dimension.md", "group-sizes.md", "late-convention.md", "level-set.md"),
    *("marked-alike.md", "density-of-a-member.md", "iid-in-brackets.md", "listed-statistics.md"),
    *("mass-of-a-law.md", "only-law.md", "joint-then-posterior.md", "follows-a-law.md", "one-side.md"),
)
UNSAID = (
    "unsaid-denied.md",
    "unsaid-declared-tall.md",
    "unsaid-marginal.md",
    "unsaid-mass.md",
    "unsaid-one-of-two.md",
    "unsaid-observed.md",
)


def outcomes(name):
    steps = checked(BY_NAME[name].text, name)
    marks = BY_NAME[name].marks
    return {outcome(marks[line], {s.verdict for s in steps if s.place.line == line}) for line in marks}


@pytest.mark.parametrize("name", SETTLED)
def test_each_marked_line_gets_its_verdict(name):
    assert outcomes(name) == {"best"}


@pytest.mark.parametrize("name", UNSAID)
def test_what_the_words_do_not_say_verifies_nothing(name):
    assert outcomes(name) <= {"best", "miss"}
