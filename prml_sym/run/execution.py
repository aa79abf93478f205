"""Gets each job's findings: from the cache if it has them, and else from the workers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prml_sym.run import cache
from prml_sym.run.defaults import SEED, TIMEOUT, is_timeout
from prml_sym.run.errors import UsageError
from prml_sym.run.jobs import Findings, Job

if TYPE_CHECKING:
    from prml_sym.run.workers import Finished


def _is_whole(number: object) -> bool:
    return isinstance(number, int) and not isinstance(number, bool)


@dataclass(frozen=True)
class Execution:
    jobs: int | None = None
    """How many workers; by default one for each core."""
    timeout: float = TIMEOUT
    seed: int = SEED
    cache: bool = True
    progress: Callable[[int, int], None] = lambda done, total: None

    def __post_init__(self) -> None:
        """A worker would meet these mistakes at each step, or wait for ever."""
        if self.jobs is not None and not (_is_whole(self.jobs) and self.jobs > 0):
            raise UsageError(f"jobs must be a whole number above 0, or None for all cores, not {self.jobs!r}")
        if not _is_whole(self.seed):
            raise UsageError(f"the seed must be an integer, not {self.seed!r}")
        if not is_timeout(self.timeout):
            raise UsageError(f"the timeout must be seconds above 0 and up to a million, not {self.timeout!r}")


def execute(jobs: Sequence[Job], execution: Execution) -> list[Findings]:
    """The findings of `jobs`, in their order."""
    entries = [cache.entry_for(job, execution.seed) if execution.cache else None for job in jobs]
    found = {number: kept for number, entry in enumerate(entries) if entry and (kept := entry.load())}
    missing = [number for number in range(len(jobs)) if number not in found]

    def deliver(rank: int, finished: Finished) -> None:
        found[missing[rank]] = finished.findings
        if finished.repeatable and (entry := entries[missing[rank]]):
            entry.store(finished.findings)
        execution.progress(len(found), len(jobs))

    if missing:
        from prml_sym.run.workers import available_cores, run_jobs

        workers = execution.jobs or available_cores()
        work = [jobs[number] for number in missing]
        run_jobs(work, deliver, workers=workers, seed=execution.seed, timeout=execution.timeout)
        if execution.cache:
            cache.remove_old_entries()
    return [found[number] for number in range(len(jobs))]
