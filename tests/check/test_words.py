"""A sample of the facts that are stated in words, or go without saying, through the whole of `check`."""

import pytest
from check.marked import PASSAGES, checked, outcome, passages
from check.reviewing import verdicts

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


@pytest.mark.parametrize(
    ("denial", "step"),
    [
        ("The gain $g$ is allowed to have either sign.", r"\sqrt{4 g^2} = 2 g"),
        ("系数 $c$ 可以取负值。", r"\sqrt{9 c^2} = 3 c"),
        (
            r"The matrix $\mathbf{B}$ need not be symmetric.",
            r"(\mathbf{B}\mathbf{p})^T = \mathbf{p}^T\mathbf{B}",
        ),
    ],
)
def test_no_guess_excuses_a_step_if_it_implies_what_the_text_denies(denial, step):
    assert verdicts(f"Then $${step}$$") == ["unknown"]
    assert verdicts(f"{denial} Then $${step}$$") == ["refuted"]


def test_a_bound_whose_range_is_stated_lacks_no_sign():
    assert verdicts(r"For any real number $s$, $$s^4 \le s^2$$") == ["refuted"]
    assert verdicts(r"For any real number $s$, $$2 s^2 \le s^4 + 1$$") == ["proved"]


def test_a_form_is_no_other_arithmetic():
    text = r"Let $$r(z) = z^2 - 7z + 10$$ In factored form, it becomes $$r(z) = (z - 2)(z SIGN 5)$$"
    assert verdicts(text.replace("SIGN", "-")) == ["given", "proved"]
    assert verdicts(text.replace("SIGN", "+")) == ["given", "refuted"]
