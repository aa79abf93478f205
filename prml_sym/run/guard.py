"""Keeps one bad step from costing more than itself. This runs inside a worker process.

Work is cut into stretches: one claim before the judge, or what the referee or a script does between two.
A stretch that raises, or passes the soft limit on processor time, is abandoned. Behind that is a hard limit
on wall time, for code that Python cannot interrupt: it ends the process. A `Position` in shared memory then
tells the parent where the worker was, and the job runs again with that `Setback` marked.

Both limits are interval timers, which Windows lacks.
"""

from __future__ import annotations

import ctypes
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, NoReturn

from prml_sym.run.errors import internal_error, wants_traceback

if TYPE_CHECKING:
    from prml_sym.claims import Claim, Effort, Verdict

NOWHERE = -1
_LEAST_SECONDS_BETWEEN_CLAIMS = 10.0
"""So that a very short --timeout gives up on claims, and not on reading them or on loading a script."""
_HAS_TIMERS = hasattr(signal, "setitimer")


class Overtime(BaseException):
    """Not an Exception, so that no handler in an engine or a script swallows it."""


class Position(ctypes.Structure):
    """Which call of the judge, and which item of its scope, a job is at. Either may be NOWHERE."""

    _fields_ = (("call", ctypes.c_long), ("item", ctypes.c_long))


@dataclass(frozen=True)
class Setback:
    call: int
    item: int
    reason: str
    message: str


def _overtime(position: Position) -> Setback:
    message = "this took longer than the time limit; --timeout raises it"
    return Setback(position.call, position.item, "timeout", message)


def setback_from_error(position: Position, error: BaseException) -> Setback:
    if isinstance(error, Overtime):
        return _overtime(position)
    if isinstance(error, MemoryError):
        return Setback(position.call, position.item, "unsupported", "this went past the memory limit")
    if wants_traceback():
        raise error
    return Setback(position.call, position.item, "unsupported", f"this met {internal_error(error)}")


def setback_from_death(position: Position, exit_code: int | None) -> Setback:
    if _HAS_TIMERS and exit_code == -signal.SIGALRM:
        return _overtime(position)
    message = f"the worker died here (exit code {exit_code}), perhaps at the memory limit"
    return Setback(position.call, position.item, "unsupported", message)


def _raise_overtime(*_: object) -> NoReturn:
    raise Overtime


class Guard:
    """The `Judge` for one attempt at one job."""

    def __init__(self, position: Position, setbacks: tuple[Setback, ...], seed: int, timeout: float) -> None:
        self.seed = seed
        self.setbacks = setbacks
        self.undisturbed = not setbacks
        """Nothing happened that might not happen next time, so the result may be cached."""
        self._position = position
        self._timeout = timeout
        self._calls = 0
        self._marked = {setback.call: setback for setback in setbacks}
        self._seconds_left = timeout
        self._given_up: Setback | None = None

    @contextmanager
    def running(self) -> Iterator[None]:
        if _HAS_TIMERS:
            signal.signal(signal.SIGPROF, _raise_overtime)
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
        try:
            self.watch(NOWHERE)
            yield
        finally:
            self._allow(0)

    def watch(self, item: int) -> None:
        """Work starts on a step in this item of the scope. Its readings and mends share one time limit."""
        self._position.item, self._seconds_left, self._given_up = item, self._timeout, None
        self._leave_judge()

    def __call__(self, claim: Claim, effort: Effort = "full") -> Verdict:
        from prml_sym.claims import Verdict

        call, self._calls = self._calls, self._calls + 1
        if self._position.item == NOWHERE:  # In a script, each claim is a step.
            self.watch(NOWHERE)
        answer = self._marked.get(call) or self._given_up or self._ask(claim, effort, call)
        if not isinstance(answer, Setback):
            return answer
        self.undisturbed = False
        if answer.reason == "timeout" or call in self._marked:
            self._given_up = answer
        return Verdict("unknown", answer.reason, answer.message)

    def _ask(self, claim: Claim, effort: Effort, call: int) -> Verdict | Setback:
        from prml_sym.kernel.judge import judge

        if self._seconds_left <= 0:
            return _overtime(self._position)
        started = time.process_time()
        try:
            try:
                self._position.call = call
                self._allow(self._seconds_left)
                return judge(claim, effort, seed=self.seed)
            finally:
                self._leave_judge()
                self._seconds_left -= time.process_time() - started
        except (Exception, Overtime) as error:
            self._leave_judge()  # Again, in case the timer went off during the first.
            return setback_from_error(self._position, error)

    def _leave_judge(self) -> None:
        self._allow(max(self._timeout, _LEAST_SECONDS_BETWEEN_CLAIMS))
        self._position.call = NOWHERE

    @staticmethod
    def _allow(seconds: float) -> None:
        """With 0, there is no limit."""
        if _HAS_TIMERS:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            signal.setitimer(signal.ITIMER_REAL, seconds and 2 * seconds + 3)
