"""A sample of the convergence proofs, through the whole of `check`."""

import pytest
from check.marked import PASSAGES, checked, outcome, passages

SAMPLE = (
    *("convex-formula.md", "convex-formula-slip.md", "strongly-convex-slip.md", "noisy-recursion-slip.md"),
    *("jensen-slip.md", "map-chain-slip.md", "rayleigh-slip.md", "svd-slip.md", "projected.tex"),
    *("proximal-step.tex", "carried-slip.tex", "late-step-size.tex"),
)
BY_NAME = {passage.name: passage for passage in passages(PASSAGES / "wider" / "optimisation.txt")}


@pytest.mark.parametrize("name", SAMPLE)
def test_each_marked_line_gets_its_verdict_and_no_other_is_refuted(name):
    passage = BY_NAME[name]
    steps = checked(passage.text, name)
    for line, mark in passage.marks.items():
        assert outcome(mark, {step.verdict for step in steps if step.place.line == line}) == "best", line
    assert {step.place.line for step in steps if step.verdict == "refuted"} <= passage.marks.keys()
