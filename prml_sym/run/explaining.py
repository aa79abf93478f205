"""Finds and judges the steps at one place, for `explain`."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from pathlib import Path

from prml_sym.documents.model import Formula, Scope
from prml_sym.documents.project import Options, read_writeups
from prml_sym.report.model import Report
from prml_sym.results import Place, Problem, Step
from prml_sym.run.checking import Keys, check
from prml_sym.run.errors import UsageError
from prml_sym.run.execution import Execution
from prml_sym.run.files import relative_name
from prml_sym.run.verifying import find_scripts, verify

_SPOT = re.compile(r"(?P<path>.+?)(?::cell ?(?P<cell>\d+))?:(?P<line>\d+)(?::(?P<column>\d+))?:?")


@dataclass(frozen=True)
class Spot:
    """A line. Without a cell it is that line of any cell."""

    path: str
    line: int
    cell: int | None
    column: int | None

    @staticmethod
    def parse(text: str) -> Spot:
        if not (found := _SPOT.fullmatch(text)):
            raise UsageError(f"expected FILE:LINE, such as post.md:32, not `{text}`")
        cell, column = (int(found[name]) if found[name] else None for name in ("cell", "column"))
        return Spot(relative_name(found["path"]), int(found["line"]), cell, column)

    def shares_text_with(self, place: Place) -> bool:
        return place.path == self.path and self.cell in (None, place.cell)


def _lines_around(spot: Spot, scope: Scope) -> list[range]:
    """The lines of each of the scope's formulas that stands on the spot."""
    formulas = [
        item for item in scope.items if isinstance(item, Formula) and spot.shares_text_with(item.place)
    ]
    extents = ([each.place.line, *(token.line for token in each.tokens)] for each in formulas)
    return [range(min(lines), max(lines) + 1) for lines in extents if min(lines) <= spot.line <= max(lines)]


def _steps_at(spot: Spot, report: Report, extents: list[range]) -> list[Step]:
    """Those whose sign is at the column, or else on the line, or else the nearest in the same formula."""
    steps = [step for step in report.steps if spot.shares_text_with(step.place)]
    lines = [step.place.line for step in steps if any(step.place.line in extent for extent in extents)]
    line = max((line for line in lines if line <= spot.line), default=min(lines, default=spot.line))
    on_line = [step for step in steps if step.place.line == line]
    return [step for step in on_line if step.place.column == spot.column] or on_line


def explain(spot: Spot, options: Options, keys: Keys, execution: Execution) -> Report:
    """A report of just the steps at `spot`. If there are none, its problems say why."""
    if spot.path.endswith(".py"):
        report, extents = verify(find_scripts([spot.path]), execution), []
    else:
        writeups = read_writeups([Path(spot.path)], options)
        scopes = tuple(scope for scope in writeups.scopes if _lines_around(spot, scope))
        extents = [extent for scope in scopes for extent in _lines_around(spot, scope)]
        report = check(replace(writeups, scopes=scopes), keys, execution, allow_empty=True)
    steps, problems = _steps_at(spot, report, extents), report.problems
    if not steps and not any(problem.severity == "error" for problem in problems):
        problems += (Problem(Place(spot.path, spot.line, 1, spot.cell), "there is no step on this line"),)
    return replace(report, steps=tuple(steps), problems=problems)
