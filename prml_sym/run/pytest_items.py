"""Steps as pytest items. One fails if the command would fail on it, and passes only if it is verified.

A script is run at collection, to name its steps, and judged when the first of them runs.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import pytest

from prml_sym.report.model import Report
from prml_sym.report.terminal import concise_message, full_message
from prml_sym.report.wording import of_problem, of_step, printable, step_name
from prml_sym.results import Problem, Step
from prml_sym.run.execution import Execution
from prml_sym.run.verifying import verify
from prml_sym.script.catalogue import ScriptFile


def _test_step(report: Report, step: Step) -> None:
    diagnostic = of_step(report, step)
    if report.fails(step):
        pytest.fail(full_message(report, diagnostic), pytrace=False)
    if step in report.baselined:
        pytest.xfail(concise_message(diagnostic).strip())
    if not step.verified:
        pytest.skip(concise_message(diagnostic).strip())


def _test_input(report: Report, problems: Iterable[Problem]) -> None:
    if errors := [full_message(report, of_problem(each)) for each in problems if each.severity == "error"]:
        pytest.fail("\n".join(errors), pytrace=False)


class StepItem(pytest.Item):
    def __init__(self, *, line: int, test: Callable[[], None], **rest: Any) -> None:
        super().__init__(**rest)
        self._line, self._test = line, test

    def runtest(self) -> None:
        self._test()

    def reportinfo(self) -> tuple[Path, int, str]:
        # Given the bare name, `pytest -v` would print its dots as `::`.
        return self.path, max(0, self._line - 1), f"{self.path.name}: {self.name}"


class StepFile(pytest.File):
    def item(self, name: str, line: int, test: Callable[[], None]) -> pytest.Item:
        # A dot is safe in a node id; `::` and brackets would be parsed when the id is given back to pytest.
        name = printable(name).replace("::", ":").replace("[", "(").replace("]", ")")
        return StepItem.from_parent(self, name=name, line=line, test=test)


class ScriptCollector(StepFile):
    def __init__(self, *, script: ScriptFile, execution: Execution, **rest: Any) -> None:
        super().__init__(**rest)
        self._script, self._execution = script, execution

    @functools.cached_property
    def _report(self) -> Report:
        return verify([self._script], self._execution)

    def _test_line(self, number: int, told: tuple[Problem, ...]) -> None:
        _test_input(self._report, (problem for problem in self._report.problems if problem not in told))
        if number >= len(self._report.steps):
            pytest.fail("the script made fewer steps when it ran again", pytrace=False)
        _test_step(self._report, self._report.steps[number])

    def collect(self) -> Iterator[pytest.Item]:
        from prml_sym.script.loading import load

        loaded = load(self._script)
        lines = loaded.exercise.lines if loaded.exercise else []
        for number, line in enumerate(lines):
            test = functools.partial(self._test_line, number, loaded.problems)
            yield self.item(f"{self._script.exercise} ({line.name})", line.place.line, test)
        if any(problem.severity == "error" for problem in loaded.problems):
            test = functools.partial(_test_input, Report(()), loaded.problems)
            yield self.item("input", loaded.problems[0].place.line, test)
        elif not lines:
            yield self.item("input", 0, functools.partial(self._test_line, 0, ()))


class WriteupCollector(StepFile):
    """Its report holds the steps and the errors of this file alone."""

    def __init__(self, *, report: Report, **rest: Any) -> None:
        super().__init__(**rest)
        self._report = report

    def collect(self) -> Iterator[pytest.Item]:
        report = self._report
        seen: Counter[str] = Counter()
        for step in report.steps:
            seen[name := step_name(step)] += 1
            name += f" #{seen[name]}" if seen[name] > 1 else ""
            yield self.item(name, step.place.line, functools.partial(_test_step, report, step))
        if report.problems:
            test = functools.partial(_test_input, report, report.problems)
            yield self.item("input", report.problems[0].place.line, test)
