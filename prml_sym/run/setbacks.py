"""What can stop the work on a step, and when to stop trying.

A first setback may be the machine's doing, so the job runs again in a fresh worker. A second at the same
target loses that target, and the rest of the job is done without it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from prml_sym.run.errors import internal_error, wants_traceback

_TRIES = 2
_MOST_ATTEMPTS = 40


class Overtime(BaseException):
    """Not an Exception, so that no handler in an engine or a script swallows it."""


class Target(NamedTuple):
    """What is worked on: an item of a scope or a line of a script, by number, and perhaps one sign in it."""

    item: int
    line: int = 0
    column: int = 0


NOWHERE = Target(-1)


class Cause(NamedTuple):
    reason: str
    message: str


OVERTIME = Cause("timeout", "this took longer than the time limit; --timeout raises it")


def cause_of_error(error: BaseException) -> Cause:
    if isinstance(error, Overtime):
        return OVERTIME
    if isinstance(error, MemoryError):
        return Cause("crashed", "this went past the memory limit")
    if wants_traceback():
        raise error
    return Cause("crashed", f"this met {internal_error(error)}")


def cause_of_death(exit_code: int | None) -> Cause:
    return Cause("crashed", f"the worker died here (exit code {exit_code}), perhaps at the memory limit")


@dataclass(frozen=True)
class Setback:
    target: Target
    judging: bool
    """It happened in the judge, and not while reading."""
    cause: Cause


@dataclass(frozen=True)
class History:
    """The setbacks of each attempt at one job so far."""

    attempts: tuple[tuple[Setback, ...], ...] = ()

    def after(self, setbacks: Sequence[Setback]) -> History:
        return History((*self.attempts, tuple(setbacks)))

    def _recurring(self, times: int) -> list[Setback]:
        met = [setback for attempt in self.attempts for setback in attempt]
        counts = Counter((setback.target, setback.judging) for setback in met)
        latest = {(setback.target, setback.judging): setback for setback in met}
        return [latest[key] for key, count in counts.items() if count >= times]

    @property
    def losses(self) -> list[Setback]:
        """Those that are not tried again."""
        return self._recurring(_TRIES)

    @property
    def hopeless(self) -> bool:
        """Leaving out what is lost would not get the job done."""
        unplaced = any(loss.target == NOWHERE and not loss.judging for loss in self.losses)
        return unplaced or bool(self._recurring(_TRIES + 1)) or len(self.attempts) >= _MOST_ATTEMPTS
