"""Verifies exercise scripts."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from pathlib import Path

from prml_sym.report.model import Report
from prml_sym.results import Place, Problem
from prml_sym.run.errors import UsageError
from prml_sym.run.execution import Execution, execute
from prml_sym.run.files import relative_name
from prml_sym.run.jobs import ScriptJob
from prml_sym.script.catalogue import ScriptFile, UnknownScript, find


def find_scripts(names: Iterable[str]) -> list[ScriptFile]:
    try:
        return list({script.path.resolve(): script for name in names for script in find(name)}.values())
    except UnknownScript as error:
        raise UsageError(str(error)) from error


def find_one_script(what: str) -> ScriptFile:
    scripts = find_scripts([what])
    if len(scripts) != 1 or what.isdigit():
        raise UsageError(f"expected one exercise, such as 7.3, or one script, and `{what}` is not one")
    return scripts[0]


def verify(scripts: Sequence[ScriptFile], execution: Execution, *, mutate: bool = False) -> Report:
    found = execute([ScriptJob(script, mutate) for script in scripts], execution)
    steps = tuple(step for findings in found for step in findings.steps)
    problems = [problem for findings in found for problem in findings.problems]
    for script, findings in zip(scripts, found, strict=True):
        if not findings.steps and not findings.problems:
            problems.append(Problem(Place(relative_name(script.path), 0), "the script has no step"))
    mutants = tuple(mutant for findings in found for mutant in findings.mutants) if mutate else None
    paths = {Path(step.place.path) for step in steps} | {Path(problem.place.path) for problem in problems}
    sources: dict[tuple[str, int | None], str] = {
        (path.as_posix(), None): path.read_text("utf-8", "replace") for path in paths if path.is_file()
    }
    return Report(steps, tuple(problems), sources, gate="unknown", mutants=mutants)
