"""The life of a worker process: it makes one attempt after another, until its parent ends it or is gone."""

from __future__ import annotations

import gc
import os
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from pathlib import Path

from prml_sym.run.cache import engine_version
from prml_sym.run.guard import Guard, Position
from prml_sym.run.jobs import Findings, Job
from prml_sym.run.setbacks import History, Overtime, Setback, cause_of_error
from prml_sym.run.stores import Store

MEMORY_LIMIT = 2 * 2**30
_DEEPEST_RECURSION = 5000
_OBJECTS_BETWEEN_COLLECTIONS, _OBJECTS_AT_RETIREMENT = 1_800_000, 900_000
"""Looking through the engines' caches for garbage costs far more than forking a worker that has none."""


@dataclass(frozen=True)
class Attempt:
    number: int
    job: Job
    seed: int
    timeout: float
    tells_steps: bool = False
    history: History = History()


@dataclass(frozen=True)
class Ending:
    findings: Findings | None
    """None if the last setback stopped the attempt."""
    setbacks: tuple[Setback, ...]
    is_last: bool = True
    """The worker should be replaced."""


def serve(pipe: Connection, parents_end: Connection, position: Position, store: Store | None) -> None:
    """It sends steps and new entries for the store as they come, and an `Ending` for each attempt."""
    parents_end.close()  # So that the pipe fails, and does not wait, once the parent has been killed.
    _prepare_process()
    with suppress(EOFError, OSError):
        while True:
            attempt = pipe.recv()
            answer: Ending | str
            try:
                answer = _work(attempt, position, store, pipe)
            except Exception:  # Let through on request, for debugging.
                answer = traceback.format_exc()
            pipe.send(answer)


def _prepare_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent takes Ctrl-C, and ends its workers.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A Python handler would wait for a long C call to return.
    os.dup2(2, 1)  # What a script or a library prints must not get into the report.
    sys.stdout = sys.stderr
    gc.freeze()  # Looking through what it inherited would copy every page.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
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


def _work(attempt: Attempt, position: Position, store: Store | None, pipe: Connection) -> Ending:
    from prml_sym.run.verdicts import Verdicts

    attempt.job.preload(is_shared=False)
    kept = Verdicts(store, f"{engine_version()} {attempt.seed}", pipe.send) if store else None
    listener = pipe.send if attempt.tells_steps else None
    guard = Guard(position, attempt.history.losses, attempt.seed, attempt.timeout, kept, listener)
    collections = _collections()
    try:
        with guard.running():
            findings = _on_a_roomy_stack(attempt.job.run, guard)
    except (Exception, Overtime) as error:
        return Ending(None, (*guard.setbacks, position.setback(cause_of_error(error))))
    finally:
        if kept:
            kept.flush()
    is_full = _collections() > collections or gc.get_count()[0] > _OBJECTS_AT_RETIREMENT
    return Ending(findings, tuple(guard.setbacks), is_last=is_full or bool(guard.setbacks))


def _collections() -> int:
    return sum(generation["collections"] for generation in gc.get_stats())


def _on_a_roomy_stack(run: Callable[[Guard], Findings], guard: Guard) -> Findings:
    """CPython keeps frames in 16 kB chunks, and maps and unmaps one whenever a recursion crosses an edge.

    This frame claims just over a megabyte, so it gets a chunk of two, and the rest serves all its callees.
    """
    return run(guard)


_on_a_roomy_stack.__code__ = _on_a_roomy_stack.__code__.replace(co_stacksize=2**17)
