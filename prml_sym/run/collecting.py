"""Scripts and write-ups as pytest items, one for each step.

A script is run at collection, to name its steps, and judged when the first of them runs. A write-up's steps
are known only once it is checked, so that happens at collection.
"""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from prml_sym.documents.project import read_writeups
from prml_sym.report.model import Report, group_steps
from prml_sym.report.terminal import full_message
from prml_sym.report.wording import of_problem, of_step, printable, step_name
from prml_sym.results import Problem
from prml_sym.run.baseline import apply_baseline, read_baseline
from prml_sym.run.checking import Keys, check, reading_options
from prml_sym.run.errors import UsageError
from prml_sym.run.execution import Execution
from prml_sym.run.settings import find_settings
from prml_sym.run.verifying import find_scripts, verify
from prml_sym.script.catalogue import ScriptFile


def _errors(report: Report) -> str:
    errors = (of_problem(problem) for problem in report.problems if problem.severity == "error")
    return "\n".join(full_message(report, error) for error in errors)


def _complain_of_step(report: Report, number: int) -> str:
    if number >= len(report.steps):
        return _errors(report) or "the script made fewer steps when it ran again"
    step = report.steps[number]
    return full_message(report, of_step(report, step)) if report.fails(step) else ""


class StepItem(pytest.Item):
    """Passes unless `complaint` has something to say."""

    def __init__(self, *, line: int, complaint: Callable[[], str], **rest: Any) -> None:
        super().__init__(**rest)
        self._line, self._complaint = line, complaint

    def runtest(self) -> None:
        if complaint := self._complaint():
            pytest.fail(complaint, pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, max(0, self._line - 1), self.name


class StepFile(pytest.File):
    def item(self, name: str, line: int, complaint: Callable[[], str]) -> pytest.Item:
        # A dot is safe in a node id; `::` and brackets would be parsed when the id is given back to pytest.
        name = printable(name).replace("::", ":").replace("[", "(").replace("]", ")")
        return StepItem.from_parent(self, name=name, line=line, complaint=complaint)

    def error_items(self, report: Report, problems: Sequence[Problem]) -> Iterator[pytest.Item]:
        if errors := _errors(replace(report, problems=tuple(problems))):
            yield self.item("input", problems[0].place.line, lambda: errors)


class ScriptCollector(StepFile):
    def __init__(self, *, script: ScriptFile, **rest: Any) -> None:
        super().__init__(**rest)
        self._script = script

    @functools.cached_property
    def _report(self) -> Report:
        return verify([self._script], Execution(cache=False))

    def _complaint(self, number: int) -> str:
        return _complain_of_step(self._report, number)

    def collect(self) -> Iterator[pytest.Item]:
        from prml_sym.script.loading import load

        loaded = load(self._script)
        for number, line in enumerate(loaded.exercise.lines if loaded.exercise else ()):
            name = f"{self._script.exercise} ({line.name})"
            yield self.item(name, line.place.line, functools.partial(self._complaint, number))
        yield from self.error_items(Report(()), loaded.problems)


class WriteupCollector(StepFile):
    def __init__(self, *, report: Report, **rest: Any) -> None:
        super().__init__(**rest)
        self._report = report

    def collect(self) -> Iterator[pytest.Item]:
        seen: Counter[str] = Counter()
        for number, step in enumerate(self._report.steps):
            seen[name := step_name(step)] += 1
            name += f" #{seen[name]}" if seen[name] > 1 else ""
            yield self.item(name, step.place.line, functools.partial(_complain_of_step, self._report, number))
        yield from self.error_items(self._report, self._report.problems)


def _overlap(wanted: Sequence[Path], visited: Sequence[Path]) -> list[Path]:
    """Those of `wanted` in which pytest will look."""
    return [a for a in wanted if any(a.is_relative_to(b) or b.is_relative_to(a) for b in visited)]


def _scripts_among(paths: Sequence[Path]) -> Iterator[ScriptFile]:
    """A named .py file may as well hold ordinary tests, so it must pass for a script in its folder."""
    for path in paths:
        with suppress(UsageError):
            if path.is_dir() or path.suffix == ".py":
                found = find_scripts([str(path if path.is_dir() else path.parent)])
                yield from (script for script in found if script.path.is_relative_to(path))


class Collection:
    """The hooks that are registered once the plugin is asked for."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._scripts: dict[Path, ScriptFile] = {}
        self._writeups: dict[Path, Report] = {}

    def _visited(self) -> list[Path]:
        start = self._config.invocation_params.dir
        return [(start / argument.partition("::")[0]).resolve() for argument in self._config.args]

    # First, so that under xdist the controller has filled the cache before any worker starts.
    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        scripts, writeups = (
            [path.resolve() for path in self._config.getini(f"prml_sym_{kind}")]
            for kind in ("scripts", "writeups")
        )
        if self._config.args_source != pytest.Config.ArgsSource.ARGS:
            visited = self._visited()
            self._config.args += [
                str(path) for path in (*scripts, *writeups) if not any(map(path.is_relative_to, visited))
            ]
        visited = self._visited()
        named = visited if self._config.getoption("prml_sym") else []
        try:
            found = (*find_scripts(map(str, scripts)), *_scripts_among(named))
            self._scripts = {script.path.resolve(): script for script in found}
            self._check([*_overlap(writeups, visited), *(path for path in named if path.suffix != ".py")])
        except UsageError as error:
            raise pytest.UsageError(f"prml-sym: {error}") from error

    def _check(self, paths: Sequence[Path]) -> None:
        if not paths:
            return
        settings = find_settings()
        writeups = read_writeups(paths, reading_options(settings))
        report = check(writeups, Keys(folders=list(self._scripts)), Execution(), allow_empty=True)
        if settings.baseline:
            report = apply_baseline(report, read_baseline(settings.baseline), settings.baseline)
        steps = group_steps(report.steps, lambda step: step.place.path)
        errors = [problem for problem in report.problems if problem.severity == "error"]
        for path in dict.fromkeys((*steps, *(error.place.path for error in errors))):
            own = tuple(error for error in errors if error.place.path == path)
            part = replace(report, steps=tuple(steps.get(path, ())), problems=own, gate="unknown")
            file = Path(path).resolve()
            if own and not (file.is_file() and any(map(file.is_relative_to, (*paths, *self._scripts)))):
                raise UsageError(f"\n{_errors(part)}")  # No test would be collected to tell of it.
            self._writeups[file] = part

    @pytest.hookimpl(wrapper=True)
    def pytest_collect_file(
        self, file_path: Path, parent: pytest.Collector
    ) -> Generator[None, list[pytest.Collector], list[pytest.Collector]]:
        others = yield
        if script := self._scripts.get(file_path.resolve()):
            return [ScriptCollector.from_parent(parent, path=file_path, script=script)]
        if report := self._writeups.get(file_path.resolve()):
            return [*others, WriteupCollector.from_parent(parent, path=file_path, report=report)]
        return others
