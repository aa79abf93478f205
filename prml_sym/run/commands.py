"""What each command does with its flags. Each returns the exit status."""

from __future__ import annotations

import sys
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

from prml_sym.documents.files import real
from prml_sym.documents.project import Options, Writeups, is_excluded, read_writeups
from prml_sym.report.model import Report, count_verdicts
from prml_sym.report.recognition import is_report
from prml_sym.report.terminal import explain_step
from prml_sym.report.wording import locate, printable
from prml_sym.results import Problem
from prml_sym.run import baseline
from prml_sym.run.checking import Keys, check, reading_options
from prml_sym.run.defaults import TIMEOUT
from prml_sym.run.destinations import Destination, spare
from prml_sym.run.execution import Execution, execute
from prml_sym.run.explaining import Spot, explain
from prml_sym.run.fixing import File, Mending, mend_all
from prml_sym.run.jobs import ScriptJob
from prml_sym.run.output import painter_for, progress_bar, publish, show_problems
from prml_sym.run.piping import piped_name, read_piped
from prml_sym.run.policy import Policy
from prml_sym.run.settings import Settings, find_settings
from prml_sym.run.stores import Memory
from prml_sym.run.verifying import find_scripts, verify
from prml_sym.script.catalogue import shipped


@contextmanager
def _execution(flags: Namespace, timeout: float = TIMEOUT) -> Iterator[Execution]:
    with progress_bar() as progress:
        yield Execution(flags.jobs, flags.timeout or timeout, flags.seed, not flags.no_cache, progress)


def _reading(flags: Namespace, settings: Settings) -> tuple[Options, Keys]:
    preambles = [Path(preamble) for preamble in flags.preamble]
    options = reading_options(settings, flags.encoding, preambles, flags.profile)
    return options, Keys(flags.exercise, [Path(folder) for folder in flags.scripts])


def _report_file(flags: Namespace) -> Destination | None:
    return None if flags.output_file is None else Destination(Path(flags.output_file), "report", is_report)


def _finish(report: Report, flags: Namespace) -> int:
    report = replace(report, show_trusted=flags.show_trusted)
    publish(report, flags.output_format, _report_file(flags), verbose=flags.verbose)
    return report.exit_status


def _check(flags: Namespace) -> int:
    piped = piped_name(flags.paths, flags.stdin_filename)
    settings = find_settings(piped.parent if piped else Path())
    options, keys = _reading(flags, settings)
    paths = [piped] if piped else [Path(path) for path in flags.paths] or list(settings.paths) or [Path()]
    stdin = read_piped(piped, options.encoding) if piped else None
    options = replace(options, unsaved={real(Path(stdin.name)): stdin.text} if stdin else {})
    if flags.force_exclude:
        paths = [path for path in paths if not is_excluded(path, options)]
    coverage = baseline.Coverage(paths, whole_project=bool(settings.paths and not flags.paths))
    held = settings.baseline if flags.baseline is None else Path(flags.baseline)
    recording = None
    if flags.write_baseline is not None:
        held, recording = None, Destination(Path(flags.write_baseline), "baseline", baseline.is_baseline)
    writeups = read_writeups(paths, options)
    inputs = [*paths, *options.preambles, *_files_met(writeups), *filter(None, [settings.file, held])]
    spare([_report_file(flags), recording], inputs)
    policy = Policy(strict=settings.strict if flags.strict is None else flags.strict, baseline=held)
    mends = flags.fix or flags.diff
    with _execution(flags, settings.timeout) as execution:
        execution = replace(execution, cache=Memory()) if mends and flags.no_cache else execution
        check_text = partial(
            check, keys=keys, execution=execution, allow_empty=flags.allow_empty, rivals=mends
        )
        report = check_text(writeups)

        def check_again(mended: Mapping[Path, str]) -> Report:
            return check_text(read_writeups(paths, replace(options, unsaved={**options.unsaved, **mended})))

        mending = mend_all(report, check_again, options.encoding, stdin) if mends else None
    spare([_report_file(flags), recording], ())  # Again, since a run may be long.
    if mending:
        _hand_over(mending, stdin, as_diff=flags.diff)
        report = report if flags.diff else mending.report
    if recording:
        report = _record_baseline(report, recording, coverage)
    report = policy.apply(report, coverage)
    if flags.output_file is None and (flags.diff or (flags.fix and stdin)):  # Standard output is taken.
        with redirect_stdout(sys.stderr):
            return _finish(report, flags)
    return _finish(report, flags)


def _hand_over(mending: Mending, stdin: File | None, *, as_diff: bool) -> None:
    sys.stdout.flush()
    if as_diff:
        sys.stdout.buffer.write(b"".join(file.diff() for _, file in sorted(mending.files.items())))
    elif stdin:
        sys.stdout.buffer.write(mending.files.get(stdin.name, stdin).content)
    else:
        mending.write()
    sys.stdout.buffer.flush()
    for step in mending.applied:
        done = "can be mended" if as_diff else "mended"
        print(printable(f"{locate(step.place)}: {done}: {step.suggestion}"), file=sys.stderr)
    for step, why in mending.left_alone():
        print(printable(f"{locate(step.place)}: the mend is not applied, because {why}"), file=sys.stderr)


def _files_met(found: Writeups | Report) -> set[str]:
    return {*(path for path, _ in found.sources), *(problem.place.path for problem in found.problems)}


def _record_baseline(report: Report, file: Destination, coverage: baseline.Coverage) -> Report:
    """Returns the report with all its refutations excused."""
    if report.exit_status == 2:
        print("note: no baseline is written while the input has errors or a step is lost", file=sys.stderr)
        return report
    earlier = baseline.read_baseline(file.path) if file.earlier() else {}
    file.write(baseline.render_baseline(baseline.updated_baseline(report, earlier, file.path, coverage)))
    return replace(report, baselined=frozenset(step for step in report.steps if step.verdict == "refuted"))


def _explain(flags: Namespace) -> int:
    spot = Spot.parse(flags.place)
    settings = find_settings()
    with _execution(flags, settings.timeout) as execution:
        report = explain(spot, *_reading(flags, settings), execution)
    show_problems(report)
    print("\n".join(explain_step(report, step, painter_for(sys.stdout)) for step in report.steps), end="")
    return 0 if report.steps and not any(step.lost for step in report.steps) else 2


def _verify(flags: Namespace) -> int:
    scripts = find_scripts(flags.what) if flags.what else shipped()
    spare([_report_file(flags)], (script.path for script in scripts))
    with _execution(flags) as execution:
        report = verify(scripts, execution, mutate=flags.mutate)
    spare([_report_file(flags)], _files_met(report))
    return _finish(report, flags)


def _latex(flags: Namespace) -> int:
    from prml_sym.run.typesetting import typeset

    scripts = find_scripts(flags.what) if flags.what else shipped()
    with _execution(flags) as execution:
        text, report = typeset(scripts, flags.style or "plain", execution)
    show_problems(report)
    print(text, end="")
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
