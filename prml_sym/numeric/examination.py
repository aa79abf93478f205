"""Claim -> Evidence: sample the context, compare the sides, and hunt for a counterexample.

Assumptions that share no symbol with the claim, even through others, need only one witness each.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from prml_sym.claims import Claim, Counterexample, Evidence
from prml_sym.numeric import display, schedule
from prml_sym.numeric.hunting import hunt
from prml_sym.numeric.moods import Mood
from prml_sym.numeric.plan import Plan
from prml_sym.numeric.question import PRECISIONS, Observation, Question, Trial
from prml_sym.numeric.reuse import core_plan
from prml_sym.numeric.shrinking import shrinkings
from prml_sym.numeric.vocabulary import Vocabulary, vocabulary_of
from prml_sym.numeric.work import (
    USUAL_BITS,
    BeyondQuadrature,
    Exhausted,
    NoValue,
    Uncomputable,
    Undefined,
    meter,
    precision,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.substitution import rename_bound

# Work is counted in the meter's units, of a few microseconds each.
FIRST_POINT_WORK, POINT_WORK = 25_000, 400_000
"""A point's allowance starts at the first and doubles, up to the second, each time that it runs out."""
CHEAP = 8_000
HUNT_WORK, HUNT_POINT_WORK, SHRINK_WORK = 60_000, 20_000, 40_000


class _Effort(NamedTuple):
    """No new point is begun once a stage has spent its work."""

    attempts: int
    first_sample_work: int
    more_samples_work: int


_QUICK, _THOROUGH = _Effort(36, 250_000, 10_000), _Effort(150, 900_000, 80_000)
_RESTRAINTS: tuple[tuple[tuple[int, ...], int], ...] = (
    ((), 1000),
    ((2, 3), 2),
    ((2, 3), 1),
    ((1, 2), 1),
    ((1,), 1),
)
"""Sizes to use in place of a mood's larger ones, and a limit on the dimensions in the assumptions."""

_TRUE = t.Relation("=", t.ZERO, t.ZERO)
_NO_POINT = "no point was found that satisfies the assumptions"


def examine(claim: Claim, seed: int = 0, points: int = 24, thorough: bool = True) -> Evidence:
    """Compare the sides at about `points` points. If `thorough`, also hunt, and shrink what is found."""
    try:
        with meter.allowance(10 * POINT_WORK), precision(USUAL_BITS):
            return _examine(claim, seed, points, thorough)
    except NoValue as reason:
        return Evidence(0, False, detail=str(reason))
    except RecursionError:
        return Evidence(0, False, detail="the claim is nested too deeply to compute")


def _examine(claim: Claim, seed: int, points: int, thorough: bool) -> Evidence:
    vocabulary = vocabulary_of(claim.context)
    fact, assumptions = claim.fact, list(claim.context.assumptions)
    while isinstance(fact, t.ForAll):
        premises = (*assumptions, *claim.context.definitions)
        general = rename_bound(
            fact, {key for p in premises for key in p.free} | vocabulary.definitions.keys()
        )
        assumptions.append(t.Member(general.variable, general.domain))
        fact = general.body
    related, *others = _components(vocabulary, fact, assumptions)
    for component in others:
        witness = _witness(core_plan(vocabulary, component), thorough)
        if not witness.witnessed:
            return witness
    return _Search(Question(vocabulary, related, fact), seed, thorough).evidence(points)


def _components(vocabulary: Vocabulary, fact: t.Fact, assumptions: list[t.Fact]) -> list[tuple[t.Fact, ...]]:
    """Groups of assumptions that share no symbol. The first is that of `fact`."""
    remaining = {
        each: frozenset(vocabulary.needs(each)).difference(vocabulary.definitions) for each in assumptions
    }
    components: list[tuple[t.Fact, ...]] = []
    while True:
        keys: set[Key] = set(vocabulary.needs(fact))
        group = {fact} if components else set()
        while joining := [other for other, needs in remaining.items() if other in group or needs & keys]:
            group.update(joining)
            keys.update(*(remaining.pop(other) for other in joining))
        components.append(tuple(assumption for assumption in assumptions if assumption in group))
        if not remaining:
            return components
        fact = next(iter(remaining))


@lru_cache(maxsize=1024)
def _witness(plan: Plan, thorough: bool) -> Evidence:
    with meter.allowance(10 * POINT_WORK):
        return _Search(
            Question(plan.vocabulary, plan.assumptions, _TRUE), 0, thorough, hunting=False
        ).evidence(1)


class _Search:
    def __init__(self, question: Question, seed: int, thorough: bool, hunting: bool = True) -> None:
        self.question, self.seed, self.hunting = question, seed, hunting and thorough
        self.effort = _THOROUGH if thorough else _QUICK
        self.held: list[Observation] = []
        self.failures: list[Observation] = []
        self.others: list[Observation] = []
        self.tried = 0
        self.restraint = 0
        """The place in `_RESTRAINTS`."""

    def evidence(self, points: int) -> Evidence:
        self._sample(points)
        if self.hunting and self.held and not self.failures:
            self._hunt()
        if self.failures:
            return Evidence(len(self.held) + 1, True, self._counterexample(self.failures[0]))
        return self._without_counterexample()

    def _sample(self, points: int) -> None:
        effort, allowance = self.effort, FIRST_POINT_WORK
        end = meter.spent + effort.first_sample_work
        for mood in islice(schedule.ordinary(), max(effort.attempts, 2 * points)):
            if self.tried > len(schedule.ORDINARY) and self.tried % 3 == 0 and not self.held:
                mood = Mood(mood.sizes, "listed", schedule.SMALL)
            begun, restrained = meter.spent, self.restraint
            seen = self._in_mood(
                mood, min(effort.more_samples_work, 2 * allowance) if self.held else allowance
            )
            if seen.result == "holds" and not self.held:
                end = (meter.spent if restrained else begun) + effort.more_samples_work
            if isinstance(seen.reason, Exhausted):
                allowance = min(2 * allowance, POINT_WORK)
            self._record(seen)
            if self.failures or len(self.held) >= points or meter.spent > end or self._is_hopeless():
                return

    def _is_hopeless(self) -> bool:
        beyond = sum(isinstance(seen.reason, Uncomputable) for seen in self.others)
        return not self.held and beyond > self.effort.attempts // 6

    def _in_mood(self, mood: Mood, allowance: int) -> Observation:
        """Sizes are held down while points are costly, and let up again when they are cheap."""
        before, self.tried = meter.spent, self.tried + 1
        sizes, dimension = _RESTRAINTS[self.restraint]
        if sizes and max(mood.sizes) >= max(sizes):
            mood = mood._replace(sizes=sizes)
        mood = mood._replace(largest_dimension=dimension)
        seen = self.question.observe(Trial(mood, self.seed * 10_007 + self.tried), allowance)
        is_costly = meter.spent - before > CHEAP
        if seen.result == "no point" and is_costly:
            # Equations often need more data than unknowns, so not every size may fall to 1.
            self.restraint = 3 if self.restraint == 2 else 2
        elif isinstance(seen.reason, Exhausted) or (is_costly and seen.result != "holds"):
            self.restraint = min(self.restraint + (1 if self.held else 2), len(_RESTRAINTS) - 1)
        elif not is_costly:
            self.restraint = max(self.restraint - 1, 0)
        return seen

    def _record(self, seen: Observation) -> None:
        {"holds": self.held, "fails": self.failures}.get(seen.result, self.others).append(seen)

    def _hunt(self) -> None:
        question = self.question
        if not self.held[0].point.estimated:
            self._record(question.observe(self.held[0].trial, HUNT_POINT_WORK, least_bits=PRECISIONS[-1]))
        edges = (self._in_mood(mood, HUNT_POINT_WORK) for mood in schedule.edges(question.constants))
        for stage in (edges, hunt(question, self.held, _observe, self.seed)):
            for seen in () if self.failures else _within(HUNT_WORK, stage):
                # At an extreme point, a doubtful failure says more about our estimates than about the claim.
                if seen.result == "fails" or (stage is edges and seen.result == "holds"):
                    self._record(seen)
                if self.failures:
                    return

    def _counterexample(self, failure: Observation) -> Counterexample:
        if self.hunting:
            *_, failure = failure, *_within(SHRINK_WORK, shrinkings(self.question, failure, _observe))
        with meter.allowance(10 * POINT_WORK), precision(failure.bits):
            return display.counterexample(self.question, failure.point)

    def _without_counterexample(self) -> Evidence:
        if any(seen.result == "doubtful" for seen in self.others):
            estimated = any(seen.point.estimated for seen in self.others)
            detail = "the sides differed at a sampled point, but that point is not certain enough to refute"
            return Evidence(0, True, beyond_quadrature=estimated, detail=detail)
        if self.held:
            return Evidence(len(self.held), True)
        reached = [seen.reason for seen in self.others if seen.result == "no value"]
        uncomputed = [reason for reason in reached if not isinstance(reason, Undefined)]
        reasons = [seen.reason for seen in self.others]
        beyond = any(
            isinstance(reason, BeyondQuadrature)
            or (self.question.is_analytic and not isinstance(reason, Undefined))
            for reason in reached
        )
        if uncomputed:
            return Evidence(0, True, beyond_quadrature=beyond, detail=f"could not compute: {uncomputed[0]}")
        if reached:
            return Evidence(0, False, detail=f"the sides were undefined at every point tried: {reached[0]}")
        obstacle = next((f": {reason}" for reason in reasons if isinstance(reason, Uncomputable)), "")
        return Evidence(0, False, detail=_NO_POINT + obstacle)


def _observe(question: Question, trial: Trial) -> Observation:
    return question.observe(trial, HUNT_POINT_WORK)


def _within(work: int, observations: Iterable[Observation]) -> Iterator[Observation]:
    start = meter.spent
    for seen in observations:
        yield seen
        if meter.spent - start > work:
            return
