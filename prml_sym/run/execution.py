"""Gets each job's findings: from the cache if it has them, and else from the workers."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prml_sym.results import Step
from prml_sym.run import cache
from prml_sym.run.defaults import SEED, TIMEOUT, is_timeout
from prml_sym.run.errors import UsageError
from prml_sym.run.jobs import Findings, Job
from prml_sym.run.stores import Disk, Store

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

    from prml_sym.run.workers import Finished, Standby


def _is_whole(number: object) -> bool:
    return isinstance(number, int) and not isinstance(number, bool)


@dataclass(frozen=True)
class Execution:
    jobs: int | None = None
    """How many workers; by default one for each core."""
    timeout: float = TIMEOUT
    seed: int = SEED
    cache: bool | Store = True
    """True stands for the user's cache on disk."""
    progress: Callable[[int, int], None] = lambda done, total: None
    interrupt: Connection | None = None
    """Once there is something to read from it, the workers are ended and `Interrupted` is raised."""
    standby: Standby | None = None

    def __post_init__(self) -> None:
        """A worker would meet these mistakes at each step, or wait for ever."""
        if self.jobs is not None and not (_is_whole(self.jobs) and self.jobs > 0):
            raise UsageError(f"jobs must be a whole number above 0, or None for all cores, not {self.jobs!r}")
        if not _is_whole(self.seed):
            raise UsageError(f"the seed must be an integer, not {self.seed!r}")
        if not is_timeout(self.timeout):
            raise UsageError(f"the timeout must be seconds above 0 and up to a million, not {self.timeout!r}")


def execute(
    jobs: Sequence[Job],
    execution: Execution,
    *,
    rank: Callable[[int], int] | None = None,
    tell: Callable[[Mapping[int, Findings], Mapping[int, Sequence[Step]]], None] | None = None,
) -> list[Findings]:
    """The findings of `jobs`, in their order.

    `tell` gets, by number, those so far and the first steps of the jobs under way.
    A job of a lower `rank` starts sooner. By default the longest does.
    """
    store = Disk() if execution.cache is True else execution.cache or None
    try:
        entries = [cache.entry_for(job, execution.seed, store) if store else None for job in jobs]
        found = {number: kept for number, entry in enumerate(entries) if entry and (kept := entry.load())}
        missing = [number for number in range(len(jobs)) if number not in found]
        missing.sort(key=rank or (lambda number: -jobs[number].size))
        under_way: dict[int, Sequence[Step]] = {}

        def deliver(position: int, finished: Finished) -> None:
            found[missing[position]] = finished.findings
            under_way.pop(missing[position], None)
            if finished.repeatable and (entry := entries[missing[position]]):
                entry.store(finished.findings)
            execution.progress(len(found), len(jobs))
            if tell:
                tell(found, under_way)

        def foretell(begun: Mapping[int, Sequence[Step]]) -> None:
            under_way.update({missing[position]: steps for position, steps in begun.items()})
            if tell:
                tell(found, under_way)

        if missing:
            from prml_sym.run.workers import available_cores, run_jobs

            run_jobs(
                [jobs[number] for number in missing],
                deliver,
                workers=execution.jobs or available_cores(),
                seed=execution.seed,
                timeout=execution.timeout,
                store=store,
                interrupt=execution.interrupt,
                foretell=foretell if tell else None,
                standby=execution.standby,
            )
    finally:
        if store:
            store.release()
    return [found[number] for number in range(len(jobs))]
