"""Which steps of a write-up fail a run. `check` and the pytest plugin share it."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from prml_sym.report.model import Report
from prml_sym.run.baseline import Coverage, apply_baseline, read_baseline


class Policy:
    def __init__(self, *, strict: bool, baseline: Path | None) -> None:
        """The baseline is read at once, so that a bad one is told before the work."""
        self._strict = strict
        self._baseline = (read_baseline(baseline), baseline) if baseline else None

    def apply(self, report: Report, coverage: Coverage) -> Report:
        if self._baseline:
            report = apply_baseline(report, *self._baseline, coverage)
        return replace(report, gate="trusted") if self._strict else report
