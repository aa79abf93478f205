"""Typesets scripts in the workers, which judge each line and the working that is shown with it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from prml_sym.report.model import Report
from prml_sym.results import Place, Problem, Step
from prml_sym.run.execution import Execution, execute
from prml_sym.run.jobs import Findings, ScriptJob, charged
from prml_sym.run.setbacks import NOWHERE, Target
from prml_sym.script.catalogue import ScriptFile, shipped

if TYPE_CHECKING:
    from prml_sym.run.guard import Guard
    from prml_sym.script.export.typesetting import Style


@dataclass(frozen=True)
class TypesetJob(ScriptJob):
    style: Style = "plain"

    def identity(self) -> tuple[str, tuple[Place, ...]]:
        return f"typeset {self.script} {self.style}", ()

    def preload(self, *, is_shared: bool) -> None:
        super().preload(is_shared=is_shared)
        from prml_sym.script.export import typesetting  # noqa: F401

    def run(self, guard: Guard) -> Findings:
        from prml_sym.script.checking import check
        from prml_sym.script.export.solution import Judged
        from prml_sym.script.export.typesetting import text_of
        from prml_sym.script.export.working import working
        from prml_sym.script.loading import load

        loaded = load(self.script)
        if (exercise := loaded.exercise) is None:
            return Findings(problems=loaded.problems)
        steps = check(exercise, guard, lambda number: guard.watch(Target(number)))
        # Working that meets a limit is left out, and costs nothing else.
        own = [each for each in (*guard.losses, *guard.setbacks) if each.target.item < len(steps)]
        found = charged(Findings(steps, loaded.problems, title=exercise.title), own, self._place)
        judgements = {number: Judged(step.verdict) for number, step in enumerate(found.steps)}
        given_up = {loss.target for loss in guard.losses}
        for number, (line, step) in enumerate(zip(exercise.lines, found.steps, strict=True)):
            target = Target(len(steps) + number)
            if (
                self.style != "markdown"
                and (step.verified or step.verdict == "given")
                and target not in given_up
            ):
                guard.watch(target)
                previous = exercise.lines[number - 1] if number else None
                judgements[number] = Judged(step.verdict, working(line, previous, guard))
        guard.watch(NOWHERE)
        return replace(found, text=text_of(exercise, self.style, judgements))


def typeset(scripts: Sequence[ScriptFile], style: Style, execution: Execution) -> tuple[str, Report]:
    """The text, and a report with a warning for each printed step that is not known to hold."""
    from prml_sym.script.export.document import Part
    from prml_sym.script.export.typesetting import assembled

    found = execute([TypesetJob(script, style=style) for script in scripts], execution)
    pairs = zip(scripts, found, strict=True)
    parts = [Part(script.exercise, each.title, each.text) for script, each in pairs if each.text]
    problems = [problem for each in found for problem in each.problems]
    problems += [
        _warning(step) for each in found for step in each.steps if step.verdict in ("refuted", "unknown")
    ]
    text = assembled(parts, style, of_the_book=set(scripts) <= set(shipped())) if parts else ""
    return text, Report((), tuple(problems))


def _warning(step: Step) -> Problem:
    trouble = "does not hold" if step.verdict == "refuted" else "could not be checked"
    return Problem(
        step.place, f"this step is printed, but it {trouble} ({step.verdict}): {step.message}", "warning"
    )
