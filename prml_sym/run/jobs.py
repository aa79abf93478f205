"""The units of work that go to a worker and into the cache: one scope of a write-up, or one script."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Protocol

from prml_sym.documents.model import Directive, Formula, Scope
from prml_sym.results import Mutant, Place, Problem, Step
from prml_sym.run.files import relative_name
from prml_sym.run.losses import lost, outermost_signs, places_lost, unplaced
from prml_sym.run.setbacks import NOWHERE, Cause, Setback, Target
from prml_sym.script.catalogue import ScriptFile

if TYPE_CHECKING:
    from prml_sym.claims import AnswerKey, Claim, Effort, Verdict
    from prml_sym.run.guard import Guard
    from prml_sym.script.lines import Derivation


@dataclass(frozen=True)
class Findings:
    steps: tuple[Step, ...] = ()
    problems: tuple[Problem, ...] = ()
    mutants: tuple[Mutant, ...] = ()
    title: str = ""
    text: str = ""
    """A script's solution, typeset."""


class Job(Protocol):
    @property
    def script(self) -> ScriptFile | None:
        """The script that the job runs, if any."""

    @property
    def size(self) -> int:
        """A rough measure of the work, so that long jobs start first."""

    def identity(self) -> tuple[str, tuple[Place, ...]]:
        """Text that changes whenever the job does, and the lines to which its findings are anchored."""

    def preload(self, *, is_shared: bool) -> None:
        """Import what `run` needs, outside any time limit. If workers will share it, compile it too."""

    def run(self, guard: Guard) -> Findings: ...

    def abandon(self, cause: Cause) -> Findings:
        """What to report when running the job again would not help."""


@functools.cache
def answer_key(script: ScriptFile) -> tuple[AnswerKey | None, tuple[Problem, ...]]:
    from prml_sym.script.loading import load

    loaded = load(script)
    return loaded.exercise.answer_key() if loaded.exercise else None, loaded.problems


@dataclass(frozen=True)
class ScopeJob:
    scope: Scope
    script: ScriptFile | None
    chosen: bool = False
    """The script is the user's own, or a flag or a directive names it; else only a heading suggests it."""
    rivals: bool = False
    """Whether to look for a second mend of each refuted step."""

    @property
    def size(self) -> int:
        return sum(len(item.tokens) for item in self.scope.items)

    def identity(self) -> tuple[str, tuple[Place, ...]]:
        from prml_sym.documents.fingerprint import fingerprint

        digest, anchors = fingerprint(self.scope)
        return f"scope {digest} {self.script} {self.chosen} {self.rivals}", anchors

    def preload(self, *, is_shared: bool) -> None:
        from prml_sym.check.prose.words import words_for
        from prml_sym.kernel import judge  # noqa: F401

        if is_shared:  # One scope needs only half of the patterns.
            words_for("".join(formula.before for formula in self.scope.formulas)).compile_all()
        if self.script:
            from prml_sym.script import loading  # noqa: F401

    def run(self, guard: Guard) -> Findings:
        from prml_sym.check import review

        key, problems = answer_key(self.script) if self.script else (None, ())
        scope = self._readable_scope(guard.losses)
        numbers = {item.place: number for number, item in enumerate(scope.items)}
        signs = [max(1, len(list(outermost_signs(item)))) for item in scope.items]

        def watch(item: Formula | Directive, sign: Place | None = None) -> None:
            """With the place of the sign that is worked on, a setback in the judge costs only that step."""
            if (number := numbers.get(item.place)) is None:
                guard.watch(NOWHERE)
            elif sign:
                guard.watch(Target(number, sign.line, sign.column))
            else:
                guard.watch(Target(number), signs[number])

        reviewed = review(scope, key, guard, watch, chosen=self.chosen, rivals=self.rivals, tell=guard.tell)
        findings = Findings(reviewed.steps, (*problems, *reviewed.problems))
        return functools.reduce(self._charged, (*guard.losses, *guard.setbacks), findings)

    def _readable_scope(self, losses: Sequence[Setback]) -> Scope:
        """A formula with a fault is reported, but not read."""
        faults = {loss.target.item: loss.cause.message for loss in losses if not loss.judging}
        items = (
            replace(item, fault=faults[number]) if number in faults and isinstance(item, Formula) else item
            for number, item in enumerate(self.scope.items)
        )
        return replace(self.scope, items=tuple(items))

    def _charged(self, findings: Findings, setback: Setback) -> Findings:
        item = self.scope.items[max(0, setback.target.item)]
        places = set() if setback.target == NOWHERE else places_lost(item, setback)
        if places.isdisjoint(step.place for step in findings.steps):
            return replace(findings, problems=(*findings.problems, unplaced(item.place, setback.cause)))
        steps = (lost(step, setback.cause) if step.place in places else step for step in findings.steps)
        return replace(findings, steps=tuple(steps))

    def abandon(self, cause: Cause) -> Findings:
        steps = tuple(
            Step(
                place,
                "".join(token.text for token in item.tokens),
                "unknown",
                cause.reason,
                f"its section was given up, because {cause.message}",
                item.inline,
                self.scope.exercise,
            )
            for item in self.scope.items
            if isinstance(item, Formula)
            for place in outermost_signs(item)
        )
        return Findings(steps, () if steps else (unplaced(self.scope.items[0].place, cause),))


def charged(findings: Findings, setbacks: Sequence[Setback], place: Place) -> Findings:
    """A script's findings, with each setback laid to its line, or else to `place`."""
    steps, problems = list(findings.steps), list(findings.problems)
    for setback in setbacks:
        if 0 <= (number := setback.target.item) < len(steps):
            steps[number] = lost(steps[number], setback.cause)
        else:
            problems.append(unplaced(place, setback.cause))
    return replace(findings, steps=tuple(steps), problems=tuple(dict.fromkeys(problems)))


@dataclass(frozen=True)
class DerivationJob:
    """Lines that the caller has built. They are never cached."""

    derivation: Derivation
    script = None
    size = 0

    def identity(self) -> tuple[str, tuple[Place, ...]]:
        raise TypeError("an exercise in memory has no identity")

    def preload(self, *, is_shared: bool) -> None:
        from prml_sym.script import checking  # noqa: F401

    def run(self, guard: Guard) -> Findings:
        from prml_sym.script.checking import check

        steps = check(self.derivation, guard, lambda number: guard.watch(Target(number)))
        return charged(Findings(steps), (*guard.losses, *guard.setbacks), self.derivation.lines[0].place)

    def abandon(self, cause: Cause) -> Findings:
        place = self.derivation.lines[0].place
        return Findings(problems=(Problem(place, f"the exercise was given up, because {cause.message}"),))


@dataclass(frozen=True)
class ScriptJob:
    script: ScriptFile
    mutate: bool = False

    @property
    def size(self) -> int:
        return self.script.path.stat().st_size

    def identity(self) -> tuple[str, tuple[Place, ...]]:
        return f"script {self.script} {self.mutate}", ()

    def preload(self, *, is_shared: bool) -> None:
        from prml_sym.kernel import judge  # noqa: F401
        from prml_sym.script import checking, loading, mutation  # noqa: F401

    def run(self, guard: Guard) -> Findings:
        from prml_sym.script.checking import check
        from prml_sym.script.loading import load
        from prml_sym.script.mutation import mutate

        loaded = load(self.script)
        if loaded.exercise is None:
            return Findings(problems=loaded.problems)
        steps = list(check(loaded.exercise, guard, lambda number: guard.watch(Target(number))))
        later = itertools.count(len(steps))

        def judge_mutant(claim: Claim, effort: Effort = "full") -> Verdict:
            guard.watch(Target(next(later)))
            return guard(claim, effort)

        guard.watch(NOWHERE)
        mutants = mutate(loaded.exercise, guard.seed, judge_mutant) if self.mutate else ()
        found = Findings(tuple(steps), loaded.problems, mutants, loaded.exercise.title)
        return charged(found, (*guard.losses, *guard.setbacks), self._place)

    @property
    def _place(self) -> Place:
        return Place(relative_name(self.script.path), 0)

    def abandon(self, cause: Cause) -> Findings:
        return Findings(problems=(Problem(self._place, f"the script was given up, because {cause.message}"),))
