"""Runs jobs in worker processes, again and again if need be, until each has its findings.

Jobs never run in the caller's process, which could not survive their hanging or dying. A worker that has met
a setback is replaced, since an interrupted engine may have left its caches in any state. So is one
whose memory has grown large.
"""

from __future__ import annotations

import atexit
import multiprocessing
import os
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection, wait
from multiprocessing.sharedctypes import RawValue
from typing import Any

from prml_sym.results import Step
from prml_sym.run.errors import Interrupted
from prml_sym.run.guard import Position, ended_by_hard_limit
from prml_sym.run.jobs import Findings, Job
from prml_sym.run.serving import Attempt, Ending, serve
from prml_sym.run.setbacks import NOWHERE, OVERTIME, Cause, cause_of_death
from prml_sym.run.stores import Store

_TICK_SECONDS = 0.25
_WALL_SECONDS_A_SECOND = 10
_LEAST_WALL_SECONDS = 30.0
# A forked worker inherits the imported engines, so that replacing one costs milliseconds.
_PROCESSES: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")


@dataclass(frozen=True)
class Finished:
    findings: Findings
    repeatable: bool


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def _allowed_children() -> Iterator[None]:
    """A daemon, as in `multiprocessing.Pool`, is denied children lest it orphan them. Ours end with it."""
    current = multiprocessing.current_process()
    if not current.daemon:
        yield
        return
    current.daemon = False
    try:
        yield
    finally:
        current.daemon = True


class _Worker:
    """A process, busy with `attempt` from the moment that it is made."""

    def __init__(self, attempt: Attempt, store: Store | None) -> None:
        self._store = store
        if store:
            store.release()
        self._position: Any = RawValue(Position)
        self.pipe, theirs = _PROCESSES.Pipe()
        self._process = _PROCESSES.Process(target=serve, args=(theirs, self.pipe, self._position, store))
        with theirs, _allowed_children():
            self._process.start()
        self.begin(attempt)

    def begin(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.steps: list[Step] = []
        """Those that it has told so far."""
        self._position.target[:], self._position.judging = NOWHERE, False
        self._stretch, self._waited = self._position.stretch, 0.0
        with suppress(OSError):  # It has died, as `ending` will find.
            self.pipe.send(attempt)

    def ending(self, elapsed: float) -> Ending | None:
        """None while it is still at work."""
        alive = self._process.is_alive()
        with suppress(EOFError, OSError):
            while self.pipe.poll():
                answer: Ending | Step | dict[bytes, bytes] | str = self.pipe.recv()
                if isinstance(answer, str):
                    raise RuntimeError(f"in the worker:\n{answer}")
                if isinstance(answer, Ending):
                    return answer
                if isinstance(answer, Step):
                    self.steps.append(answer)
                elif self._store:
                    self._store.put(answer)
            if alive:
                return self._stopped_by(OVERTIME) if self._is_stalled(elapsed) else None
        self._process.join(_TICK_SECONDS)
        code = self._process.exitcode
        return self._stopped_by(OVERTIME if ended_by_hard_limit(code) else cause_of_death(code))

    def _is_stalled(self, elapsed: float) -> bool:
        """A worker that sleeps or is deadlocked uses no processor time, so its own limits never come."""
        stretch = self._position.stretch
        self._waited = self._waited + elapsed if stretch == self._stretch else 0.0
        self._stretch = stretch
        return self._waited > max(_LEAST_WALL_SECONDS, _WALL_SECONDS_A_SECOND * float(self._position.seconds))

    def _stopped_by(self, cause: Cause) -> Ending:
        return Ending(None, (self._position.setback(cause),))

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self.pipe.close()


class Standby:
    """Keeps a worker from one small run for the next, which then finds the engines' caches warm.

    The worker sees the process as it was when it started. The runs must share their store.
    """

    def __init__(self) -> None:
        self.idle: list[_Worker] = []
        atexit.register(self.close)  # Or Python would wait for the worker to end.

    def close(self) -> None:
        while self.idle:
            self.idle.pop().end()


def run_jobs(
    jobs: Sequence[Job],
    deliver: Callable[[int, Finished], None],
    *,
    workers: int,
    seed: int,
    timeout: float,
    store: Store | None = None,
    interrupt: Connection | None = None,
    foretell: Callable[[Mapping[int, Sequence[Step]]], None] | None = None,
    standby: Standby | None = None,
) -> None:
    """Starts the jobs in their order, and calls `deliver` once for each, with its number, as they finish.

    Meanwhile `foretell` is given the steps that are settled in each of those under way.
    """
    from prml_sym.run import verdicts  # noqa: F401

    for job in jobs:
        job.preload(is_shared=len(jobs) > workers)
    waiting = deque(Attempt(number, job, seed, timeout, bool(foretell)) for number, job in enumerate(jobs))
    busy: list[_Worker] = []
    try:
        while waiting or busy:
            while waiting and len(busy) < workers:
                if standby and standby.idle:
                    busy.append(standby.idle.pop())
                    busy[-1].begin(waiting.popleft())
                else:
                    busy.append(_Worker(waiting.popleft(), store))
            for worker, ending in _endings(busy, interrupt):
                attempt = worker.attempt
                if waiting and not ending.is_last:
                    worker.begin(waiting.popleft())
                elif standby and not ending.is_last:
                    standby.idle.append(worker)
                    busy.remove(worker)
                else:
                    worker.end()
                    busy.remove(worker)
                if isinstance(outcome := _outcome(attempt, ending), Finished):
                    deliver(attempt.number, outcome)
                else:
                    busy.append(_Worker(outcome, store))
            if foretell and (begun := {each.attempt.number: each.steps for each in busy if each.steps}):
                foretell(begun)
    finally:
        for worker in busy:
            worker.end()


def _endings(busy: Sequence[_Worker], interrupt: Connection | None) -> list[tuple[_Worker, Ending]]:
    """Waits for one tick at most. A tick that took longer was suspended, and counts as one."""
    started = time.monotonic()
    if interrupt in wait([*(worker.pipe for worker in busy), *filter(None, [interrupt])], _TICK_SECONDS):
        raise Interrupted
    elapsed = min(time.monotonic() - started, _TICK_SECONDS)
    return [(worker, ending) for worker in busy if (ending := worker.ending(elapsed))]


def _outcome(attempt: Attempt, ending: Ending) -> Finished | Attempt:
    """The job's findings, or else the next attempt at it."""
    history = attempt.history.after(ending.setbacks)
    losses = history.losses
    if ending.findings and (history.hopeless or all(setback in losses for setback in ending.setbacks)):
        return Finished(ending.findings, repeatable=not (losses or ending.setbacks))
    if history.hopeless:
        return Finished(attempt.job.abandon(ending.setbacks[-1].cause), repeatable=False)
    return replace(attempt, history=history)
