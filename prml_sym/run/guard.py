"""Keeps one bad step from costing more than itself, and remembers that it did. This runs inside a worker.

Work is cut into stretches: one claim before the judge, or what the check or a script does between two.
A stretch that raises, or passes its limit on processor time, is abandoned. Behind that is a hard limit, for
code that Python cannot interrupt, which ends the process. A `Position` in shared memory then tells the parent
where the worker was. Neither limit runs while the process is suspended, or waits for a busy processor.

Both are interval timers, which Windows lacks.
"""

from __future__ import annotations

import ctypes
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

from prml_sym.run.setbacks import NOWHERE, OVERTIME, Cause, Overtime, Setback, Target, cause_of_error

if TYPE_CHECKING:
    from prml_sym.claims import Claim, Effort, Verdict
    from prml_sym.results import Step
    from prml_sym.run.verdicts import Verdicts

_LEAST_SECONDS_BETWEEN_CLAIMS = 10.0
"""So that a very short --timeout gives up on claims, and not on reading them or on loading a script."""
_HAS_TIMERS = hasattr(signal, "setitimer")


class Position(ctypes.Structure):
    """Where a worker is: its target, whether it is judging, and the number and limit of its stretch."""

    _fields_ = (
        ("target", ctypes.c_long * len(NOWHERE)),
        ("judging", ctypes.c_bool),
        ("stretch", ctypes.c_ulong),
        ("seconds", ctypes.c_double),
    )

    def setback(self, cause: Cause) -> Setback:
        return Setback(Target(*self.target), self.judging, cause)


def ended_by_hard_limit(exit_code: int | None) -> bool:
    return _HAS_TIMERS and exit_code == -signal.SIGVTALRM


def _raise_overtime(*_: object) -> NoReturn:
    raise Overtime


class Guard:
    """The `Judge` for one attempt at one job."""

    def __init__(
        self,
        position: Position,
        losses: Sequence[Setback],
        seed: int,
        timeout: float,
        kept: Verdicts | None,
        listener: Callable[[Step], None] | None,
    ) -> None:
        self._kept, self._listener = kept, listener
        self.seed = seed
        self.losses = losses
        """What earlier attempts have given up."""
        self.setbacks: list[Setback] = []
        """What this attempt has met, whatever its caller made of the answers."""
        self._position = position
        self._timeout = timeout
        self._target = NOWHERE
        self._seconds_left = timeout
        self._given_up = {loss.target: loss.cause for loss in losses}

    @contextmanager
    def running(self) -> Iterator[None]:
        if _HAS_TIMERS:
            signal.signal(signal.SIGPROF, _raise_overtime)
            signal.signal(signal.SIGVTALRM, signal.SIG_DFL)
        try:
            self.watch(NOWHERE)
            yield
        finally:
            self._allow(0)

    def watch(self, target: Target, steps: int = 1) -> None:
        """Work starts on so many steps. All their readings and mends share their time."""
        self._target, self._seconds_left = target, steps * self._timeout
        self._position.target[:] = target
        self._leave_judge()

    def tell(self, step: Step) -> None:
        """Passes a step on ahead of its job's findings, unless a setback may yet change it."""
        if self._listener and not (self.losses or self.setbacks):
            self._listener(step)

    def __call__(self, claim: Claim, effort: Effort = "full") -> Verdict:
        from prml_sym.claims import Verdict

        if self._target not in self._given_up:
            answer = self._recall(claim, effort) or self._ask(claim, effort)
            if not isinstance(answer, Cause):
                return answer
            self._given_up[self._target] = answer
            self.setbacks.append(Setback(self._target, True, answer))
        cause = self._given_up[self._target]
        return Verdict("unknown", cause.reason, cause.message)

    def _recall(self, claim: Claim, effort: Effort) -> Verdict | None:
        if self._kept and (verdict := self._kept.recall(claim, effort)):
            self._leave_judge()  # A new stretch starts, as it would after judging.
            return verdict
        return None

    def _ask(self, claim: Claim, effort: Effort) -> Verdict | Cause:
        from prml_sym.kernel.judge import judge

        if self._seconds_left <= 0:
            return OVERTIME
        started = time.process_time()
        try:
            try:
                self._position.judging = True
                self._allow(min(self._seconds_left, self._timeout))
                verdict = judge(claim, effort, seed=self.seed)
            finally:
                self._leave_judge()
                self._seconds_left -= time.process_time() - started
        except (Exception, Overtime) as error:
            self._leave_judge()  # Again, in case the timer went off during the first.
            return cause_of_error(error)
        if verdict.reason == "conflict" and effort != "audit":  # To an audit, a conflict is the finding.
            return Cause(verdict.reason, verdict.message)
        if self._kept and not self.setbacks:  # An interrupted engine is not trusted again.
            self._kept.learn(claim, effort, verdict)
        return verdict

    def _leave_judge(self) -> None:
        self._allow(max(self._timeout, _LEAST_SECONDS_BETWEEN_CLAIMS))
        self._position.judging = False

    def _allow(self, seconds: float) -> None:
        """With 0, there is no limit."""
        self._position.stretch += 1
        self._position.seconds = seconds
        if _HAS_TIMERS:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            signal.setitimer(signal.ITIMER_VIRTUAL, seconds and 2 * seconds + 3)
