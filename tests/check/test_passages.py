"""Marked write-ups: no verdict may be unsound, and each file keeps the share of best verdicts that it has."""

from collections import Counter

import pytest
from check.marked import PASSAGES, outcomes

LEAST_SHARES = {
    # Of right lines verified, and of wrong lines refuted, in percent.
    "trust.txt": (40, 55),
    "meanings.txt": (40, 28),
    "roles.txt": (95, 75),
    "reach.txt": (80, 62),
    "readings.txt": (90, 75),
    "profiles.txt": (25, 35),
    "tempting.txt": (50, 10),
    "alarms.txt": (35, 25),
    "changes.txt": (70, 0),
    "unannounced.txt": (100, 10),
    "misled.txt": (30, 10),
    "optima.txt": (100, 80),
    "premises.txt": (100, 60),
}


@pytest.mark.parametrize("name", LEAST_SHARES)
def test_passages(name):
    found = outcomes(PASSAGES / name)
    assert [place for place, _, outcome in found if outcome in ("unsound", "hidden")] == []
    marks, best = Counter(mark for _, mark, _ in found), Counter(m for _, m, o in found if o == "best")
    for mark, least in zip(("right", "wrong"), LEAST_SHARES[name], strict=True):
        assert 100 * best[mark] >= least * marks[mark], f"{best[mark]} of {marks[mark]} {mark} lines"
