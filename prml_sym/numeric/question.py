"""A claim made ready for sampling, and what happens to it at one point."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from flint import ctx

from prml_sym.numeric import facts
from prml_sym.numeric.functions import SMOOTH
from prml_sym.numeric.moods import Mood
from prml_sym.numeric.plan import Condition, Plan, plan_for
from prml_sym.numeric.point import Cell, Point, Reader
from prml_sym.numeric.reuse import core_plan, settled_point
from prml_sym.numeric.scalars import Scalar, rational
from prml_sym.numeric.scope import ROOT
from prml_sym.numeric.settling import settle
from prml_sym.numeric.vocabulary import Vocabulary
from prml_sym.numeric.work import USUAL_BITS, Imprecise, NoValue, meter, precision
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node

PRECISIONS = (USUAL_BITS, 4 * USUAL_BITS, 16 * USUAL_BITS)
RETRY_FACTOR = 4
TAME = 64
"""An estimate of error is trusted to refute only if every number involved is within this factor of 1."""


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
    bits: int = field(default_factory=lambda: ctx.prec)

    def again(self, changes: Mapping[Cell, Scalar]) -> Trial:
        return Trial(self.trial.mood, self.trial.seed, {**self.point.exact_values(), **changes})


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
        self._core = core_plan(vocabulary, assumptions)
        self._core_decaying = self.decaying & self._core.keys
        self._beyond_core = [c for c in self.plan.conditions if c not in self._core.conditions]

    def assuming(self, fact: t.Fact) -> Question:
        return Question(self.vocabulary, (*self.plan.assumptions, fact), self.fact)

    @cached_property
    def constants(self) -> list[Scalar]:
        return list(dict.fromkeys(rational(part.value) for part in self.nodes if isinstance(part, t.Number)))

    def observe(self, trial: Trial, allowance: int, least_bits: int = USUAL_BITS) -> Observation:
        """A failure that rounding could explain is reported only if it recurs at a higher precision."""
        seen = None
        for bits in (bits for bits in PRECISIONS if bits >= least_bits):
            with meter.allowance(allowance * (1 if seen is None else RETRY_FACTOR)), precision(bits):
                failed = seen is not None and seen.result == "fails"
                seen = self._observe(trial)
            if seen.result == "fails" and (
                failed or bits == PRECISIONS[-1] or not self._may_be_rounding(seen)
            ):
                return seen if self._can_refute(seen.point) else Observation("doubtful", trial, seen.point)
            hopeless = seen.point.estimated and bits > USUAL_BITS
            if seen.result != "fails" and (hopeless or not isinstance(seen.reason, Imprecise)):
                break
        assert seen is not None
        return seen

    def _observe(self, trial: Trial) -> Observation:
        point = Point(self.plan, self.decaying, trial.mood, trial.seed, trial.start)
        conditions = self.plan.conditions
        if not trial.start:
            shared, failure = settled_point(self._core, self._core_decaying, trial.mood, trial.seed)
            if failure is not None:
                return Observation("no point", trial, shared, failure)
            point.continue_from(shared)
            conditions = self._beyond_core
        settled = False
        try:
            settle(point, conditions)
            while True:
                settled, reader = True, Reader(point)
                try:
                    holds = facts.holds(reader, self.fact, ROOT)
                finally:
                    point.estimated |= reader.estimated
                settled = False
                if not (point.widen(reader.indices_used) and settle(point)):
                    return Observation("holds" if holds else "fails", trial, point)
        except NoValue as reason:
            return Observation("no value" if settled else "no point", trial, point, reason)

    def _may_be_rounding(self, seen: Observation) -> bool:
        loose = (
            c for c in self.plan.conditions if not c.hinted or c.is_equation or isinstance(c.body, t.Definite)
        )
        return seen.point.estimated or any(loose)

    def _can_refute(self, point: Point) -> bool:
        if self._is_beyond_sampling or (point.estimated and not self._is_tame(point)):
            return False
        if any(isinstance(part, t.Derivative) and part.symbol.arguments for part in self.nodes):
            # One value of a function is varied, which means little if two of its arguments happen to agree.
            reals = [str(point.values.get(c)) for c, a in point.allowed.items() if not (a.discrete or c.part)]
            return not self.is_analytic and len(set(reals)) == len(reals)
        return True

    def _is_tame(self, point: Point) -> bool:
        numbers = (abs(number) for number in (*self.constants, *point.values.values()))
        return all(number == 0 or 1 <= number * TAME <= TAME**2 for number in numbers)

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
