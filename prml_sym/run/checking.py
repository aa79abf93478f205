"""Checks write-ups: reads them, finds each scope's answer key, and gathers the findings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from prml_sym import profiles
from prml_sym.documents.model import Scope
from prml_sym.documents.project import Options, Writeups
from prml_sym.documents.retyping import as_fix
from prml_sym.documents.source import Source
from prml_sym.report.model import Report
from prml_sym.results import Place, Problem, Step
from prml_sym.run.errors import UsageError
from prml_sym.run.execution import Execution, execute
from prml_sym.run.jobs import Findings, ScopeJob
from prml_sym.run.settings import Settings
from prml_sym.run.verifying import find_one_script, find_scripts
from prml_sym.script.catalogue import ScriptFile, shipped


@dataclass(frozen=True)
class Keys:
    """Which scripts supply context, as the command line or a Python call names them."""

    exercise: str | None = None
    """One id or script for every scope, or "none"."""
    folders: Sequence[Path] = ()
    """The user's own scripts. They take the place of shipped ones with the same id."""


def known_profile(name: str | None, origin: str) -> str | None:
    if name is not None and name not in profiles.NAMES:
        raise UsageError(f"{origin}: there is no profile `{name}`; there are {', '.join(profiles.NAMES)}")
    return name


def reading_options(
    settings: Settings,
    encoding: str | None = None,
    preambles: Sequence[Path] = (),
    profile: str | None = None,
) -> Options:
    origin = "--encoding" if encoding else settings.file
    encoding = encoding or settings.encoding
    try:
        "".encode(encoding)
    except (LookupError, ValueError) as error:
        raise UsageError(f"{origin}: there is no text encoding `{encoding}`") from error
    return Options(
        root=settings.root,
        encoding=encoding,
        preambles=(*settings.preambles, *preambles),
        exclude=settings.exclude,
        assumptions=settings.assumptions,
        settings_path=settings.file,
        profile=known_profile(profile, "--profile") or known_profile(settings.profile, settings.file),
    )


def _job(scope: Scope, script: ScriptFile | None, chosen: bool, book: Sequence[ScriptFile]) -> ScopeJob:
    """To choose one of the book's scripts is to choose its profile."""
    if chosen and scope.profile is None and script in book:
        scope = replace(scope, profile="prml")
    return ScopeJob(scope, script, chosen)


def jobs_for(scopes: Sequence[Scope], keys: Keys) -> list[ScopeJob]:
    own = find_scripts([str(folder.absolute()) for folder in keys.folders])
    book = shipped()
    scripts = {script.exercise: script for script in (*book, *own)}
    if keys.exercise is None:
        named = ((scope, scripts.get(scope.exercise or "")) for scope in scopes)
        return [_job(scope, script, script in own or bool(scope.named_at), book) for scope, script in named]
    script = None if keys.exercise == "none" else scripts.get(keys.exercise) or find_one_script(keys.exercise)
    exercise = script.exercise if script else None
    return [_job(replace(scope, exercise=exercise), script, True, book) for scope in scopes]


def _unknown_exercises(jobs: Sequence[ScopeJob]) -> Iterator[Problem]:
    """A heading may name any exercise, but a directive asks for a script."""
    for job in jobs:
        if job.scope.exercise and job.scope.named_at and not job.script:
            message = f"there is no script for exercise {job.scope.exercise}"
            yield Problem(job.scope.named_at, f"{message}; see `prml-sym list`, or name yours with --scripts")


def _with_fix(step: Step, scope: Scope, sources: Mapping[tuple[str, int | None], Source]) -> Step:
    """This needs the typed text, which neither a worker nor the cache has."""
    if step.mend is None or not step.mend.side:
        return step
    place = step.mend.side[0][1]
    formula, source = scope.formula_at(place), sources.get((place.path, place.cell))
    return replace(step, fix=as_fix(step.mend, formula.tokens, source)) if formula and source else step


def gather(writeups: Writeups, done: Sequence[tuple[ScopeJob, Findings]]) -> Report:
    sources = {name: Source(text, *name) for name, text in writeups.sources.items()}
    steps = tuple(
        _with_fix(step, job.scope, sources)
        for job, findings in done
        for step in findings.steps
        if step.place.path not in job.scope.unreported or step.lost  # The others may rest on it.
    )
    jobs = [job for job, _ in done]
    met = (problem for _, findings in done for problem in findings.problems)
    # A standing directive opens many scopes, and a script may serve many: each fault is told once.
    problems = tuple(dict.fromkeys((*writeups.problems, *_unknown_exercises(jobs), *met)))
    report = Report(steps, problems, writeups.sources, unread=writeups.unread, checked=writeups.checked)
    return replace(report, scopes=tuple(job.scope for job in jobs))


def check(
    writeups: Writeups, keys: Keys, execution: Execution, *, allow_empty: bool = False, rivals: bool = False
) -> Report:
    """With `rivals`, each mend also says whether it is the only small one, which takes longer."""
    jobs = [replace(job, rivals=rivals) for job in jobs_for(writeups.scopes, keys)]
    report = gather(writeups, list(zip(jobs, execute(jobs, execution), strict=True)))
    if allow_empty or report.exit_status == 2 or any(step.reason != "unreadable" for step in report.steps):
        return report
    nothing = Problem(Place("", 0), "no relation was read in any input; --allow-empty accepts that")
    return replace(report, problems=(*report.problems, nothing))
