"""Runs jobs in worker processes, again and again if need be, until each has its findings.

Jobs never run in the caller's process, which could not survive their hanging or dying. Several jobs share a
pool; a lone job gets one plain process, which starts much sooner.
"""

from __future__ import annotations

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawArray
from pathlib import Path
from typing import Any

from prml_sym.run.guard import (
    NOWHERE,
    Guard,
    Overtime,
    Position,
    Setback,
    setback_from_death,
    setback_from_error,
)
from prml_sym.run.jobs import Findings, Job

MEMORY_LIMIT = 2 * 2**30
_MOST_ATTEMPTS = 20
_DEEPEST_RECURSION = 5000
_ALLOCATIONS_BETWEEN_COLLECTIONS = 500_000
"""At Python's own 700, a tenth of the time goes into looking through the engines' caches."""
_POLL_SECONDS = 0.02
# A forked worker inherits the imported engines, so that replacing one costs milliseconds.
_PROCESSES: Any = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
_positions: Sequence[Position] = ()


@dataclass(frozen=True)
class Attempt:
    number: int
    job: Job
    seed: int
    timeout: float
    setbacks: tuple[Setback, ...] = ()


@dataclass(frozen=True)
class Finished:
    findings: Findings
    repeatable: bool


Endings = Generator[tuple[Attempt, Finished | Setback], None, None]


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_jobs(
    jobs: Sequence[Job], deliver: Callable[[int, Finished], None], *, workers: int, seed: int, timeout: float
) -> None:
    """Calls `deliver` once for each job, with its number, in the order in which they finish."""
    for job in jobs:
        job.preload()
    positions: Any = RawArray(Position, len(jobs))
    attempts = [Attempt(number, job, seed, timeout) for number, job in enumerate(jobs)]
    while attempts:
        batch, attempts = sorted(attempts, key=lambda attempt: -attempt.job.size), []
        endings = _run_alone(batch[0], positions) if len(batch) == 1 else _run_pool(batch, positions, workers)
        with closing(endings):
            for attempt, ending in endings:
                if isinstance(ending, Finished):
                    deliver(attempt.number, ending)
                elif _is_worth_marking(ending, attempt.setbacks):
                    attempts.append(replace(attempt, setbacks=(*attempt.setbacks, ending)))
                else:
                    deliver(attempt.number, Finished(attempt.job.abandon(ending), repeatable=False))


def _is_worth_marking(setback: Setback, earlier: tuple[Setback, ...]) -> bool:
    passed = [(NOWHERE, NOWHERE), *((each.call, each.item) for each in earlier)]
    return (setback.call, setback.item) not in passed and len(earlier) < _MOST_ATTEMPTS


def _run_alone(attempt: Attempt, positions: Sequence[Position]) -> Endings:
    reader, writer = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=_work_alone, args=(attempt, positions, reader, writer))
    with reader:
        with writer:
            process.start()
        try:
            ending = reader.recv()
        except EOFError:
            process.join()
            ending = setback_from_death(positions[attempt.number], process.exitcode)
        finally:
            process.kill()
            process.join()
    if isinstance(ending, str):
        raise RuntimeError(f"in the worker:\n{ending}")
    yield attempt, ending


def _work_alone(
    attempt: Attempt, positions: Sequence[Position], reader: Connection, writer: Connection
) -> None:
    reader.close()  # So that sending fails, and does not wait, if the parent has been killed.
    _start_worker(positions)
    try:
        writer.send(_work(attempt))
    except Exception:  # Let through on request, for debugging.
        import traceback

        writer.send(traceback.format_exc())


def _run_pool(batch: Sequence[Attempt], positions: Sequence[Position], workers: int) -> Endings:
    from concurrent.futures import BrokenExecutor, Future, as_completed

    import pebble

    pebble.CONSTS.sleep_unit = _POLL_SECONDS
    pool = pebble.ProcessPool(min(workers, len(batch)), 0, _start_worker, (positions,), _PROCESSES)
    try:
        futures: dict[Future[Finished | Setback], Attempt] = {
            pool.schedule(_work, (attempt,)): attempt for attempt in batch
        }
        for future in as_completed(futures):
            attempt = futures[future]
            try:
                yield attempt, future.result()
            except pebble.ProcessExpired as death:
                yield attempt, setback_from_death(positions[attempt.number], death.exitcode)
            except BrokenExecutor:  # A worker was killed between jobs, which is no job's fault.
                yield from _run_alone(attempt, positions)
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def _start_worker(positions: Sequence[Position]) -> None:
    global _positions
    _positions = positions
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and ends its workers.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A Python handler would wait for a long C call to return.
    os.dup2(2, 1)  # What a script or a library prints must not get into the report.
    sys.stdout = sys.stderr
    gc.freeze()  # Looking through what it inherited would copy every page.
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    gc.enable()
    sys.setrecursionlimit(_DEEPEST_RECURSION)
    _limit_memory()


def _limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        inherited = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or soft > inherited + MEMORY_LIMIT:
            resource.setrlimit(resource.RLIMIT_AS, (inherited + MEMORY_LIMIT, hard))


def _work(attempt: Attempt) -> Finished | Setback:
    attempt.job.preload()
    position = _positions[attempt.number]
    guard = Guard(position, attempt.setbacks, attempt.seed, attempt.timeout)
    try:
        with guard.running():
            findings = _on_a_roomy_stack(attempt.job.run, guard)
    except (Exception, Overtime) as error:
        return setback_from_error(position, error)
    return Finished(findings, guard.undisturbed)


def _on_a_roomy_stack(run: Callable[[Guard], Findings], guard: Guard) -> Findings:
    """CPython keeps frames in 16 kB chunks, and maps and unmaps one whenever a recursion crosses an edge.

    This frame claims just over a megabyte, so it gets a chunk of two, and the rest serves all its callees.
    """
    return run(guard)


_on_a_roomy_stack.__code__ = _on_a_roomy_stack.__code__.replace(co_stacksize=2**17)
