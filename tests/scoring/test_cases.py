"""The model-labelled claims of tests/data, through the same door as a write-up with `claim`."""

import json
from pathlib import Path

import pytest

from prml_sym.kernel.judge import judge
from prml_sym.latex.reading import read_claims

DATA = Path(__file__).parent.parent / "data"
CASES = {
    f"{file.stem}/{case['id']}": case
    for file in sorted(DATA.glob("*.jsonl"))
    for case in map(json.loads, file.read_text("utf-8").splitlines())
}


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    verdict = judge(read_claims(case["claim"], case["given"])[0], "audit")
    best = "unknown" if case.get("vacuous") else "proved" if case["holds"] else "refuted"
    assert verdict.reason != "conflict"
    assert verdict.outcome == best, verdict.message
    if verdict.outcome == "proved":
        assert verdict.samples > 0
    if verdict.outcome == "refuted":
        assert verdict.counterexample is not None
