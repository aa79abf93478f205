"""What each command does with its flags. Each returns the exit status."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from prml_sym.documents.project import Options, is_excluded, read_writeups
from prml_sym.report.model import Report, count_verdicts
from prml_sym.report.terminal import explain_step
from prml_sym.results import Problem
from prml_sym.run import baseline
from prml_sym.run.checking import Keys, check, reading_options
from prml_sym.run.errors import UsageError
from prml_sym.run.execution import Execution, execute
from prml_sym.run.explaining import Spot, explain
from prml_sym.run.jobs import ScriptJob
from prml_sym.run.output import painter_for, progress_bar, publish, show_problems, writing
from prml_sym.run.settings import Settings, find_settings
from prml_sym.run.verifying import find_scripts, verify
from prml_sym.script.catalogue import shipped


@contextmanager
def _execution(flags: Namespace) -> Iterator[Execution]:
    with progress_bar() as progress:
        yield Execution(flags.jobs, flags.timeout, flags.seed, not flags.no_cache, progress)


def _reading(flags: Namespace, settings: Settings) -> tuple[Options, Keys]:
    preambles = [Path(preamble) for preamble in flags.preamble]
    options = reading_options(settings, flags.encoding, preambles, flags.profile)
    return options, Keys(flags.exercise, [Path(folder) for folder in flags.scripts])


def _spare_inputs(report: Report, output: str | None) -> None:
    if output and Path(output).resolve() in {Path(path).resolve() for path, _ in report.sources}:
        raise UsageError(f"{output}: this is an input, and will not be overwritten")


def _finish(report: Report, flags: Namespace) -> int:
    _spare_inputs(report, flags.output_file)
    publish(report, flags.output_format, flags.output_file, verbose=flags.verbose)
    return report.exit_status


def _check(flags: Namespace) -> int:
    settings = find_settings()
    options, keys = _reading(flags, settings)
    paths = [Path(path) for path in flags.paths] or list(settings.paths) or [Path()]
    if flags.force_exclude:
        paths = [path for path in paths if not is_excluded(path, options)]
    known_file = (
        None if flags.write_baseline else Path(flags.baseline) if flags.baseline else settings.baseline
    )
    if flags.write_baseline:
        baseline.spare_other_files(Path(flags.write_baseline))
    known = baseline.read_baseline(known_file) if known_file else None
    with _execution(flags) as execution:
        report = check(read_writeups(paths, options), keys, execution, allow_empty=flags.allow_empty)
    if flags.write_baseline:
        report = _record_baseline(report, flags.write_baseline)
    elif known_file and known:
        report = baseline.apply_baseline(report, known, known_file)
    return _finish(replace(report, gate="trusted") if flags.strict else report, flags)


def _record_baseline(report: Report, file: str) -> Report:
    _spare_inputs(report, file)
    if report.exit_status == 2:
        print("note: no baseline is written while the input has errors or a step is lost", file=sys.stderr)
        return report
    with writing(file):
        return baseline.write_baseline(report, Path(file))


def _explain(flags: Namespace) -> int:
    spot = Spot.parse(flags.place)
    with _execution(flags) as execution:
        report = explain(spot, *_reading(flags, find_settings()), execution)
    show_problems(report)
    print("\n".join(explain_step(report, step, painter_for(sys.stdout)) for step in report.steps), end="")
    return 0 if report.steps and not any(step.lost for step in report.steps) else 2


def _verify(flags: Namespace) -> int:
    scripts = find_scripts(flags.what) if flags.what else shipped()
    with _execution(flags) as execution:
        report = verify(scripts, execution, mutate=flags.mutate)
    return _finish(report, flags)


def _latex(flags: Namespace) -> int:
    from contextlib import redirect_stdout

    from prml_sym.script.export.typesetting import typeset
    from prml_sym.script.loading import load

    with redirect_stdout(sys.stderr):  # What a script prints is no part of the document.
        loaded = [load(script) for script in find_scripts([flags.what])]
    report = Report((), tuple(problem for each in loaded for problem in each.problems))
    show_problems(report)
    if exercises := [each.exercise for each in loaded if each.exercise]:
        print(typeset(exercises, flags.style or "plain").rstrip("\n"))
    return report.exit_status


def _list(flags: Namespace) -> int:
    scripts = shipped()
    with _execution(flags) as execution:
        found = execute([ScriptJob(script) for script in scripts], execution)
    print(f"{'exercise':8} {'proved':>6} {'tested':>6} {'cited':>6}  title")
    for script, findings in zip(scripts, found, strict=True):
        counts = count_verdicts(findings.steps)
        cited = sum(step.reason == "cited" for step in findings.steps)
        failed = "".join(f" ({counts[kind]} {kind})" for kind in ("refuted", "unknown") if counts[kind])
        numbers = f"{counts['proved']:6} {counts['tested']:6} {cited:6}"
        print(f"{script.exercise:8} {numbers}  {findings.title}{failed}")
    problems = [problem for findings in found for problem in findings.problems]
    problems += [Problem(step.place, step.message) for each in found for step in each.steps if step.lost]
    report = Report((), tuple(problems))
    show_problems(report)
    return report.exit_status


def _version(_: Namespace) -> int:
    from importlib.metadata import version

    print("prml-sym", version("prml-sym"))
    return 0


_COMMANDS: dict[str, Callable[[Namespace], int]] = {
    "check": _check,
    "explain": _explain,
    "verify": _verify,
    "latex": _latex,
    "list": _list,
    "version": _version,
}


def run_command(flags: Namespace) -> int:
    return _COMMANDS[flags.command](flags)
