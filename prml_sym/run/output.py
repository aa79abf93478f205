"""Where a report goes: standard output or a file, with colour and a progress bar only on a terminal."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TextIO

from prml_sym.report import terminal
from prml_sym.report.model import Report
from prml_sym.report.wording import last_line, of_problem
from prml_sym.run.destinations import Destination, writing

_SECONDS_BEFORE_PROGRESS = 1.0


def _is_terminal(stream: TextIO) -> bool:
    return stream.isatty() and os.environ.get("TERM") != "dumb"


def painter_for(stream: TextIO) -> terminal.Painter:
    wanted = _is_terminal(stream) or bool(os.environ.get("FORCE_COLOR"))
    return terminal.Painter(wanted and not os.environ.get("NO_COLOR"))


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """Gives a function to tell how much is done. A bar appears once the run has proved long."""
    started = time.monotonic()
    with ExitStack() as stack:
        draw: Callable[[int, int], None] | None = None

        def update(done: int, total: int) -> None:
            nonlocal draw
            long = done < total and time.monotonic() - started > _SECONDS_BEFORE_PROGRESS
            if draw is None and long and _is_terminal(sys.stderr):
                draw = _start_bar(stack)
            if draw:
                draw(done, total)

        yield update


def _start_bar(stack: ExitStack) -> Callable[[int, int], None]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress

    # No thread of its own: workers are forked, and would inherit its locks.
    bar = Progress(
        "Checking",
        BarColumn(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = stack.enter_context(bar).add_task("")
    return lambda done, total: bar.update(task, completed=done, total=total, refresh=True)


def _render(report: Report, form: str, *, verbose: bool, to_file: bool) -> str:
    paint = terminal.PLAIN if to_file else painter_for(sys.stdout)
    match form:
        case "full":
            return terminal.render_full(report, paint, verbose=verbose, problems=to_file)
        case "concise":
            return terminal.render_concise(report, paint, verbose=verbose, problems=to_file)
        case "json":
            from prml_sym.report.json_format import render_json as render
        case "github":
            from prml_sym.report.github import render_github as render
        case "sarif":
            from prml_sym.report.sarif import render_sarif as render
        case "junit":
            from prml_sym.report.junit import render_junit as render
        case _:
            from prml_sym.report.html import render_html as render
    return render(report)


def show_problems(report: Report, form: str = "full") -> None:
    paint = painter_for(sys.stderr)
    for problem in map(of_problem, report.problems):
        full = form == "full"
        text = (
            terminal.full_message(report, problem, paint)
            if full
            else terminal.concise_message(problem, paint)
        )
        print(text, end="\n" if full else "", file=sys.stderr)


def publish(report: Report, form: str, file: Destination | None, *, verbose: bool) -> None:
    """Bad input is always told on standard error, and so is the count when the report goes to a file."""
    show_problems(report, form)
    if file is None:
        sys.stdout.write(_render(report, form, verbose=verbose, to_file=False))
    else:
        file.write(_render(report, form, verbose=verbose, to_file=True))
        print(last_line(report), file=sys.stderr)
    if form == "github" and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
        from prml_sym.report.github import render_job_summary

        with writing(summary), open(summary, "a", encoding="utf-8") as stream:
            stream.write(render_job_summary(report))
