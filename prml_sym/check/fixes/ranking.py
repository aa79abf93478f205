"""The prior of each splice: its kind's share of all slips, split between places, and then its precedents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prml_sym.check.fixes.copies import Precedents, miscopied
from prml_sym.check.fixes.side import Side
from prml_sym.check.fixes.slips import Slip
from prml_sym.check.fixes.splice import Splice
from prml_sym.check.fixes.vocabulary import vocabulary

_MOST_SOURCES = 4
_TYPED_PRECEDENT = 0.15
"""The odds of a slip in a stretch that is wholly found elsewhere, against one in a new stretch."""
_EDITED_PRECEDENT = 15
"""The odds of an edit that makes the stretch wholly like another."""
_CROWDING = 0.8
"""Below 1, since a kind with more places to happen does happen more often."""


class Ranked(NamedTuple):
    odds: float
    kind: Slip
    splice: Splice


def ranked(side: Side, others: Sequence[Side], transpose: str | None) -> Iterator[Ranked]:
    """In no order. `others` are the other side and then the formulas nearby, the likeliest source first."""
    if not side.sums:
        return
    words = vocabulary([side, *others], transpose)
    precedents = Precedents(side, [other.tokens for other in others])
    found = {kind: list(kind.undo(side, words)) for kind in Slip if kind.undo}
    found[Slip.MISCOPIED] = [
        splice for source in others[:_MOST_SOURCES] for splice in miscopied(side, source)
    ]
    for kind, splices in found.items():
        total = (1 + sum(splice.weight for splice in splices)) ** _CROWDING
        for splice in splices:
            typed, edited = precedents.support(splice)
            likeness = _TYPED_PRECEDENT**typed * _EDITED_PRECEDENT**edited
            yield Ranked(kind.share / 100 * splice.weight / total * likeness, kind, splice)
