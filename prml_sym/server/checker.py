"""The process that checks buffers for the server: one request at a time, which any message cuts short."""

from __future__ import annotations

import gc
import os
import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Literal

from prml_sym.documents.directing import Setting, settings_in
from prml_sym.documents.files import real, shown
from prml_sym.documents.model import Scope
from prml_sym.documents.project import Writeups, is_excluded, read_text, read_writeups
from prml_sym.documents.scans import Scans
from prml_sym.report.model import Report
from prml_sym.results import Place, Problem, Step
from prml_sym.run.baseline import Coverage
from prml_sym.run.cache import engine_version, is_shipped
from prml_sym.run.checking import Keys, gather, jobs_for, reading_options
from prml_sym.run.errors import Interrupted, UsageError, internal_error
from prml_sym.run.execution import Execution, execute
from prml_sym.run.jobs import Findings, ScopeJob, answer_key
from prml_sym.run.policy import Policy
from prml_sym.run.settings import Settings, find_settings
from prml_sym.run.stores import Memory
from prml_sym.server.news import News, slips_in

_WARM_UP = r"""Let $\mathbf{A}$ be symmetric, where $\lambda > 0$. Define $$f(x) = \sum_{n=1}^N (x - a_n)^2.$$
Then, by (1), $$\frac{df}{dx} = \sum_{n=1}^N (x - a_n)$$ and $$\mathbb{E}[2 y] = 2 \mathbb{E}[y].$$"""


@dataclass(frozen=True)
class Choices:
    """What the server's flags say. The rest comes from each project's settings."""

    keys: Keys
    preambles: tuple[Path, ...]
    encoding: str | None
    profile: str | None
    jobs: int | None
    timeout: float | None
    seed: int

    @staticmethod
    def of(flags: Namespace) -> Choices:
        """Bad flags are told at once. Paths are made absolute, since each request has its own folder."""
        is_script = flags.exercise and flags.exercise.endswith(".py")
        exercise = os.path.abspath(flags.exercise) if is_script else flags.exercise
        keys = Keys(exercise, [Path(folder).absolute() for folder in flags.scripts])
        preambles = tuple(Path(preamble).absolute() for preamble in flags.preamble)
        reading_options(Settings(Path()), flags.encoding, preambles, flags.profile)
        jobs_for((), keys)
        return Choices(keys, preambles, flags.encoding, flags.profile, flags.jobs, flags.timeout, flags.seed)


@dataclass(frozen=True)
class Request:
    path: Path
    folder: Path
    """Where `check` would be run."""
    unsaved: Mapping[Path, str]
    line: int
    """Of the last edit. Sections near it are checked first."""


@dataclass(frozen=True)
class Result:
    """What is known of one file. Its places are relative to the request's folder."""

    report: Report
    settings: tuple[Setting, ...] = ()
    read: frozenset[Path] = frozenset()
    """The files that it depends on."""
    is_whole: bool = True


@dataclass
class _Past:
    """What one request leaves to the next, besides the cache."""

    scans: Scans = field(default_factory=Scans)
    slips: Mapping[Path, frozenset[str]] = field(default_factory=dict)
    """Of the file that was last checked."""


Answer = Result | Literal["ready", "dropped"]


def failure(request: Request, message: str) -> Result:
    return Result(Report((), (Problem(Place(request.path.name, 0), message),)))


def serve(pipe: Connection, choices: Choices) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Workers are ended on the way out.
    os.dup2(2, 1)  # Standard output is the editor's.
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=pipe.close)  # Else a worker would hide this process's death.
    _warm_up()
    execution = Execution(choices.jobs, seed=choices.seed, cache=Memory(), interrupt=pipe)
    past = _Past()
    with suppress(EOFError, OSError):
        pipe.send("ready")
        while True:
            if isinstance(request := pipe.recv(), Request):
                pipe.send(_answer(request, choices, execution, past, pipe.send))
                gc.collect(1)  # Reading a project leaves cycles that are few, but large.


def _warm_up() -> None:
    """Workers inherit what the first check would otherwise load, compile and build in each of them."""
    from prml_sym.check import review
    from prml_sym.check.prose.words import words_for
    from prml_sym.kernel.judge import judge
    from prml_sym.script import loading  # noqa: F401

    gc.disable()
    engine_version()
    for scope in read_text(_WARM_UP, "warm.md").scopes:
        review(scope, None, judge)
    words_for(_WARM_UP).compile_all()
    gc.freeze()
    gc.set_threshold(50_000)
    gc.enable()


def _answer(
    request: Request, choices: Choices, execution: Execution, past: _Past, tell: Callable[[Result], None]
) -> Answer:
    try:
        os.chdir(request.folder)
        settings = find_settings(request.path.parent)
        execution = replace(execution, timeout=choices.timeout or settings.timeout)
        return _check(request, choices, settings, execution, past, tell)
    except Interrupted:
        return "dropped"
    except UsageError as error:
        return failure(request, str(error))
    except Exception as error:
        return failure(request, f"this file was not checked, because of {internal_error(error)}")


def _check(
    request: Request,
    choices: Choices,
    settings: Settings,
    execution: Execution,
    past: _Past,
    tell: Callable[[Result], None],
) -> Result:
    options = reading_options(settings, choices.encoding, choices.preambles, choices.profile)
    options, name = replace(options, unsaved=request.unsaved, scans=past.scans), shown(request.path)
    if is_excluded(request.path, options):
        return Result(Report(()))
    policy = Policy(strict=settings.strict, baseline=settings.baseline)
    writeups = read_writeups([request.path], options)
    scopes = [scope for scope in writeups.scopes if any(each.place.path == name for each in scope.formulas)]
    jobs = jobs_for(scopes, choices.keys)
    distances = [_distance(scope, name, request.line) for scope in scopes]
    if jobs and (script := jobs[distances.index(min(distances))].script) and is_shipped(script.path):
        answer_key(script)  # Else each keystroke's worker would run it.
    news = News(name, request.line, past.slips.get(request.path, frozenset()))

    def result(found: Mapping[int, Findings], *, is_whole: bool) -> Result:
        done = [(jobs[number], found[number]) for number in sorted(found)]
        return _result(name, writeups, done, policy, is_whole=is_whole)

    def tell_news(found: Mapping[int, Findings], begun: Mapping[int, Sequence[Step]]) -> None:
        if len(found) < len(jobs) and news.is_due(found, begun):
            parts = {number: Findings(tuple(steps)) for number, steps in begun.items()}
            tell(result({**parts, **found}, is_whole=False))

    found = execute(jobs, execution, rank=distances.__getitem__, tell=tell_news)
    past.slips = {request.path: slips_in(step for findings in found for step in findings.steps)}
    return result(dict(enumerate(found)), is_whole=True)


def _distance(scope: Scope, name: str, line: int) -> int:
    return min(abs(formula.place.line - line) for formula in scope.formulas if formula.place.path == name)


def _result(
    name: str, writeups: Writeups, done: list[tuple[ScopeJob, Findings]], policy: Policy, *, is_whole: bool
) -> Result:
    report = replace(gather(writeups, done), checked=(name,), scopes=())
    own = replace(report, steps=tuple(step for step in report.steps if step.place.path == name))
    held = policy.apply(own, Coverage())
    # Until all is checked, the baseline would miss the steps that are still to come.
    held = held if is_whole else replace(held, steps=own.steps, problems=own.problems)
    cited = {name, *(place.path for step in held.steps for place in step.depends_on)}
    problems = (
        each for each in held.problems if each.place.path == name or each.place.path not in writeups.checked
    )
    sources = {key: text for key, text in writeups.sources.items() if key[0] in cited}
    return Result(
        replace(held, problems=tuple(problems), sources=sources, checked=(name,)),
        tuple(setting for job, _ in done for setting in settings_in(job.scope)),
        frozenset(real(Path(path)) for path in {path for path, _ in writeups.sources}),
        is_whole,
    )
