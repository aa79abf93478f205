import pytest
from check.marked import PASSAGES, checked, outcome, passages

OPEN = {
    "implied-by-a-figure.md:2": "conditional",
    "predictive.md:2": "conditional",
    "one-slip-in-a-chain.md:4": "inherited",
    "second-graph.md:4": "definition",
    "centred-tail.md:2": None,
    "two-boxes.md:2": None,
    "detailed-balance.md:2": None,
    "trajectory.md:2": None,
}
"""Right lines that rest on something unstated. They are neither verified nor refuted."""


@pytest.mark.parametrize(
    "passage", list(passages(PASSAGES / "wider" / "probability.txt")), ids=lambda each: each.name
)
def test_passage(passage):
    steps = checked(passage.text, passage.name)
    for line, mark in passage.marks.items():
        own, name = [step for step in steps if step.place.line == line], f"{passage.name}:{line}"
        assert outcome(mark, {step.verdict for step in own}) == ("miss" if name in OPEN else "best"), name
        assert OPEN.get(name) in (None, own[0].reason)


def test_the_directive_that_a_conditional_step_offers_proves_it():
    step = "Bayes' rule gives\n$$p(w | t, x) = \\frac{p(t | w, x) p(w)}{p(t | x)}$$\n"
    [before] = checked(step)
    [after] = checked(before.help.split("`")[1] + "\n" + step)
    assert (before.reason, after.verdict, len(after.depends_on)) == ("conditional", "proved", 1)


@pytest.mark.parametrize(
    "lead",
    [
        "Suppose $a$ and $b$ are not independent.",
        "Show that $a$ and $b$ are independent.",
        "Suppose $a$ and $b$ are independent given $c$.",
        "Suppose $a$ and $b$ are conditionally independent.",
        "Suppose $a$ and $b$ are independent of $c$.",
        "We cannot assume that $a$ and $b$ are independent.",
        "The claim that $a$ and $b$ are independent is false.",
        "It is tempting to say that $a$ and $b$ are independent.",
        "Are $a$ and $b$ independent?",
    ],
)
def test_words_that_assert_no_such_independence_prove_none(lead):
    assert not checked(f"{lead} Hence\n$$p(a, b) = p(a | b) p(b) = p(a) p(b)$$\n")[-1].verified


def test_a_table_does_not_show_that_a_density_is_at_most_one():
    assert not checked("Hence\n$$\\int p(x, y) \\ln p(x, y) \\, dx \\le 0$$\n")[-1].verified
