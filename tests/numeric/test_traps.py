"""Model-labelled claims that fail only somewhere odd, and true ones that tempt a false alarm."""

import json
from pathlib import Path

import pytest
from numeric.kit import claim

from prml_sym.latex.reading import read_claims
from prml_sym.numeric import examine

LINES = Path(__file__).with_name("traps.jsonl").read_text("utf-8").splitlines()
TRAPS = {trap["id"]: trap for trap in map(json.loads, LINES)}
NOT_REFUTED = {"mixture-entropy"}
NOT_COMPARED = {
    "bounded-below",
    "far-second-bump",
    "heavy-tail",
    "hidden-by-small-numbers",
    "hidden-in-sum",
    "late-limit",
    "late-limit-power",
    "late-series",
    "oscillating",
    "shift-chain",
    "slow-limit",
    "tiny-gap-assumed",
    "two-far-humps",
    "two-step-chain",
    "weak-bound-hidden",
}


@pytest.mark.parametrize("name", TRAPS)
def test_trap(name):
    trap = TRAPS[name]
    read = read_claims(trap["claim"], trap["given"])[0]
    evidence = examine(claim(read.fact, *read.context.definitions, *read.context.assumptions))
    if trap["holds"]:
        assert evidence.counterexample is None
        assert evidence.samples > 0 or name in NOT_COMPARED, evidence.detail
    else:
        assert evidence.counterexample is not None or name in NOT_REFUTED
