"""Workflow commands that GitHub turns into annotations, and the Markdown of a job summary."""

from __future__ import annotations

import re

from prml_sym.report.model import Report, count_verdicts, group_steps
from prml_sym.report.repository import path_in_repository
from prml_sym.report.wording import Diagnostic, diagnostics, last_line, locate, printable
from prml_sym.results import OUTCOMES

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}
_MOST_ROWS = 100
_LONGEST_CELL = 500
"""Together these keep a summary under GitHub's limit of 1 MiB."""


def _escape(text: str) -> str:
    # The runner also obeys `##[command]`, anywhere in a line.
    return text.replace("%", "%25").replace("\n", "%0A").replace("##[", "## [")


def _escape_property(text: str) -> str:
    return _escape(printable(text)).replace(":", "%3A").replace(",", "%2C")


def _annotation(diagnostic: Diagnostic) -> str:
    place, lines = diagnostic.place, diagnostic.lines
    properties = {"file": path_in_repository(place.path)} if place.path else {}
    if place.cell is not None:  # GitHub counts the lines of a notebook's JSON, which are not ours.
        lines[0] = f"cell {place.cell}, line {place.line}: {lines[0]}"
    elif place.line:
        properties |= {"line": str(place.line), "col": str(place.column)}
    properties["title"] = f"prml-sym ({diagnostic.label})"
    listed = ",".join(f"{name}={_escape_property(value)}" for name, value in properties.items())
    return f"::{_COMMANDS[diagnostic.severity]} {listed}::" + _escape("\n".join(lines)) + "\n"


def render_github(report: Report) -> str:
    # GitHub shows only the first few annotations of each level.
    ordered = sorted(diagnostics(report), key=lambda diagnostic: -diagnostic.urgency)
    return "".join(map(_annotation, ordered)) + last_line(report) + "\n"


def _cell(text: str) -> str:
    """In a code element nothing is linked or typeset, and as character references nothing is markup."""
    shown = printable(text[:_LONGEST_CELL]) + ("..." if len(text) > _LONGEST_CELL else "")
    return (
        "<code>" + re.sub(r"[\\`*_\[\]<>&|$~!#@\"]", lambda found: f"&#{ord(found[0])};", shown) + "</code>"
    )


def _table(headings: list[str], rows: list[list[str]]) -> str:
    if not rows:
        return ""
    lines = [f"| {' | '.join(row)} |\n" for row in (headings, ["---"] * len(headings), *rows[:_MOST_ROWS])]
    rest = f"\n{len(rows) - _MOST_ROWS} more are not shown.\n" if len(rows) > _MOST_ROWS else ""
    return "".join(lines) + rest + "\n"


def render_job_summary(report: Report) -> str:
    errors = [
        [_cell(locate(each.place)), each.label, "<br>".join(map(_cell, each.lines))]
        for each in diagnostics(report)
        if each.urgency > 1 or (each.step and each.step.trusted)
    ]
    files = [
        [_cell(path), *map(str, count_verdicts(steps).values())]
        for path, steps in group_steps(report.steps, lambda step: step.place.path).items()
    ]
    tables = _table(["Place", "Verdict", "Message"], errors) + _table(["File", *OUTCOMES], files)
    return f"## prml-sym\n\n{last_line(report)}\n\n{tables}"
