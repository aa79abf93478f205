"""Aimed searches for a point at which a claim fails."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import cast

from flint import arb, fmpq

from prml_sym.numeric.arithmetic.budget import Exhausted, NoValue, meter
from prml_sym.numeric.arithmetic.scalars import Scalar, may_be_zero, nearby_rational
from prml_sym.numeric.evaluate.scope import ROOT
from prml_sym.numeric.refute.question import Observation, Question, Trial
from prml_sym.numeric.sample import schedule
from prml_sym.numeric.sample.distributions import Regime, Style
from prml_sym.numeric.sample.equations import Equation, Linearisation
from prml_sym.numeric.sample.point import PointReader
from prml_sym.numeric.sample.regularities import FEATURES
from prml_sym.terms import nodes as t
from prml_sym.terms.iterates import is_order
from prml_sym.terms.queries import free_indices

Observe = Callable[[Question, Trial], Observation]

DESCENTS, LONG_RUNS = 5, 8
DESCENT_STEPS = 10
SLOPE_BUDGET = 60_000
"""Where the slopes cost more, the hunt could not pay for the value at the next point."""


def far_out(question: Question, observe: Observe, seed: int) -> Iterator[Observation]:
    """Values far from 1, and then ever larger sizes for as long as they can be computed."""
    for number, regime in enumerate(schedule.FAR):
        yield observe(question, Trial(regime, seed + number))
    for regime in schedule.LARGE:
        yield (seen := observe(question, Trial(regime, seed)))
        if isinstance(seen.reason, Exhausted) or not any(map(question.plan.is_size, question.keys)):
            return


def long_runs(question: Question, observe: Observe, seed: int) -> Iterator[Observation]:
    """A wrong rate often shows only after many steps, and for one shape of function among many."""
    plan = question.plan
    if any(plan.has(key, "step", *FEATURES) for key in plan.hints) and is_order(question.fact):
        at_start = question.assuming(*_first_indices(question))
        lengths = product(range(LONG_RUNS), ("positive", "signed", "unit"), (1, 8, 1, 3))
        for number, (round_, style, length) in enumerate(lengths):
            regime = Regime((length + round_,), cast(Style, style), largest_dimension=1 + round_ % 3 // 2)
            yield observe(at_start if length == 1 else question, Trial(regime, seed + number))


def _first_indices(question: Question) -> Iterator[t.Fact]:
    """Only the first iterate is arbitrary: one exact step may already reach the optimum."""
    for key in sorted(free_indices(question.fact)):
        bounds = (hint.term for hint in question.plan.hints.get(key, ()) if hint.comparison == ">=")
        if starts := [bound.value for bound in bounds if isinstance(bound, t.Number)]:
            yield t.Relation("<=", t.Symbol(key.name), t.Number(max(starts)))


def last_resort(question: Question, observe: Observe, seed: int) -> Iterator[Observation]:
    for number, regime in enumerate(schedule.LAST_RESORT):
        yield observe(question, Trial(regime, seed + number))


def with_other_tails(question: Question, observe: Observe, seed: int) -> Iterator[Observation]:
    """Arbitrary functions that do not vanish far out, so that a boundary term counts."""
    for number, regime in enumerate(schedule.TAILED if question.integrated.tailed else ()):
        yield observe(question, Trial(regime, seed + number))


def on_thin_sets(question: Question, observe: Observe, seed: int) -> Iterator[Observation]:
    narrowed = [question.assuming(*facts) for facts in question.thin_sets()]
    for number, regime in enumerate(schedule.ON_THIN_SETS):
        yield from (observe(each, Trial(regime, seed + number)) for each in narrowed)


def descending(question: Question, held: Sequence[Observation], observe: Observe) -> Iterator[Observation]:
    """Down the slope of an inequality, from the points in `held` at which it was seen to hold."""
    relation = question.fact
    if isinstance(relation, t.Relation) and relation.sign != "=" and relation.left.scalar:
        generic = [seen for seen in held if seen.trial.regime.is_generic]
        closest = sorted(generic, key=lambda seen: _relative_gap(relation, seen))
        for seen in closest[: DESCENTS - 2] + generic[:2]:
            yield from _descent(question, relation, seen, observe)


def _relative_gap(relation: t.Relation, seen: Observation) -> float:
    """A tie counts as far off: it is usually an identity at size 1, with no slope to follow."""
    try:
        reader = PointReader(seen.point)
        left, right = (arb(reader.scalar(side, ROOT)) for side in (relation.left, relation.right))
    except NoValue:
        return 2.0
    return 2.0 if may_be_zero(left - right) else float(abs(left - right) / (abs(left) + abs(right)))


def _descent(
    question: Question, relation: t.Relation, seen: Observation, observe: Observe
) -> Iterator[Observation]:
    """Twice Newton's step towards a tie, which crosses a simple root and lands on a double one."""
    for _ in range(DESCENT_STEPS):
        try:
            with meter.allowance(SLOPE_BUDGET):
                system = Linearisation(seen.point, [Equation(relation, ROOT)])
            gap, slopes = arb(system.residuals[0]), system.rows[0]
            steepness = sum((arb(slope * slope) for slope in slopes.values()), arb(0))
            if may_be_zero(gap) or may_be_zero(steepness):
                return
            step = {system.cells[unknown]: -2 * gap * slope / steepness for unknown, slope in slopes.items()}
            for share, denominator in ((1, 100), (1, 10**5), (fmpq(1, 4), 10**5), (fmpq(1, 32), 10**5)):
                values = seen.point.values
                moved = {
                    cell: nearby_rational(values[cell] + share * d, denominator) for cell, d in step.items()
                }
                inside = {
                    cell: value for cell, value in moved.items() if seen.point.allowed[cell].admits(value)
                }
                after = observe(question, seen.again(inside))
                yield after
                if after.result == "holds" and abs(_gap(relation, after)) < abs(gap):
                    break
            else:
                return
        except NoValue:
            return
        seen = after


def _gap(relation: t.Relation, seen: Observation) -> Scalar:
    return Equation(relation, ROOT).residuals(PointReader(seen.point))[0]
