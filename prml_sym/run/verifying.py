"""Verifies exercise scripts."""

from __future__ import annotations

import linecache
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from prml_sym.report.model import Report
from prml_sym.results import Place, Problem
from prml_sym.run.defaults import TIMEOUT
from prml_sym.run.errors import UsageError
from prml_sym.run.execution import Execution, execute
from prml_sym.run.files import relative_name
from prml_sym.run.jobs import DerivationJob, ScriptJob
from prml_sym.script.catalogue import ScriptFile, UnknownScript, find

if TYPE_CHECKING:
    from prml_sym.script.lines import Derivation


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


def verify_derivation(derivation: Derivation, seed: int, timeout: float | None) -> Report:
    execution = Execution(1, TIMEOUT if timeout is None else timeout, seed, cache=False)
    if not derivation.lines:
        return Report((), gate="unknown")
    (found,) = execute([DerivationJob(derivation)], execution)
    # A notebook's cells are in no file, but Python keeps their text.
    paths = {step.place.path for step in found.steps}
    sources: dict[tuple[str, int | None], str] = {
        (path, None): "".join(linecache.getlines(os.path.abspath(path))) for path in paths
    }
    return Report(found.steps, found.problems, sources, gate="unknown")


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
