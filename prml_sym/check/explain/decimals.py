"""A decimal may be rounded to the places that it shows."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from prml_sym.check.explain.budget import ASIDE
from prml_sym.check.explain.model import Attempt, Finding
from prml_sym.check.explain.search import Search
from prml_sym.kernel.hypotheses import Guess, Hypothesis
from prml_sym.kernel.rules import pose
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q

_MOST_ROUTES = 3
_ROUGHLY = Fraction(1, 10)


def rounded(search: Search) -> Finding | None:
    """The step with its decimals taken as rounded: first those that it brings in, and then all."""
    query = search.query
    if query.complete or query.sides is None or not q.is_equation(query.fact):
        return None
    search.judge.grant(ASIDE)
    shown = set(query.sides[0].walk())
    failed = list(
        {f.attempt.claim: f.attempt for f in search.failures if not f.attempt.route.without}.values()
    )
    for each in (each for each in failed[:_MOST_ROUTES] if each.reading.rounding):
        new = tuple(pair for pair in each.reading.rounding if pair[0] not in shown)
        wide = tuple((number, 2 * error) for number, error in each.reading.rounding)
        guess = Hypothesis(
            None, Guess("unstated", text="every decimal in it may be off by one in its last place")
        )
        for decimals, extra in ((new or each.reading.rounding, ()), (wide, (guess,))):
            loose = _with_rounding(each, decimals, extra)
            if loose and search.probed(loose).holds and (finding := search.judged(loose)).theorem:
                return finding
    return None


def is_far_off(search: Search) -> Finding | None:
    """An approximate value that is not even roughly right."""
    query = search.query
    shown = set(query.sides[1].walk()) if query.sides and not query.fact.free else set()
    for failure in search.failures[:1]:
        decimals = (pair for pair in failure.attempt.reading.rounding if pair[0] in shown)
        wide = tuple((number, 2 * error + abs(number.value) * _ROUGHLY) for number, error in decimals)
        loose = _with_rounding(failure.attempt, wide, ()) if wide else None
        if loose and search.probed(loose).verdict.outcome == "refuted":
            return failure
    return None


def _with_rounding(
    each: Attempt, decimals: tuple[tuple[t.Number, Fraction], ...], extra: tuple[Hypothesis, ...]
) -> Attempt | None:
    goal = replace(each.goal, rounding=decimals, hypotheses=(*each.goal.hypotheses, *extra))
    posed = pose(goal)
    return None if posed is None else replace(each, goal=goal, posed=posed)
