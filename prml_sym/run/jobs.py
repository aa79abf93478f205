"""The units of work that go to a worker and into the cache: one scope of a write-up, or one script."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from prml_sym.documents.model import Directive, Formula, Scope
from prml_sym.latex.tex.tokens import Token
from prml_sym.results import Mutant, Place, Problem, Step
from prml_sym.run.files import relative_name
from prml_sym.script.catalogue import ScriptFile

if TYPE_CHECKING:
    from prml_sym.claims import AnswerKey
    from prml_sym.run.guard import Guard, Setback


@dataclass(frozen=True)
class Findings:
    steps: tuple[Step, ...] = ()
    problems: tuple[Problem, ...] = ()
    mutants: tuple[Mutant, ...] = ()
    title: str = ""


class Job(Protocol):
    @property
    def script(self) -> ScriptFile | None:
        """The script that the job runs, if any."""

    @property
    def size(self) -> int:
        """A rough measure of the work, so that long jobs start first."""

    def identity(self) -> tuple[str, tuple[Place, ...]]:
        """Text that changes whenever the job does, and the lines to which its findings are anchored."""

    def preload(self) -> None:
        """Import what `run` needs, once for all workers and outside any time limit."""

    def run(self, guard: Guard) -> Findings: ...

    def abandon(self, setback: Setback) -> Findings:
        """What to report when running the job again would not help."""


@functools.cache
def _answer_key(script: ScriptFile) -> tuple[AnswerKey | None, tuple[Problem, ...]]:
    from prml_sym.script.loading import load

    loaded = load(script)
    return loaded.exercise.answer_key() if loaded.exercise else None, loaded.problems


@dataclass(frozen=True)
class ScopeJob:
    scope: Scope
    script: ScriptFile | None
    chosen: bool = False
    """The script is the user's own, or a flag or a directive names it; else only a heading suggests it."""

    @property
    def size(self) -> int:
        return sum(len(item.tokens) for item in self.scope.items)

    def identity(self) -> tuple[str, tuple[Place, ...]]:
        from prml_sym.documents.fingerprint import fingerprint

        digest, anchors = fingerprint(self.scope)
        # Help spells a directive as its kind of file does.
        kinds = [item.place.path.rpartition(".")[2] for item in self.scope.items]
        return f"scope {digest} {self.script} {self.chosen} {kinds}", anchors

    def preload(self) -> None:
        from prml_sym import referee  # noqa: F401
        from prml_sym.kernel import judge  # noqa: F401

        if self.script:
            from prml_sym.script import loading  # noqa: F401

    def run(self, guard: Guard) -> Findings:
        from prml_sym.referee import review

        key, problems = _answer_key(self.script) if self.script else (None, ())
        lost = {setback.item: setback for setback in guard.setbacks if setback.call < 0}
        items = [_without_work(item, lost.get(number)) for number, item in enumerate(self.scope.items)]
        numbers = {item.place: number for number, item in enumerate(items)}

        def watch(item: Formula | Directive) -> None:
            guard.watch(numbers.get(item.place, -1))

        reviewed = review(replace(self.scope, items=tuple(items)), key, guard, watch)
        reasons = {setback.message: setback.reason for setback in lost.values()}
        steps = [
            replace(step, reason=reasons[step.message]) if step.message in reasons else step
            for step in reviewed.steps
        ]
        return Findings(tuple(steps), (*problems, *reviewed.problems))

    def abandon(self, setback: Setback) -> Findings:
        steps = tuple(
            Step(
                Place(item.place.path, token.line, token.column, item.place.cell),
                "".join(token.text for token in item.tokens),
                "unknown",
                setback.reason,
                f"its section was given up, because {setback.message}",
                item.inline,
                self.scope.exercise,
            )
            for item in self.scope.items
            if isinstance(item, Formula)
            for token in _outermost_signs(item)
        )
        return Findings(steps)


_SIGNS = {"=", "<", ">", r"\le", r"\leq", r"\ge", r"\geq", r"\ne", r"\neq", r"\equiv", r"\approx", r"\propto"}


def _outermost_signs(formula: Formula) -> Iterator[Token]:
    """Found without the reader, which may be what failed."""
    depth = 0
    for token in formula.tokens:
        depth += (token.text == "{") - (token.text == "}")
        if depth <= 0 and token.text in _SIGNS:
            yield token


def _without_work(item: Formula | Directive, setback: Setback | None) -> Formula | Directive:
    """A formula with a fault is reported, but not read."""
    return replace(item, fault=setback.message) if setback and isinstance(item, Formula) else item


@dataclass(frozen=True)
class ScriptJob:
    script: ScriptFile
    mutate: bool = False

    @property
    def size(self) -> int:
        return self.script.path.stat().st_size

    def identity(self) -> tuple[str, tuple[Place, ...]]:
        return f"script {self.script} {self.mutate}", ()

    def preload(self) -> None:
        from prml_sym.kernel import judge  # noqa: F401
        from prml_sym.script import checking, loading, mutation  # noqa: F401

    def run(self, guard: Guard) -> Findings:
        from prml_sym.script.checking import check
        from prml_sym.script.loading import load
        from prml_sym.script.mutation import mutate

        loaded = load(self.script)
        if loaded.exercise is None:
            return Findings(problems=loaded.problems)
        steps = check(loaded.exercise, guard)
        mutants = mutate(loaded.exercise, guard.seed, guard) if self.mutate else ()
        return Findings(steps, loaded.problems, mutants, loaded.exercise.title)

    def abandon(self, setback: Setback) -> Findings:
        place = Place(relative_name(self.script.path), 0)
        return Findings(problems=(Problem(place, f"the script was given up, because {setback.message}"),))
