"""When to publish a part of a check, which wipes out the diagnostics that it lacks."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence

from prml_sym.results import Step
from prml_sym.run.jobs import Findings

_SECONDS_BETWEEN_SECTIONS, _SECONDS_BETWEEN_SLIPS = 1.0, 0.25


def slips_in(steps: Iterable[Step]) -> frozenset[str]:
    return frozenset(step.latex for step in steps if step.verdict == "refuted" or step.suspect)


class News:
    def __init__(self, name: str, line: int, shown: frozenset[str]) -> None:
        """`line` is that of the edit, and `shown` are the slips of the last whole check."""
        self._name, self._line, self._shown = name, line, shown
        self._finished: set[int] = set()
        self._started = time.monotonic()
        self._told_at: float | None = None

    def is_due(self, found: Mapping[int, Findings], begun: Mapping[int, Sequence[Step]]) -> bool:
        """A new slip is due at once, unless its section has yet to reach the edit."""
        fresh = found.keys() - self._finished
        self._finished |= fresh
        waited = time.monotonic() - (self._told_at or self._started)
        slips = slips_in(step for number in fresh for step in found[number].steps)
        if self._told_at is None or waited > _SECONDS_BETWEEN_SLIPS:
            past_the_edit = (steps for steps in begun.values() if self._reaches_edit(steps[-1]))
            slips |= slips_in(step for steps in past_the_edit for step in steps)
        if not (slips - self._shown or (fresh and waited > _SECONDS_BETWEEN_SECTIONS)):
            return False
        self._shown, self._told_at = self._shown | slips, time.monotonic()
        return True

    def _reaches_edit(self, step: Step) -> bool:
        end = step.extent[1] if step.extent else step.place
        return end.path == self._name and end.line >= self._line
