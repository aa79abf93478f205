"""A run against a baseline. It speaks only for the files that it covers."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from prml_sym.report.model import Report, group_steps
from prml_sym.report.wording import counted
from prml_sym.results import Place, Problem, Step
from prml_sym.run.baseline.comparing import Checked, record_of, successors
from prml_sym.run.baseline.records import Baseline, Entry, Record, entry_of, resemblance
from prml_sym.run.files import relative_name

_LIKENESS_OF_A_RENAMED_FILE = 0.5


@dataclass(frozen=True)
class Coverage:
    """Where a run would have met a recorded file, were it still a write-up."""

    paths: Sequence[Path] = ()
    whole_project: bool = False
    """The settings chose the paths, so a file that is gone is gone, wherever it was."""

    def covers(self, file: Path) -> bool:
        searched = any(
            Path(os.path.realpath(file)).is_relative_to(os.path.realpath(each)) for each in self.paths
        )
        return searched or (self.whole_project and not os.path.exists(file))


_NOTHING_ELSE = Coverage()


def _checked_files(report: Report, folder: Path) -> dict[str, Checked]:
    steps = group_steps(report.steps, lambda step: step.place.path)
    sources: dict[str, dict[int | None, str]] = {}
    for (path, cell), text in report.sources.items():
        sources.setdefault(path, {})[cell] = text
    return {
        relative_name(path, folder): Checked(path, steps.get(path, ()), sources.get(path, {}))
        for path in report.checked
    }


def _likeness(name: str, record: Record, file: Checked) -> float:
    if record.sketch:
        return resemblance(record.sketch, file.sketch)
    # Version 1 knows a file only by its slips, and one slip in common is no evidence.
    slips = Counter(entry_of(step).key for step in file.steps if step.verdict == "refuted")
    telling = len(record.entries) > 1 or PurePosixPath(name).name == PurePosixPath(file.path).name
    return float(telling and slips == Counter(entry.key for entry in record.entries))


def _following_renames(baseline: Baseline, files: dict[str, Checked], folder: Path) -> Baseline:
    """The record of a file that is gone passes to the new file that is most like it, if any is."""
    gone = [name for name in baseline if not os.path.exists(folder / name)]
    fresh = [name for name in files if name not in baseline]
    likenesses = [(_likeness(old, baseline[old], files[new]), old, new) for old in gone for new in fresh]
    renamed = dict(baseline)
    for likeness, old, new in sorted(likenesses, reverse=True):
        if likeness > _LIKENESS_OF_A_RENAMED_FILE and old in renamed and new not in renamed:
            renamed[new] = renamed.pop(old)
    return renamed


def apply_baseline(
    report: Report, baseline: Baseline, file: Path, coverage: Coverage = _NOTHING_ELSE
) -> Report:
    """Each recorded refutation excuses one, and each verified step that no longer is fails the run."""
    files = _checked_files(report, file.parent)
    faulty = {problem.place.path for problem in report.problems if problem.severity == "error"}
    excused: set[Step] = set()
    familiar: set[Step] = set()
    fallen: dict[Step, None] = {}
    warnings: list[Problem] = []
    for name, record in _following_renames(baseline, files, file.parent).items():
        stale: list[Entry] = []
        if name not in files and not coverage.covers(file.parent / name):
            continue
        path = relative_name(file.parent / name)
        for entry, step in successors(record, files.get(name, Checked(path, (), {}))):
            if entry.status == "unverified":
                familiar.update([step] if step and entry_of(step).key == entry.key else [])
            elif step is None or (entry.status == "refuted" and step.verdict != "refuted" and not step.lost):
                stale.append(entry)
            elif entry.status == "refuted" and step.verdict == "refuted":
                excused.add(step)
            elif entry.status == "verified" and step.verdict in ("unknown", "given") and not step.lost:
                fallen[step] = None
        warnings += () if path in faulty else _stale_warnings(path, stale)
    read = set(report.steps)
    return replace(
        report,
        steps=(*report.steps, *(step for step in fallen if step not in read)),
        problems=(*report.problems, *warnings),
        baselined=frozenset(excused),
        fallen=frozenset(fallen),
        familiar=frozenset(familiar),
    )


def _stale_warnings(path: str, entries: Sequence[Entry]) -> Iterator[Problem]:
    counts = Counter(entry.status for entry in entries)
    kinds = ((counts["refuted"], "refutation"), (counts["verified"], "verified step"))
    if listed := " and ".join(counted(*kind) for kind in kinds if kind[0]):
        message = (
            f"stale in the baseline: {listed} of this file, no longer found; --write-baseline updates it"
        )
        yield Problem(Place(path, 0), message, "warning")


def updated_baseline(report: Report, earlier: Baseline, file: Path, coverage: Coverage) -> Baseline:
    """What the run found, with the earlier records of the files that it did not cover."""
    files = _checked_files(report, file.parent)
    records = _following_renames(earlier, files, file.parent)
    kept = {name: record for name, record in records.items() if not coverage.covers(file.parent / name)}
    return kept | {name: record_of(checked) for name, checked in files.items()}
