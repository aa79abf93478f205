"""SARIF 2.1.0, for code scanning."""

from __future__ import annotations

import json
from importlib.metadata import version
from urllib.parse import quote

from prml_sym.report.model import Report
from prml_sym.report.repository import path_in_repository
from prml_sym.report.wording import Diagnostic, diagnostics, of_problem, printable
from prml_sym.results import Place, Step

_RULES = {
    "refuted": "The step has a counterexample, or its shapes cannot fit.",
    "suspect": "The step is probably a slip, but the evidence falls short of a refutation.",
    "unknown": "The step could be neither verified nor refuted.",
    "given": "The step was taken on trust.",
    "mutant": "A script's result was changed, and was still accepted.",
}


def _region(place: Place, step_span: tuple[Place, Place] | None) -> dict[str, int]:
    region = {"startLine": place.line, "startColumn": place.column}
    if step_span and (step_span[1].line, step_span[1].column) > (place.line, place.column):
        return region | {"endLine": step_span[1].line, "endColumn": step_span[1].column}
    return region


def _artifact(place: Place) -> dict[str, object]:
    return {"artifactLocation": {"uri": quote(path_in_repository(place.path), errors="surrogateescape")}}


def _location(diagnostic: Diagnostic) -> dict[str, object]:
    place = diagnostic.place
    physical = _artifact(place)
    if place.cell is not None:  # A region would count the lines of the notebook's JSON.
        logical = [{"name": f"cell {place.cell}, line {place.line}"}]
        return {"physicalLocation": physical | {"region": {"startLine": 1}}, "logicalLocations": logical}
    if place.line:
        physical["region"] = _region(place, diagnostic.step.span if diagnostic.step else None)
    return {"physicalLocation": physical}


def _message(text: str) -> dict[str, str]:
    """In a SARIF message `{2}` is a placeholder, and `[text](target)` a link."""
    return {"text": text.replace("{", "{{").replace("}", "}}").replace("](", "] (")}


def _fixes(step: Step | None) -> dict[str, object]:
    if step is None or step.fix is None or step.fix.start.cell is not None:
        return {}
    start, end = step.fix.start, step.fix.end
    region = {
        "startLine": start.line,
        "startColumn": start.column,
        "endLine": end.line,
        "endColumn": end.column,
    }
    replacement = {"deletedRegion": region, "insertedContent": {"text": step.fix.text}}
    change = _artifact(start) | {"replacements": [replacement]}
    return {
        "fixes": [
            {"description": _message(printable(step.help or "Mend the step")), "artifactChanges": [change]}
        ]
    }


def _notice(diagnostic: Diagnostic) -> dict[str, object]:
    locations = [_location(diagnostic)] if diagnostic.place.path else []
    return {
        "level": diagnostic.severity,
        "message": _message("\n".join(diagnostic.lines)),
        "locations": locations,
    }


def render_sarif(report: Report) -> str:
    """What the baseline excuses is left out: a host may open an alert even for a suppressed result."""
    results = [
        {"ruleId": each.rule, **_notice(each), **_fixes(each.step)}
        for each in diagnostics(report, problems=False)
    ]
    rules = [{"id": name, "shortDescription": {"text": text}} for name, text in _RULES.items()]
    invocation = {
        "executionSuccessful": report.exit_status != 2,
        "toolExecutionNotifications": [_notice(of_problem(problem)) for problem in report.problems],
    }
    run = {
        "tool": {"driver": {"name": "prml-sym", "version": version("prml-sym"), "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "invocations": [invocation],
        "results": results,
        "properties": {"summary": report.summary},
    }
    schema = "https://json.schemastore.org/sarif-2.1.0.json"
    return json.dumps({"$schema": schema, "version": "2.1.0", "runs": [run]}, indent=1) + "\n"
