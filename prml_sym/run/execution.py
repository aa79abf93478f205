"""Gets each job's findings: from the cache if it has them, and else from the workers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from prml_sym.run import cache
from prml_sym.run.defaults import SEED, TIMEOUT
from prml_sym.run.errors import UsageError
from prml_sym.run.jobs import Findings, Job

if TYPE_CHECKING:
    from prml_sym.run.workers import Finished


@dataclass(frozen=True)
class Execution:
    jobs: int | None = None
    """How many workers; by default one for each core."""
    timeout: float = TIMEOUT
    seed: int = SEED
    cache: bool = True
    progress: Callable[[int, int], None] = lambda done, total: None

    def __post_init__(self) -> None:
        """A worker would meet these mistakes at each step, and report them as `unknown`."""
        if not isinstance(self.seed, int):
            raise UsageError(f"the seed must be an integer, not {self.seed!r}")
        if not (isinstance(self.timeout, int | float) and self.timeout > 0):
            raise UsageError(f"the timeout must be a positive number of seconds, not {self.timeout!r}")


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
