"""A claim made ready for sampling, and what happens to it at one point."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from flint import ctx

from prml_sym.numeric.arithmetic.budget import USUAL_BITS, Imprecise, NoValue, Unbounded, meter, precision
from prml_sym.numeric.arithmetic.functions import SMOOTH
from prml_sym.numeric.arithmetic.scalars import Scalar, may_be_zero, rational
from prml_sym.numeric.evaluate import facts
from prml_sym.numeric.evaluate.scope import ROOT
from prml_sym.numeric.evaluate.vocabulary import Vocabulary
from prml_sym.numeric.refute import edge_cases
from prml_sym.numeric.sample import tolerance
from prml_sym.numeric.sample.constraints import moved_indices, satisfy
from prml_sym.numeric.sample.distributions import Regime
from prml_sym.numeric.sample.plan import MIRRORED, Condition, Plan, plan_for
from prml_sym.numeric.sample.point import Cell, Members, Point, PointReader
from prml_sym.numeric.sample.regularities import FEATURES
from prml_sym.numeric.sample.reuse import core_plan, satisfying_point
from prml_sym.numeric.sample.smooth import Integrated
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.optimisation import Extremum, is_continuum
from prml_sym.terms.queries import unaveraged

SECOND_OPINION_BITS, HIGH_BITS, HIGHEST_BITS = USUAL_BITS + 64, 4 * USUAL_BITS, 16 * USUAL_BITS
SATURATED_BITS = 256 * USUAL_BITS
"""For a strict bound on a function that has all but reached it, such as tanh(x) < 1 above 5000."""
RETRY_FACTOR = 4
TAME, BEARABLE = 30, 10**4
"""Among numbers within the first factor of 1, no narrow bump hides from quadrature. Up to the second, we
trust its search for landmarks. Beyond that, a failure that rests on an estimate refutes nothing."""


def _are_tame(numbers: Iterable[Scalar], factor: int) -> bool:
    return all(may_be_zero(number) or 1 <= abs(number) * factor <= factor**2 for number in numbers)


def _numbers_in(nodes: Iterable[Node]) -> list[Scalar]:
    return list(dict.fromkeys(rational(part.value) for part in nodes if isinstance(part, t.Number)))


_CHOICES = frozenset((t.Finite, t.Subset, t.Delta))
_ALWAYS_ANALYTIC = (t.Integral, t.Average, t.Limit)


def _is_analytic(tree: Node) -> bool:
    if isinstance(tree, Extremum):
        return is_continuum(tree.domain)
    return isinstance(tree, _ALWAYS_ANALYTIC) or (type(tree) is t.Sum and facts.is_endless(tree.domain))


def _reaches_far(analytic: Node) -> bool:
    if isinstance(analytic, Extremum):
        return False
    if isinstance(analytic, t.Integral) and isinstance(analytic.domain, t.Interval):
        return facts.is_infinite(analytic.domain.lower) or facts.is_infinite(analytic.domain.upper)
    return not isinstance(analytic, t.Limit) or facts.is_infinite(analytic.target)


def _functions_outside_exp(tree: Node) -> Iterator[Key]:
    if isinstance(tree, t.Symbol) and tree.arguments:
        yield tree.key
    if not (isinstance(tree, t.Call) and tree.function == "exp"):
        for child in tree.children:
            yield from _functions_outside_exp(child)


def _has_a_kink(tree: Node) -> bool:
    return isinstance(tree, t.Cases | Extremum) or (type(tree) is t.Call and tree.function not in SMOOTH)


@dataclass(frozen=True)
class Trial:
    """All that determines a point."""

    regime: Regime
    seed: int
    start: Mapping[Cell, Scalar] = field(default_factory=dict)


@dataclass(frozen=True)
class Observation:
    result: Literal["holds", "fails", "doubtful", "no value", "no point"]
    """`doubtful` is a failure that might be our own."""
    question: Question
    trial: Trial
    point: Point
    reason: NoValue | None = None
    reader: PointReader | None = None
    """The one that compared the sides, if they differed."""
    bits: int = field(default_factory=lambda: ctx.prec)
    members: Members = field(default_factory=dict)
    """The values that the sides used, if they held."""

    def again(self, changes: Mapping[Cell, Scalar]) -> Trial:
        return Trial(self.trial.regime, self.trial.seed, {**self.point.exact_values(), **changes})


def _next_precision(seen: Observation) -> int | None:
    """At which to look again, if what was seen may be an effect of rounding or of an estimate."""
    point, bits = seen.point, seen.bits
    if point.estimated and bits > USUAL_BITS:
        return None
    if isinstance(seen.reason, Imprecise):
        is_plain = seen.result == "no value" and not (point.by_tolerance or point.regime.is_extreme)
        ladder = (HIGH_BITS, HIGHEST_BITS, SATURATED_BITS)[: 2 + (is_plain and seen.question.is_strict)]
        return next((higher for higher in ladder if higher > bits), None)
    return SECOND_OPINION_BITS if seen.result == "fails" and point.estimated else None


def _is_infinite_against_finite(reader: PointReader, fact: t.Fact) -> bool:
    """For an equation in which a limit was unbounded: that is a whole side, and the other has a value."""
    if not isinstance(fact, t.Relation) or fact.sign != "=":
        return False
    for limit, other in ((fact.left, fact.right), (fact.right, fact.left)):
        if isinstance(limit, t.Limit) and not any(isinstance(part, t.Limit) for part in limit.body.walk()):
            reader.value(other, ROOT)
            return True
    return False


class Question:
    def __init__(self, vocabulary: Vocabulary, assumptions: tuple[t.Fact, ...], fact: t.Fact) -> None:
        self.vocabulary, self.fact = vocabulary, fact
        self.is_strict = isinstance(fact, t.Relation) and 0 not in facts.SIGNS[fact.sign]
        self._core = core_plan(vocabulary, assumptions)
        # In the core's order, which decides what is computed from what: its points must read the same here.
        self.plan: Plan = plan_for(vocabulary, tuple(dict.fromkeys((*self._core.assumptions, *assumptions))))
        self.nodes = list(vocabulary.reached((fact, *assumptions)))
        analytic = [part for part in self.nodes if _is_analytic(part)]
        self.is_analytic = bool(analytic)
        averaged = (
            key for part in analytic if not isinstance(part, t.Limit) for key in vocabulary.needs(part)
        )
        keys = frozenset(key for key in averaged if key.arguments)
        trees = (fact, *assumptions, *(definition.body for definition in vocabulary.definitions.values()))
        exponents = keys and keys.difference(*map(_functions_outside_exp, trees))
        far_reaching = (key for part in filter(_reaches_far, analytic) for key in vocabulary.needs(part))
        arbitrary = (key for key in far_reaching if key.arguments and key not in vocabulary.definitions)
        tailed = frozenset(key for key in arbitrary if not self.plan.has(key, "normalised"))
        self.integrated = Integrated(keys, exponents, tailed)
        self._cheap_side_first = fact
        if (
            analytic
            and isinstance(fact, t.Relation)
            and any(map(_is_analytic, vocabulary.reached([fact.left])))
        ):
            self._cheap_side_first = t.Relation(MIRRORED[fact.sign], fact.right, fact.left)
        self._core_integrated = self.integrated.among(self._core.keys)
        is_alike = all(self.plan.hints.get(key) == self._core.hints.get(key) for key in self._core.keys)
        checked = self._core.conditions if is_alike else ()
        self._beyond_core = [condition for condition in self.plan.conditions if condition not in checked]

    def assuming(self, *extra: t.Fact) -> Question:
        return type(self)(self.vocabulary, (*self.plan.assumptions, *extra), self.fact)

    def thin_sets(self) -> Iterator[edge_cases.ThinSet]:
        if isinstance(self.fact, t.Relation):
            yield from edge_cases.thin_sets(self.vocabulary, self.fact)

    @property
    def has_branches(self) -> bool:
        """A few points may all take the same branch, or the same member of a finite set."""
        is_regular = any(self.plan.has(key, *FEATURES) for key in self.plan.hints)
        return is_regular or any(_has_a_kink(part) or type(part) in _CHOICES for part in self.nodes)

    @property
    def keys(self) -> frozenset[Key]:
        return self.plan.keys.union(self.vocabulary.needs(self.fact))

    @cached_property
    def constants(self) -> list[Scalar]:
        return _numbers_in(self.nodes)

    def observe(self, trial: Trial, allowance: int, least_bits: int = USUAL_BITS) -> Observation:
        with meter.allowance(allowance), precision(least_bits):
            seen = self._observe(trial)
        while bits := _next_precision(seen):
            with meter.allowance(allowance * RETRY_FACTOR), precision(bits):
                earlier, seen = seen, self._observe(trial)
            if earlier.result == "fails" and seen.reason is not None:
                return Observation("doubtful", self, trial, earlier.point)
        if seen.result == "fails" and not self._can_refute(seen.point):
            return Observation("doubtful", self, trial, seen.point)
        return seen

    def _observe(self, trial: Trial) -> Observation:
        point = Point(self.plan, self.integrated, trial.regime, trial.seed, trial.start)
        conditions, satisfied = self.plan.conditions, False
        try:
            if not trial.start:
                shared, failure = satisfying_point(
                    self._core, self._core_integrated, trial.regime, trial.seed
                )
                if failure is not None:
                    return Observation("no point", self, trial, shared, failure)
                point.continue_from(shared)
                conditions = self._beyond_core
            satisfy(point, conditions)
            while True:
                satisfied, reader = True, PointReader(point)
                holds = self._holds(reader)
                satisfied = False
                if not (point.widen(reader.indices_used) and satisfy(point)):
                    break
        except NoValue as reason:
            result: Literal["no value", "no point"] = "no value" if satisfied else "no point"
            return Observation(result, self, trial, point, reason.with_traceback(None))
        if holds:
            return Observation("holds", self, trial, point, members=reader.members)
        return Observation("fails", self, trial, point, reader=reader)

    def _holds(self, reader: PointReader) -> bool:
        fact = self._cheap_side_first
        try:
            return facts.holds(reader, fact, ROOT)
        except Imprecise:
            if ctx.prec != HIGHEST_BITS or self.is_analytic or not self.is_strict:
                raise
            assert isinstance(fact, t.Relation)
            if not tolerance.sides_meet(reader.point, fact):
                raise
            return False
        except Unbounded:
            if not (reader.point.regime.tails and _is_infinite_against_finite(reader, fact)):
                raise
            return False
        finally:
            reader.point.estimated |= reader.estimated

    def _can_refute(self, point: Point) -> bool:
        if self._is_beyond_sampling:
            return False
        if point.estimated or (point.by_tolerance and self.is_analytic):
            # A function's coefficients place its bumps, and no landmark shows those.
            is_risky = point.by_tolerance or point.regime.is_extreme
            if not _are_tame(point.values.values(), TAME if is_risky else BEARABLE):
                return False
            if not _are_tame(self._constants_under_analysis, BEARABLE):
                return False
        if any(isinstance(part, t.Derivative) and part.symbol.arguments for part in self.nodes):
            # One value of a function is varied, which means little if two of its arguments happen to agree.
            reals = [str(point.values.get(c)) for c, a in point.allowed.items() if not (a.discrete or c.part)]
            return not self.is_analytic and len(set(reals)) == len(reals)
        return True

    @cached_property
    def _constants_under_analysis(self) -> list[Scalar]:
        laws = [law.density for laws in self.vocabulary.laws.values() for law in laws]
        return _numbers_in(self.vocabulary.reached([*filter(_is_analytic, self.nodes), *laws]))

    @cached_property
    def _is_beyond_sampling(self) -> bool:
        """The context says more than a point can show, so a failure there refutes nothing."""
        conditions = self.plan.conditions
        averages = self.is_analytic and any(isinstance(part, t.Average) for part in self.nodes)
        return (
            any(map(self._is_only_sampled, conditions))
            or (averages and any(map(self._is_random, conditions)))
            or self._bounds_a_recurrence()
        )

    def _bounds_a_recurrence(self) -> bool:
        """A bound on all members of a recurrence may force an inequality that no few of them do.

        That is about the recurrence's constants or its start. A rate, which speaks of any member, is not one.
        """
        if isinstance(self.fact, t.Relation) and self.fact.sign == "=":
            return False
        members = (part for part in self.vocabulary.reached([self.fact]) if isinstance(part, t.Symbol))
        general = {member.key for member in members if any(index.free for index in member.indices)}
        endless = [c for c in self.plan.conditions if not c.is_finite and not c.is_pointwise]
        chains = [c for c in endless if moved_indices(self.vocabulary, c.body)]
        linked = {key for chain in chains for key in chain.body.free if key.indices}
        if linked & general:
            return False
        return any(not c.is_equation and c not in chains and linked & c.body.free for c in endless)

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
        found = frozenset[Key]().union(*map(self._outside_expectations, unaveraged(tree)))
        if not isinstance(tree, t.Symbol):
            return found & frozenset(self.vocabulary.needs(tree))
        definition = self.vocabulary.definitions.get(tree.key)
        return found | ({tree.key} if definition is None else self._outside_expectations(definition.body))
