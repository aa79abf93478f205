"""A claim made ready for sampling, and what happens to it at one point."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from flint import ctx

from prml_sym.numeric import facts
from prml_sym.numeric.moods import Mood
from prml_sym.numeric.plan import Condition, Plan, plan_for
from prml_sym.numeric.point import Cell, Point, Reader
from prml_sym.numeric.scalars import Scalar, exact_integer, nearby_rational, rational
from prml_sym.numeric.scope import ROOT
from prml_sym.numeric.settling import Unsatisfied, settle
from prml_sym.numeric.vocabulary import Vocabulary
from prml_sym.numeric.work import USUAL_BITS, Imprecise, NoValue, meter, precision
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node

PRECISIONS = (USUAL_BITS, 4 * USUAL_BITS, 16 * USUAL_BITS)
TAME = 64
"""An estimate of error is trusted to refute only if every number involved is within this factor of 1."""

_ANALYTIC = t.Integral | t.Expectation | t.Covariance | t.Limit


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
        analytic = [part for part in self.nodes if isinstance(part, _ANALYTIC)]
        self.is_analytic = bool(analytic)
        averaged = (
            key for part in analytic if not isinstance(part, t.Limit) for key in vocabulary.needs(part)
        )
        self.decaying = frozenset(key for key in averaged if key.arguments)
        self._is_endless = any(facts.is_endless(d) for c in self.plan.conditions for _, d in c.quantifiers)

    def assuming(self, fact: t.Fact) -> Question:
        return Question(self.vocabulary, (*self.plan.assumptions, fact), self.fact)

    @cached_property
    def constants(self) -> list[Scalar]:
        return list(dict.fromkeys(rational(part.value) for part in self.nodes if isinstance(part, t.Number)))

    def observe(self, trial: Trial, allowance: int, least_bits: int = USUAL_BITS) -> Observation:
        """A failure that rounding could explain is reported only if it recurs at a higher precision."""
        seen = None
        for bits in (bits for bits in PRECISIONS if bits >= least_bits):
            with meter.allowance(allowance), precision(bits):
                failed = seen is not None and seen.result == "fails"
                seen = self._observe(trial)
            if seen.result == "fails" and (
                failed or bits == PRECISIONS[-1] or not self._may_be_rounding(seen)
            ):
                trusted = not self._is_beyond_sampling and (
                    not seen.point.estimated or self._is_tame(seen.point)
                )
                return seen if trusted else Observation("doubtful", trial, seen.point)
            hopeless = seen.point.estimated and bits > USUAL_BITS
            if seen.result != "fails" and (hopeless or not isinstance(seen.reason, Imprecise)):
                break
        assert seen is not None
        return seen

    def _observe(self, trial: Trial) -> Observation:
        point = Point(self.plan, self.decaying, trial.mood, trial.seed, trial.start)
        settled = False
        try:
            self._widen(point, self._sizes(point))
            while True:
                settled = False
                settle(point)
                settled, reader = True, Reader(point)
                reader.estimated = point.estimated
                try:
                    holds = facts.holds(reader, self.fact, ROOT)
                finally:
                    point.estimated |= reader.estimated
                if not self._widen(point, self._indices_used(reader)):
                    return Observation("holds" if holds else "fails", trial, point)
        except NoValue as reason:
            return Observation("no value" if settled else "no point", trial, point, reason)

    def _sizes(self, point: Point) -> Iterator[int]:
        reader = Reader(point)
        for key in self.plan.hints:
            if self.plan.is_size(key):
                size = exact_integer(reader.scalar(t.Symbol(key.name), ROOT))
                if size is None:
                    raise Unsatisfied
                yield min(max(size, 1), 16)

    def _indices_used(self, reader: Reader) -> Iterator[int]:
        """By the claim, and by the assumptions that name particular members."""
        for condition in self.plan.conditions:
            if condition.is_finite:
                facts.holds(reader, condition.fact, ROOT)
        for _, indices, _, size in reader.members:
            yield from (*indices, *size)

    def _widen(self, point: Point, indices: Iterable[int]) -> bool:
        """Extend the window of a point to cover these indices, and say whether it grew."""
        if not self._is_endless:
            return False
        before = point.window
        covered = [*before, *indices]
        point.window = (min(covered), max(covered))
        return point.window != before

    def _may_be_rounding(self, seen: Observation) -> bool:
        loose = (
            c for c in self.plan.conditions if not c.hinted or c.is_equation or isinstance(c.body, t.Definite)
        )
        return seen.point.estimated or any(loose)

    def _is_tame(self, point: Point) -> bool:
        numbers = (abs(nearby_rational(number)) for number in (*self.constants, *point.values.values()))
        return all(not number or 1 <= number * TAME <= TAME**2 for number in numbers)

    @cached_property
    def _is_beyond_sampling(self) -> bool:
        """The context says more than a point can show, so a failure there refutes nothing."""
        by_function = any(isinstance(part, t.Derivative) and part.symbol.arguments for part in self.nodes)
        return by_function or any(map(self._is_only_sampled, self.plan.conditions))

    def _is_only_sampled(self, condition: Condition) -> bool:
        if condition.is_pointwise and not condition.is_equation:
            bounds = [
                (hint.target, hint.comparison[0])
                for key in condition.body.free
                for hint in self.plan.hints.get(key, ())
                if key.arguments and hint.kind == "bound"
            ]
            reshaped = any(key.arguments and self.plan.has(key, "rule") for key in condition.body.free)
            return not condition.hinted or reshaped or len(set(bounds)) < len(bounds)
        if not any(isinstance(part, t.Expectation | t.Covariance) for part in self.nodes):
            return False
        random = self._outside_expectations(condition.body) & self.vocabulary.random
        for_every_outcome = condition.hinted and len(random) == 1 and random <= self.vocabulary.groups.keys()
        return (
            bool(random) and not condition.from_law and not (for_every_outcome and not condition.is_equation)
        )

    def _outside_expectations(self, tree: Node) -> frozenset[Key]:
        if isinstance(tree, t.Expectation | t.Covariance):
            return frozenset()
        found = frozenset[Key]().union(*map(self._outside_expectations, tree.children))
        if not isinstance(tree, t.Symbol):
            return found & frozenset(self.vocabulary.needs(tree))
        definition = self.vocabulary.definitions.get(tree.key)
        return found | ({tree.key} if definition is None else self._outside_expectations(definition.body))
