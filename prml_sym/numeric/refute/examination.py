"""Claim -> Evidence: sample the context, compare the sides, and hunt for a counterexample.

Assumptions that share no symbol with the claim, even through others, need only one witness each.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from prml_sym.claims import Claim, Counterexample, Evidence
from prml_sym.numeric.arithmetic.budget import (
    USUAL_BITS,
    Exhausted,
    Imprecise,
    NoOptimum,
    NoValue,
    Uncomputable,
    Undefined,
    meter,
    precision,
)
from prml_sym.numeric.evaluate.scope import ROOT
from prml_sym.numeric.evaluate.vocabulary import Vocabulary, observed_in, vocabulary_of
from prml_sym.numeric.refute import display, hunting
from prml_sym.numeric.refute.degeneracy import degeneracy
from prml_sym.numeric.refute.domains import DomainQuestion
from prml_sym.numeric.refute.question import HIGHEST_BITS, SECOND_OPINION_BITS, Observation, Question, Trial
from prml_sym.numeric.refute.shrinking import shrinkings
from prml_sym.numeric.sample import schedule
from prml_sym.numeric.sample.distributions import Regime
from prml_sym.numeric.sample.plan import Plan
from prml_sym.numeric.sample.point import PointReader
from prml_sym.numeric.sample.reuse import core_plan
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.queries import is_equation
from prml_sym.terms.substitution import rename_bound

# Work is counted in the meter's units, of a few microseconds each.
OVERALL_BUDGET = 4_000_000
BRANCHING_POINTS = 16
CHEAP = 2_000
HUNT_POINT_BUDGET, SHRINK_BUDGET = 12_000, 15_000
QUADRATURE_STAGES = 4
"""A search that needs quadrature may cost as much as this many stages of the hunt."""


class _Effort(NamedTuple):
    attempts: int
    first_budget: int
    """For finding any sample."""
    point_budget: int
    wide_budget: int
    """For finding a sample at sizes above 1, where far more mistakes show."""
    more_budget: int
    stage_budget: int
    """For each stage of the hunt, if there is one."""


_QUICK = _Effort(24, 60_000, 40_000, 30_000, 5_000, 0)
_CROSS_CHECK = _QUICK._replace(stage_budget=8_000)
_THOROUGH = _Effort(120, 300_000, 200_000, 100_000, 30_000, 30_000)


class _Rung(NamedTuple):
    """How far the sizes of a regime are held down."""

    sizes: tuple[int, ...]
    """In place of larger ones."""
    dimension: int
    """The largest, of the vectors and matrices in the assumptions."""
    growth: int
    """About the cost of a point, against that at size 1."""


_LADDER = (
    _Rung((1,), 1, 1),
    _Rung((2, 3), 1, 3),
    _Rung((2,), 2, 6),
    _Rung((2, 3), 2, 12),
    _Rung((), 1000, 25),
)
_TOP = len(_LADDER) - 1

_TRUE = t.Relation("=", t.ZERO, t.ZERO)
_NO_POINT = "no point was found that satisfies the assumptions"


def examine(claim: Claim, seed: int = 0, points: int = 24, thorough: bool = True) -> Evidence:
    """Compare the sides at about `points` points. If `thorough`, also hunt, and shrink what is found."""
    return _guarded(Question, claim, seed, points, _THOROUGH if thorough else _QUICK)


def cross_check(claim: Claim, seed: int = 0, points: int = 2) -> Evidence:
    """For a claim that has a proof: every stage of the hunt, on about a quarter of the work."""
    return _guarded(Question, claim, seed, points, _CROSS_CHECK)


def examine_domain(claim: Claim, seed: int = 0, points: int = 24) -> Evidence:
    """Its counterexample is a point of the context at which just one side has no value."""
    return _guarded(DomainQuestion, claim, seed, points, _THOROUGH)


def _guarded(asking: type[Question], claim: Claim, seed: int, points: int, effort: _Effort) -> Evidence:
    try:
        with meter.allowance(OVERALL_BUDGET), precision(USUAL_BITS):
            return _examine(asking, claim, seed, points, effort)
    except NoValue as reason:
        return Evidence(0, False, detail=str(reason))
    except RecursionError:
        return Evidence(0, False, detail="the claim is nested too deeply to compute")


def _examine(asking: type[Question], claim: Claim, seed: int, points: int, effort: _Effort) -> Evidence:
    context = claim.context
    vocabulary = vocabulary_of(context, observed_in(claim.fact, *context.definitions, *context.assumptions))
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
        spent = meter.spent
        witness = _witness(core_plan(vocabulary, component), effort._replace(stage_budget=0))
        meter.spent = spent  # Whether or not it was remembered.
        if not witness.witnessed:
            return witness
    evidence = _Search(asking(vocabulary, related, fact), seed, effort).evidence(points)
    return replace(evidence, related=tuple(each for each in claim.context.assumptions if each in related))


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
def _witness(plan: Plan, effort: _Effort) -> Evidence:
    with meter.allowance(OVERALL_BUDGET):
        return _Search(Question(plan.vocabulary, plan.assumptions, _TRUE), 0, effort).evidence(1)


class _Search:
    def __init__(self, question: Question, seed: int, effort: _Effort) -> None:
        self.question, self.seed, self.effort = question, seed, effort
        self.hunts = effort.stage_budget > 0
        self.held: list[Observation] = []
        self.failures: list[Observation] = []
        self.others: list[Observation] = []
        self.tried = 0
        self.rung = 0
        """The place in `_LADDER`."""
        self.unit = 0
        """About the cost of a whole point at size 1."""

    def evidence(self, points: int) -> Evidence:
        self._sample(max(points, BRANCHING_POINTS) if points > 1 and self.question.has_branches else points)
        if self.hunts and self.question.is_analytic and not self.held and not self.failures:
            self._try(hunting.last_resort)
        if self.hunts and self.held and not self.failures:
            self._try(hunting.long_runs)
        if self.hunts and self.held and not self.failures:
            self._hunt()
        if self.hunts and not self.failures:
            self._try(hunting.with_other_tails)
        if not self.held and not self.failures:
            self.failures += self._without_optimum()
        if self.failures:
            return Evidence(len(self.held) + 1, True, self._counterexample(self.failures[0]))
        return self._without_counterexample()

    def _sample(self, points: int) -> None:
        """From size 1 upwards, since most false claims fail at the cheapest point."""
        effort, is_wide = self.effort, False
        end = meter.spent + effort.first_budget
        for regime in islice(schedule.ordinary(), max(effort.attempts, 2 * points)):
            if self.tried > len(schedule.ORDINARY) and self.tried % 3 == 0 and not self.held:
                regime = Regime(regime.sizes, "listed", schedule.SMALL)
            begun, rung = meter.spent, self.rung
            seen = self._in_regime(regime, min(effort.point_budget, end - begun))
            cost = meter.spent - begun
            if seen.result == "holds" and not is_wide and (rung > 0 or not self.held):
                is_wide = rung > 0
                end = meter.spent + (effort.more_budget if is_wide else effort.wide_budget)
            elif seen.result == "no value" and isinstance(seen.reason, Undefined) and cost > CHEAP // 4:
                end -= 2 * cost  # Sides that are undefined deep inside, as by divergence, tend to stay so.
            self._record(seen)
            if self.failures or len(self.held) >= points or self._is_hopeless():
                return
            if seen.result == "holds" and not seen.point.values:
                return
            if not self._climb(seen, cost, min(effort.point_budget, end - meter.spent)):
                return

    def _is_hopeless(self) -> bool:
        beyond = sum(isinstance(seen.reason, Uncomputable | Imprecise) for seen in self.others)
        doubtful = sum(seen.result == "doubtful" for seen in self.others)
        return doubtful > self.effort.attempts // 24 or (not self.held and beyond > self.effort.attempts // 8)

    def _climb(self, seen: Observation, cost: int, allowance: int) -> bool:
        """Go to the largest sizes that the allowance should cover. False if it would cover none."""
        unit = cost // _LADDER[self.rung].growth
        if seen.result == "holds" or isinstance(seen.reason, Exhausted):
            self.unit = unit
        unit = max(unit, self.unit)  # A point that is given up early says little about the cost.
        highest = _TOP
        if isinstance(seen.reason, Exhausted):
            highest = max(self.rung - 1, 0)
        elif seen.result != "holds" and cost > CHEAP and not self.held:
            # Equations often need more data than unknowns, so sizes may not simply stay at 1.
            highest = (1, 2, 0, 1, 1)[self.rung]
        elif seen.point.by_tolerance and self.rung == 0:
            highest = 2  # Newton's method may be needed, and its cost grows much faster.
        affordable = [rung for rung in range(highest + 1) if unit * _LADDER[rung].growth <= allowance]
        self.rung = max(affordable, default=0)
        return allowance > 0 and (bool(affordable) or not self.held)

    def _in_regime(self, regime: Regime, allowance: int) -> Observation:
        self.tried += 1
        sizes, dimension, _ = _LADDER[self.rung]
        if sizes and max(regime.sizes) >= max(sizes):
            regime = regime._replace(sizes=sizes)
        regime = regime._replace(largest_dimension=dimension)
        return self.question.observe(Trial(regime, self.seed * 10_007 + self.tried), allowance)

    def _at_edges(self) -> Iterator[Observation]:
        for regime in schedule.edges(self.question.constants):
            begun = meter.spent
            seen = self._in_regime(regime, HUNT_POINT_BUDGET)
            yield seen
            self._climb(seen, meter.spent - begun, HUNT_POINT_BUDGET)

    def _record(self, seen: Observation) -> None:
        if seen.result == "holds" and any(seen.point.values == other.point.values for other in self.held):
            return  # The same point is one sample.
        {"holds": self.held, "fails": self.failures}.get(seen.result, self.others).append(seen)

    def _hunt(self) -> None:
        question, first = self.question, self.held[0]
        if first.point.estimated:
            self._record(question.observe(first.trial, self.effort.wide_budget, SECOND_OPINION_BITS))
        else:
            self._record(question.observe(first.trial, HUNT_POINT_BUDGET, HIGHEST_BITS))
        if not first.point.values:
            return
        # Where a point is costly, a stage would see too few of them to be worth its whole allowance.
        work = self.effort.stage_budget // (1 if self.unit <= CHEAP else 4)
        edges = self._at_edges()
        for stage in (
            edges,
            hunting.descending(question, self.held, _observe),
            hunting.on_thin_sets(question, _observe, self.seed),
            hunting.far_out(question, _observe, self.seed),
        ):
            for seen in () if self.failures else _within(work, stage):
                # At an extreme point, a doubtful failure says more about our estimates than about the claim.
                if seen.result == "fails" or (stage is edges and seen.result == "holds"):
                    self._record(seen)
                if self.failures:
                    return

    def _try(self, search: Callable[[Question, hunting.Observe, int], Iterator[Observation]]) -> None:
        """A search that needs no point to start from. The sides may have values only where it looks."""
        work = self.effort.stage_budget * QUADRATURE_STAGES
        stage = search(self.question, lambda q, trial: q.observe(trial, work // 2), self.seed)
        for seen in _within(work, stage):
            if seen.result in ("holds", "fails"):
                self._record(seen)
            if self.failures:
                return

    def _without_optimum(self) -> list[Observation]:
        """One side is an optimum that never exists, as when min stands for max, and the other has a value."""
        fact, valueless = self.question.fact, [seen for seen in self.others if seen.result == "no value"]
        if not is_equation(fact) or not all(isinstance(seen.reason, NoOptimum) for seen in valueless):
            return []
        for seen, side in product(valueless[:2] if len(valueless) > 3 else (), fact.children):
            reader = PointReader(seen.point)
            with meter.allowance(self.effort.point_budget), suppress(NoValue):
                assert isinstance(side, t.Term)
                reader.value(side, ROOT)
                return [replace(seen, result="fails", reader=reader)]
        return []

    def _counterexample(self, failure: Observation) -> Counterexample:
        if self.hunts and failure.reason is None:
            *_, failure = failure, *_within(SHRINK_BUDGET, shrinkings(failure, _observe))
        with meter.allowance(OVERALL_BUDGET), precision(failure.bits):
            assert failure.reader is not None
            return display.counterexample(self.question.fact, failure.reader)

    def _is_narrow(self) -> bool:
        """Quadrature often reaches no further than size 1, so less is asked of it."""
        is_size = self.question.plan.is_size
        sizes = [value for seen in self.held for cell, value in seen.point.values.items() if is_size(cell[0])]
        return bool(sizes) and not self.question.is_analytic and all(size <= 1 for size in sizes)

    def _without_counterexample(self) -> Evidence:
        if any(seen.result == "doubtful" for seen in self.others):
            detail = "the sides differed at a sampled point, but that point is not certain enough to refute"
            return Evidence(0, True, detail=detail)
        if self.held:
            narrowness = "only at size 1" if self._is_narrow() else degeneracy(self.question, self.held)
            return Evidence(len(self.held), True, narrowness=narrowness)
        reached = [seen.reason for seen in self.others if seen.result == "no value"]
        uncomputed = [reason for reason in reached if not isinstance(reason, Undefined)]
        reasons = [seen.reason for seen in self.others]
        if uncomputed:
            return Evidence(0, True, detail=f"could not compute: {uncomputed[0]}")
        if reached:
            return Evidence(0, False, detail=f"the sides were undefined at every point tried: {reached[0]}")
        obstacle = next((f": {reason}" for reason in reasons if isinstance(reason, Uncomputable)), "")
        return Evidence(0, False, detail=_NO_POINT + obstacle)


def _observe(question: Question, trial: Trial) -> Observation:
    return question.observe(trial, HUNT_POINT_BUDGET)


def _within(work: int, observations: Iterable[Observation]) -> Iterator[Observation]:
    start = meter.spent
    for seen in observations:
        yield seen
        if meter.spent - start > work:
            return
