"""A script's lines, judged."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from prml_sym.claims import Claim, Judge, Premise, Verdict
from prml_sym.kernel.judge import difference, simplified
from prml_sym.latex.printing import to_latex
from prml_sym.results import Place, Step
from prml_sym.script.exercise import Exercise
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t


def check(
    exercise: Exercise, judge: Judge, watch: Callable[[int], None] = lambda _: None
) -> tuple[Step, ...]:
    """One step for each line, in order. `watch` is told the number of the line that is worked on."""
    steps: list[Step] = []
    places: dict[Premise, Place] = {}
    mistakes: list[Line] = []
    for line in exercise.lines:
        watch(len(steps))
        verdict = _verdict(line, judge)
        if verdict.outcome == "refuted":
            verdict = _inherited(line, mistakes) or verdict
            mistakes.append(line)
        steps.append(_step(exercise, line, verdict, places))
        places[_unquantified(line.statement)] = line.place
    return tuple(steps)


def _verdict(line: Line, judge: Judge) -> Verdict:
    if line.unreadable:
        return Verdict("unknown", "unreadable", line.unreadable)
    if line.defect:
        return Verdict("refuted", "form", line.defect)
    if line.claim is None:
        return Verdict("given", line.role, line.why)
    if line.theorem:
        verdict = judge(line.claim, "probe")
        return verdict if verdict.outcome == "refuted" else Verdict("given", "cited", line.why)
    verdict = judge(line.claim)
    accepted = verdict.outcome in ("proved", "tested")
    return replace(verdict, reason="sufficient") if accepted and line.role == "sufficient" else verdict


def _inherited(line: Line, mistakes: list[Line]) -> Verdict | None:
    """A move that starts from a refuted result is not blamed for it."""
    if not isinstance(line.statement, t.Relation | t.Definite | t.Member):
        return None
    parts = set(line.statement.children[0].walk())
    for mistake in mistakes:
        wrong = mistake.statement
        distinctive = isinstance(wrong, t.Relation) and not isinstance(wrong.right, t.Number | t.Symbol)
        if wrong == line.statement or (distinctive and wrong.children[1] in parts):
            return Verdict(
                "unknown", "inherited", f"it starts from the refuted result on line {mistake.place.line}"
            )
    return None


def _unquantified(premise: Premise) -> Premise:
    return _unquantified(premise.body) if isinstance(premise, t.ForAll) else premise


def _step(exercise: Exercise, line: Line, verdict: Verdict, places: dict[Premise, Place]) -> Step:
    sources = (places.get(_unquantified(premise)) for premise in verdict.used)
    found = verdict.counterexample
    step = Step(
        line.place,
        "" if line.unreadable else to_latex(line.statement),
        verdict.outcome,
        verdict.reason,
        verdict.message,
        exercise=exercise.id,
        tag=line.tag,
        conditions=tuple(map(to_latex, verdict.conditions)),
        depends_on=tuple(dict.fromkeys(place for place in sources if place)),
        samples=verdict.samples,
        counterexample=found.values if found else None,
        sides=(found.left, found.right) if found else None,
    )
    return _with_comparison(step, line.claim) if verdict.reason == "counterexample" and line.claim else step


def _with_comparison(step: Step, claim: Claim) -> Step:
    gap = difference(claim)
    if gap is None or not isinstance(claim.fact, t.Relation | t.UpTo):
        return step
    derived, printed = to_latex(simplified(claim.fact.left, claim.context)), to_latex(claim.fact.right)
    message = f"derived {derived}, but printed {printed}"
    return replace(step, message=message, difference=to_latex(gap))
