"""The model-labelled claims of tests/data, through the same door as a write-up with `claim`."""

import json
from pathlib import Path

import pytest

from prml_sym.judge import judge
from prml_sym.latex.reading import read_claims

DATA = Path(__file__).parent.parent / "data"
CASES = {
    f"{file.stem}/{case['id']}": case
    for file in sorted(DATA.glob("*.jsonl"))
    for case in map(json.loads, file.read_text("utf-8").splitlines())
}
SHORT_OF_BEST = json.loads((DATA / "short_of_best.json").read_text("utf-8"))
"""The cases that get a sound verdict but not the best one, so that no other can slip back unseen."""


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    verdict = judge(read_claims(case["claim"], case["given"])[0], "audit")
    best = "unknown" if case.get("vacuous") else "proved" if case["holds"] else "refuted"
    assert verdict.reason != "conflict"
    assert verdict.outcome in (best, SHORT_OF_BEST.get(name)), verdict.message
    if verdict.outcome == "proved":
        assert verdict.samples > 0 or "not compared numerically" in verdict.message
    if verdict.outcome == "refuted":
        assert verdict.counterexample is not None


def test_no_excused_verdict_is_unsound():
    assert set(SHORT_OF_BEST) <= set(CASES)
    assert set(SHORT_OF_BEST.values()) <= {"tested", "unknown"}
