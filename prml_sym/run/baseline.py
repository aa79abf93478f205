"""Known refutations, which fail no run. An entry is a file and a step's LaTeX, so lines may move."""

from __future__ import annotations

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

from prml_sym.report.model import Report
from prml_sym.results import Step
from prml_sym.run.errors import UsageError
from prml_sym.run.files import relative_name, write_atomically

VERSION = 1
Baseline = Counter[tuple[str, str]]
"""How often each step is refuted in each file. Paths are relative to the baseline's own folder."""


def _entry(path: str, latex: str) -> tuple[str, str]:
    return path, "".join(latex.split())


def _refuted(report: Report) -> list[Step]:
    return [step for step in report.steps if step.verdict == "refuted"]


def read_baseline(file: Path) -> Baseline:
    try:
        document = json.loads(file.read_text("utf-8-sig"))
        if document["version"] == VERSION:
            return Counter(_entry(each["path"] + "", each["latex"]) for each in document["refuted"])
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}; --write-baseline makes a baseline") from error
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise UsageError(f"{file}: this is not a baseline; --write-baseline makes one") from error
    raise UsageError(f"{file}: this prml-sym reads baselines of version {VERSION}, not {document['version']}")


def apply_baseline(report: Report, baseline: Baseline, file: Path) -> Report:
    """Each entry excuses one refutation: in its own file or, if that file is gone, in any."""
    unused: Baseline = Counter()
    for (path, latex), count in baseline.items():
        unused[path if (file.parent / path).exists() else "", latex] += count
    excused = set()
    for step in _refuted(report):
        for path in (relative_name(step.place.path, file.parent), ""):
            if unused[entry := _entry(path, step.latex)] > 0:
                unused[entry] -= 1
                excused.add(step)
                break
    return replace(report, baselined=frozenset(excused))


def spare_other_files(file: Path) -> None:
    """Taken for a switch, --write-baseline would get a write-up as its file."""
    if file.is_file() and file.suffix != ".json" and file.stat().st_size:
        try:
            read_baseline(file)
        except UsageError:
            message = (
                "this is not a baseline, and will not be overwritten; --write-baseline takes a file name"
            )
            raise UsageError(f"{file}: {message}") from None


def write_baseline(report: Report, file: Path) -> Report:
    """Records the report's refutations, and returns it with all of them excused."""
    entries = sorted((relative_name(step.place.path, file.parent), step.latex) for step in _refuted(report))
    document = {"version": VERSION, "refuted": [{"path": path, "latex": latex} for path, latex in entries]}
    write_atomically(file, json.dumps(document, indent=1) + "\n")
    return replace(report, baselined=frozenset(_refuted(report)))
