"""The JSON report. Other programs rely on it: fields may be added, but none changes within a version."""

from __future__ import annotations

import json

from prml_sym.report.model import Report
from prml_sym.report.wording import step_message
from prml_sym.results import Fix, Place, Step

VERSION = 1


def _place(place: Place) -> dict[str, object]:
    return {"path": place.path, "cell": place.cell, "line": place.line, "column": place.column}


def _fix(fix: Fix) -> dict[str, object]:
    start, end = fix.start, fix.end
    return {
        "line": start.line,
        "column": start.column,
        "end_line": end.line,
        "end_column": end.column,
        "text": fix.text,
    }


def _step(report: Report, step: Step) -> dict[str, object]:
    return {
        **_place(step.place),
        "inline": step.inline,
        "exercise": step.exercise,
        "tag": step.tag,
        "latex": step.latex,
        "verdict": step.verdict,
        "reason": step.reason,
        "message": step_message(step),
        "conditions": step.conditions,
        "depends_on": [_place(place) for place in step.depends_on],
        "assumes": [{"latex": latex, "origin": origin} for latex, origin in step.assumes],
        "profile": step.profile,
        "samples": step.samples,
        "counterexample": None if step.counterexample is None else dict(step.counterexample),
        "suggestion": step.suggestion,
        "fix": _fix(step.fix) if step.fix else None,
        "sides": step.sides,
        "difference": step.difference,
        "help": step.help,
        "baselined": step in report.baselined,
        "fallen": step in report.fallen,
        "trusted": step.trusted,
    }


def _mutants(report: Report) -> dict[str, object]:
    if report.mutants is None:
        return {}
    counts = {fate: len(report.mutants_that(fate)) for fate in ("still_true", "not_refuted", "survived")}
    alive = [mutant for mutant in report.mutants if mutant.fate != "killed"]
    return {
        "mutants": {"tried": len(report.mutants), **counts},
        "live_mutants": [{**_place(each.place), "latex": each.latex, "fate": each.fate} for each in alive],
    }


def render_json(report: Report) -> str:
    problems = [
        {**_place(problem.place), "severity": problem.severity, "message": problem.message}
        for problem in report.problems
    ]
    steps = [_step(report, step) for step in report.steps]
    document = {"version": VERSION, "summary": report.summary, "steps": steps, "problems": problems}
    document |= {"profiles": report.profiles, "unread": report.unread}
    return json.dumps(document | _mutants(report), indent=1) + "\n"
