"""A script's lines, judged."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace

from prml_sym.claims import Claim, Judge, Premise, Verdict
from prml_sym.kernel.hypotheses import Hypothesis, Notation, Stated
from prml_sym.kernel.judge import difference, simplified
from prml_sym.kernel.rules import Choice, Goal
from prml_sym.kernel.theorems import derive
from prml_sym.latex.printing import to_latex
from prml_sym.results import Place, Step
from prml_sym.script.exercise import Exercise
from prml_sym.script.lines import Derivation, Line
from prml_sym.terms import nodes as t


def check(
    exercise: Exercise | Derivation, judge: Judge, watch: Callable[[int], None] = lambda _: None
) -> tuple[Step, ...]:
    """One step for each line, in order. `watch` is told the number of the line that is worked on."""
    steps: list[Step] = []
    places: dict[Premise, Place] = {}
    declared = {_unquantified(fact): place for fact, place in exercise.properties.items()}
    mistakes: list[Line] = []
    for line in exercise.lines:
        watch(len(steps))
        verdict, sources = _verdict(line, declared | places, judge)
        if verdict.outcome == "refuted":
            verdict = _inherited(line, mistakes) or verdict
            mistakes.append(line)
        steps.append(_step(exercise, line, verdict, sources))
        places[_unquantified(line.statement)] = line.place
    return tuple(steps)


def _verdict(line: Line, places: dict[Premise, Place], judge: Judge) -> tuple[Verdict, tuple[Place, ...]]:
    """With the places of what it rests on."""
    if line.unreadable:
        return Verdict("unknown", "unreadable", line.unreadable), ()
    if line.defect:
        return Verdict("refuted", "form", line.defect), ()
    if line.claim is None:
        return Verdict("given", line.role, line.words), ()
    verdict, theorem = derive(_goal(line, places), judge, "trial" if line.theorem else "full")
    if line.theorem and verdict.counterexample is None:
        return Verdict("given", "cited", line.words), ()
    if theorem is None:
        return verdict, _places(verdict.used, places)
    reason = "sufficient" if line.role == "sufficient" else None
    premises = (hypothesis.fact for hypothesis in theorem.rests_on if hypothesis.fact != line.goal)
    return replace(verdict, outcome=theorem.outcome, reason=reason), _places(premises, places)


def _goal(line: Line, places: dict[Premise, Place]) -> Goal:
    def stated(premise: Premise) -> Hypothesis:
        place = places.get(_unquantified(premise))
        return Hypothesis(premise, Stated(place) if place else Notation())

    assert isinstance(line.statement, t.Fact)
    context = line.context
    hypotheses = (*map(stated, context.definitions), *map(stated, context.assumptions))
    choice = None if line.goal is None else Choice(Hypothesis(line.goal, Stated(line.place)))
    return Goal(line.statement, hypotheses, choice=choice, lemmas=context.lemmas)


def _places(premises: Iterable[Premise | None], places: dict[Premise, Place]) -> tuple[Place, ...]:
    found = (places.get(_unquantified(premise)) for premise in premises if premise is not None)
    return tuple(dict.fromkeys(place for place in found if place))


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


def _step(exercise: Exercise | Derivation, line: Line, verdict: Verdict, sources: tuple[Place, ...]) -> Step:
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
        depends_on=sources,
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
