"""What a pytest session checks. Files are found as the commands find them, and not by pytest's own search.

A write-up's steps are known only once it is checked, so that happens before collection.
"""

from __future__ import annotations

import os
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

import pytest

from prml_sym.documents.project import Options, read_writeups
from prml_sym.report.model import Report, group_steps
from prml_sym.report.terminal import concise_message
from prml_sym.report.wording import diagnostics, last_line
from prml_sym.run.baseline import Coverage
from prml_sym.run.checking import Keys, check, reading_options
from prml_sym.run.errors import UsageError
from prml_sym.run.execution import Execution
from prml_sym.run.files import relative_name
from prml_sym.run.policy import Policy
from prml_sym.run.pytest_items import ScriptCollector, StepFile, WriteupCollector
from prml_sym.run.settings import find_settings
from prml_sym.run.verifying import find_scripts
from prml_sym.run.workers import Standby
from prml_sym.script.catalogue import ScriptFile


def _within(path: Path, folders: Sequence[Path]) -> bool:
    return any(map(path.is_relative_to, folders))


def _scripts_among(paths: Sequence[Path]) -> Iterator[ScriptFile]:
    """A named .py file may as well hold ordinary tests, so it must pass for a script in its folder."""
    for path in paths:
        with suppress(UsageError):
            if path.is_dir() or path.suffix == ".py":
                found = find_scripts([str(path if path.is_dir() else path.parent)])
                yield from (script for script in found if script.path.is_relative_to(path))


def _share(configured: Sequence[Path], named: Sequence[Path], options: Options) -> list[Path]:
    """What lies under the named paths, of the configured write-ups and the files that they include."""
    whole = [path for path in configured if _within(path, named)]
    rest = [path for path in configured if path not in whole]
    if not rest or all(path.suffix == ".py" for path in named):
        return whole
    files = (Path(path).resolve() for path in read_writeups(rest, options).checked)
    return [*whole, *(file for file in files if _within(file, named))]


class Session:
    """The hooks that are registered once the plugin is asked for."""

    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._named = self._absolute(each.partition("::")[0] for each in config.getoption("file_or_dir"))
        self._execution = Execution()
        self._standby = Standby()
        self._report: Report | None = None
        self._scripts: dict[Path, ScriptFile] = {}
        self._writeups: dict[Path, Report] = {}
        self._collected: set[Path] = set()

    def _absolute(self, names: Any, folder: Path | None = None) -> list[Path]:
        return [((folder or self._config.invocation_params.dir) / name).resolve() for name in names or ()]

    def _configured(self, name: str) -> list[Path]:
        file = self._config.inipath
        return self._absolute(self._config.getini(name), file.parent if file else None)

    # First, so that under xdist the controller has filled the cache before any worker starts.
    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self) -> None:
        visited = self._absolute(each.partition("::")[0] for each in self._config.args)
        searched = visited if self._config.getoption("prml_sym") else []
        try:
            configured = find_scripts(map(str, self._configured("prml_sym_scripts")))
            self._scripts = {each.path.resolve(): each for each in (*configured, *_scripts_among(searched))}
            self._check([path for path in searched if path.suffix != ".py"])
        except UsageError as error:
            raise pytest.UsageError(f"prml-sym: {error}") from error

    def _check(self, searched: Sequence[Path]) -> None:
        settings = find_settings()
        options = reading_options(settings)
        self._execution = Execution(timeout=settings.timeout)
        configured = self._configured("prml_sym_writeups")
        paths = [*(_share(configured, self._named, options) if self._named else configured), *searched]
        if not paths:
            return
        policy = Policy(strict=settings.strict, baseline=settings.baseline)
        keys, in_part = Keys(folders=list(self._scripts)), not configured or not set(configured) <= set(paths)
        report = check(read_writeups(paths, options), keys, self._execution, allow_empty=in_part)
        self._report = report = policy.apply(report, Coverage(paths))
        steps = group_steps(report.steps, lambda step: step.place.path)
        errors = [problem for problem in report.problems if problem.severity == "error"]
        for path in dict.fromkeys((*steps, *(error.place.path for error in errors))):
            own = tuple(error for error in errors if error.place.path == path)
            part = replace(report, steps=tuple(steps.get(path, ())), problems=own)
            self._writeups[Path(path or paths[0]).resolve()] = part

    def _collector(self, file: Path, parent: pytest.Collector) -> StepFile | None:
        real = file.resolve()
        if real in self._scripts:
            kind: type[StepFile] = ScriptCollector
            execution = replace(self._execution, cache=False, standby=self._standby)
            details: Any = {"script": self._scripts[real], "execution": execution}
        elif real in self._writeups:
            kind, details = WriteupCollector, {"report": self._writeups[real]}
        else:
            return None
        return kind.from_parent(
            parent, path=file, nodeid=relative_name(file, self._config.rootpath), **details
        )

    # The older kind of wrapper, which every pluggy has.
    @pytest.hookimpl(hookwrapper=True)
    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> Generator[None, Any, None]:
        outcome = yield
        if outcome.excinfo is None and (collector := self._collector(file_path, parent)):
            others = [] if isinstance(collector, ScriptCollector) else outcome.get_result()
            outcome.force_result([*others, collector])

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, StepFile):
            self._collected.add(collector.path.resolve())

    # First, so that -k and --deselect apply to these too.
    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        """Adds what pytest's search passed by: an included chapter, or a folder such as `dist`."""
        arguments = self._config.getoption("file_or_dir")
        if arguments and all("::" in argument for argument in arguments):
            return
        scripts = [file for file in self._scripts if not self._named or _within(file, self._named)]
        for file in (*scripts, *self._writeups):
            if file not in self._collected and not self._is_ignored(file):
                collector = self._collector(file, session)
                items += session.genitems(collector) if collector else ()

    def _is_ignored(self, file: Path) -> bool:
        patterns = map(os.path.abspath, self._config.getoption("ignore_glob") or ())
        matched = any(fnmatch(str(path), pattern) for pattern in patterns for path in (file, *file.parents))
        return matched or _within(file, self._absolute(self._config.getoption("ignore")))

    def pytest_sessionfinish(self) -> None:
        self._standby.close()

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        """The warnings that a skipped test would hide, and the command's last line."""
        if self._report is None:
            return
        terminalreporter.section("prml-sym")
        for each in diagnostics(self._report):
            if each.severity == "warning" and (each.step is None or each.step.suspect):
                terminalreporter.write(concise_message(each))
        terminalreporter.write_line(last_line(self._report))
