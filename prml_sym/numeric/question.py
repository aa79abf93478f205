"""A claim made ready for sampling, and what happens to it at one point."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from flint import ctx

from prml_sym.numeric import facts
from prml_sym.numeric.functions import SMOOTH
from prml_sym.numeric.moods import Mood
from prml_sym.numeric.plan import MIRRORED, Condition, Plan, plan_for
from prml_sym.numeric.point import Cell, Point, Reader
from prml_sym.numeric.reuse import core_plan, settled_point
from prml_sym.numeric.scalars import Scalar, may_be_zero, rational
from prml_sym.numeric.scope import ROOT
from prml_sym.numeric.settling import Unsatisfied, settle
from prml_sym.numeric.vocabulary import Vocabulary
from prml_sym.numeric.work import USUAL_BITS, Exhausted, Imprecise, NoValue, meter, precision
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node

SECOND_OPINION_BITS, HIGH_BITS, HIGHEST_BITS = USUAL_BITS + 64, 4 * USUAL_BITS, 16 * USUAL_BITS
RETRY_FACTOR = 4
TAME_FOR_ESTIMATES, TAME_FOR_TIES = 12, 100
"""Among numbers within these factors of 1, no narrow bump hides from quadrature, and no flat tail looks like
a tie. Beyond them, a failure that rests on an estimate or on a tie refutes nothing."""


def _are_tame(numbers: Iterable[Scalar], factor: int) -> bool:
    return all(may_be_zero(number) or 1 <= abs(number) * factor <= factor**2 for number in numbers)


def _numbers_in(nodes: Iterable[Node]) -> list[Scalar]:
    return list(dict.fromkeys(rational(part.value) for part in nodes if isinstance(part, t.Number)))


def _is_analytic(tree: Node) -> bool:
    is_series = isinstance(tree, t.Sum) and facts.is_endless(tree.domain)
    return is_series or isinstance(tree, t.Integral | t.Expectation | t.Covariance | t.Limit)


def _has_a_kink(tree: Node) -> bool:
    return isinstance(tree, t.Cases) or (isinstance(tree, t.Call) and tree.function not in SMOOTH)


@dataclass(frozen=True)
class Trial:
    """All that determines a point."""

    mood: Mood
    seed: int
    start: Mapping[Cell, Scalar] = field(default_factory=dict)


@dataclass(frozen=True)
class Observation:
    result: Literal["holds", "fails", "doubtful", "no value", "no point"]
    """`doubtful` is a failure that might be our own."""
    trial: Trial
    point: Point
    reason: NoValue | None = None
    reader: Reader | None = None
    """The one that compared the sides, if they differed."""
    bits: int = field(default_factory=lambda: ctx.prec)

    def again(self, changes: Mapping[Cell, Scalar]) -> Trial:
        return Trial(self.trial.mood, self.trial.seed, {**self.point.exact_values(), **changes})


def _next_precision(seen: Observation, is_wild: bool) -> int | None:
    """At which to look again, if what was seen may be an effect of rounding."""
    point, bits = seen.point, seen.bits
    if bits >= HIGHEST_BITS or (point.estimated and bits > USUAL_BITS):
        return None
    if isinstance(seen.reason, Imprecise):
        return HIGH_BITS if bits < HIGH_BITS else HIGHEST_BITS
    if seen.result == "fails" and point.estimated:
        return SECOND_OPINION_BITS
    if not point.tied or not (seen.result == "fails" or (is_wild and seen.result == "holds")):
        return None
    if not _are_tame(point.values.values(), TAME_FOR_ESTIMATES):
        return HIGHEST_BITS
    return HIGH_BITS if bits < HIGH_BITS else None


class Question:
    def __init__(self, vocabulary: Vocabulary, assumptions: tuple[t.Fact, ...], fact: t.Fact) -> None:
        self.vocabulary, self.fact = vocabulary, fact
        self.plan: Plan = plan_for(vocabulary, assumptions)
        self.nodes = list(vocabulary.reached((fact, *assumptions)))
        analytic = [part for part in self.nodes if _is_analytic(part)]
        self.is_analytic = bool(analytic)
        averaged = (
            key for part in analytic if not isinstance(part, t.Limit) for key in vocabulary.needs(part)
        )
        self.decaying = frozenset(key for key in averaged if key.arguments)
        self._cheap_side_first = fact
        if isinstance(fact, t.Relation) and any(map(_is_analytic, vocabulary.reached([fact.left]))):
            self._cheap_side_first = t.Relation(MIRRORED[fact.sign], fact.right, fact.left)
        self._core = core_plan(vocabulary, assumptions)
        self._core_decaying = self.decaying & self._core.keys
        self._beyond_core = [c for c in self.plan.conditions if c not in self._core.conditions]

    def assuming(self, fact: t.Fact) -> Question:
        return Question(self.vocabulary, (*self.plan.assumptions, fact), self.fact)

    @cached_property
    def constants(self) -> list[Scalar]:
        return _numbers_in(self.nodes)

    def observe(self, trial: Trial, allowance: int, least_bits: int = USUAL_BITS) -> Observation:
        """A failure that rounding could explain is reported only if it recurs at a higher precision."""
        bits: int | None = least_bits
        has_failed = False
        while bits:
            with meter.allowance(allowance * (1 if bits == least_bits else RETRY_FACTOR)), precision(bits):
                seen = self._observe(trial)
            if has_failed and isinstance(seen.reason, Exhausted) and not trial.mood.is_extreme:
                return Observation("doubtful", trial, seen.point)
            has_failed = seen.result == "fails"
            is_wild = seen.point.tied and not _are_tame(seen.point.values.values(), TAME_FOR_TIES)
            if is_wild and trial.mood.is_extreme:
                return Observation("no point", trial, seen.point, Unsatisfied())
            bits = _next_precision(seen, is_wild)
        if seen.result == "fails" and not self._can_refute(seen.point):
            return Observation("doubtful", trial, seen.point)
        return seen

    def _observe(self, trial: Trial) -> Observation:
        point = Point(self.plan, self.decaying, trial.mood, trial.seed, trial.start)
        conditions, settled = self.plan.conditions, False
        try:
            if not trial.start:
                shared, failure = settled_point(self._core, self._core_decaying, trial.mood, trial.seed)
                if failure is not None:
                    return Observation("no point", trial, shared, failure)
                point.continue_from(shared)
                conditions = self._beyond_core
            settle(point, conditions)
            while True:
                settled, reader = True, Reader(point)
                try:
                    holds = facts.holds(reader, self._cheap_side_first, ROOT)
                finally:
                    point.estimated |= reader.estimated
                settled = False
                if not (point.widen(reader.indices_used) and settle(point)):
                    if holds:
                        return Observation("holds", trial, point)
                    return Observation("fails", trial, point, reader=reader)
        except NoValue as reason:
            return Observation(
                "no value" if settled else "no point", trial, point, reason.with_traceback(None)
            )

    def _can_refute(self, point: Point) -> bool:
        values = list(point.values.values())
        if self._is_beyond_sampling or (point.tied and not _are_tame(values, TAME_FOR_TIES)):
            return False
        if point.estimated:
            inside = _numbers_in(self.vocabulary.reached(part for part in self.nodes if _is_analytic(part)))
            laws = [law.density for laws in self.vocabulary.laws.values() for law in laws]
            if not _are_tame(
                [*values, *inside, *_numbers_in(self.vocabulary.reached(laws))], TAME_FOR_ESTIMATES
            ):
                return False
        if any(isinstance(part, t.Derivative) and part.symbol.arguments for part in self.nodes):
            # One value of a function is varied, which means little if two of its arguments happen to agree.
            reals = [str(point.values.get(c)) for c, a in point.allowed.items() if not (a.discrete or c.part)]
            return not self.is_analytic and len(set(reals)) == len(reals)
        return True

    @cached_property
    def _is_beyond_sampling(self) -> bool:
        """The context says more than a point can show, so a failure there refutes nothing."""
        conditions = self.plan.conditions
        averages = any(isinstance(part, t.Expectation | t.Covariance) for part in self.nodes)
        return any(map(self._is_only_sampled, conditions)) or (
            averages and any(map(self._is_random, conditions))
        )

    def _is_only_sampled(self, condition: Condition) -> bool:
        """An analytic equation that holds at random points is an identity, but an inequality need not be."""
        if not condition.is_pointwise:
            endless = {variable.key for variable, domain in condition.quantifiers if facts.is_endless(domain)}
            return not endless & condition.body.free <= condition.index_keys
        if condition.is_equation:
            return any(map(_has_a_kink, self.vocabulary.reached([condition.body]))) and not condition.hinted
        hints = [
            hint for key in condition.body.free if key.arguments for hint in self.plan.hints.get(key, ())
        ]
        bounds = [hint for hint in hints if hint.kind == "bound"]
        overridden = {"rule", "implicit"} | (
            {"normalised"} if any(b.term != t.ZERO for b in bounds) else set()
        )
        sides = {(hint.symbol.key, hint.comparison[0]) for hint in bounds}
        return not condition.hinted or any(h.kind in overridden for h in hints) or len(sides) < len(bounds)

    def _is_random(self, condition: Condition) -> bool:
        """It is about the outcomes of a random variable, and was not imposed on them all."""
        random = self._outside_expectations(condition.body) & self.vocabulary.random
        by_drawing = condition.hinted and not condition.is_equation and len(random) == 1
        return (
            bool(random)
            and not condition.from_law
            and not (by_drawing and random <= self.vocabulary.groups.keys())
        )

    def _outside_expectations(self, tree: Node) -> frozenset[Key]:
        if isinstance(tree, t.Expectation | t.Covariance):
            return frozenset()
        found = frozenset[Key]().union(*map(self._outside_expectations, tree.children))
        if not isinstance(tree, t.Symbol):
            return found & frozenset(self.vocabulary.needs(tree))
        definition = self.vocabulary.definitions.get(tree.key)
        return found | ({tree.key} if definition is None else self._outside_expectations(definition.body))
