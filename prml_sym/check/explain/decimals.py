"""A decimal may be rounded to the places that it shows."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from math import pi

from prml_sym.check.explain.budget import ASIDE
from prml_sym.check.explain.model import Attempt, Finding
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.regimes import regime_of
from prml_sym.check.explain.restating import attempt_at, stated
from prml_sym.check.explain.search import Search
from prml_sym.kernel.hypotheses import Guess, Hypothesis
from prml_sym.kernel.rules import pose
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.substitution import expand

_MOST_ROUTES = 3
_ROUGHLY = Fraction(1, 10)
_SHORT = 100
"""In units of its last place."""
_SLACK = 3
"""In halves of the last place: it may have been cut off, or worked out from rounded numbers."""
_Decimals = tuple[tuple[t.Number, Fraction], ...]


def rounded(search: Search) -> Finding | None:
    """The step with its decimals taken as rounded: first those that it brings in, and then all."""
    query = search.query
    if query.complete or query.sides is None or not q.is_equation(query.fact):
        return None
    _at_the_stated_values(search)
    search.judge.grant(ASIDE)
    shown = set(query.sides[0].walk())
    failed = list(
        {f.attempt.claim: f.attempt for f in search.failures if not f.attempt.route.without}.values()
    )
    for each in (each for each in failed[:_MOST_ROUTES] if _decimals(query, each)):
        every = _decimals(query, each)
        new = tuple(pair for pair in every if pair[0] not in shown)
        wide = tuple((n, 2 * error) for n, error in every if not (n in shown and _is_round(n, error)))
        guess = Hypothesis(
            None, Guess("unstated", text="every decimal in it may be off by one in its last place")
        )
        for decimals, extra in ((new or every, ()), (wide, (guess,))):
            loose = _with_rounding(each, decimals, extra) if decimals else None
            if loose and search.probed(loose).holds and (finding := search.judged(loose)).theorem:
                return finding
    return None


def _is_round(number: t.Number, error: Fraction) -> bool:
    """It has one digit that counts, as 0.9 and 3.0 have. Nobody works on from so rough a rounding."""
    return len(str(round(abs(number.value) / (2 * error))).rstrip("0")) <= 1


def is_far_off(search: Search) -> Finding | None:
    """An approximate value with a wrong digit or, where a method may err, that is not even roughly right."""
    query = search.query
    for failure in search.failures[:1] if query.sides else ():
        each, definitions = failure.attempt, failure.attempt.claim.context.definitions
        if expand(query.fact, definitions).free or any(doubt.kind != "inexact" for doubt in each.doubts):
            return None
        if any(map(_may_be_in_degrees, query.fact.walk())):
            return None
        decimals = _decimals(query, each)
        shown = set(query.sides[1].walk()) if query.sides else set()
        share = 0 if _is_a_rounding(query, each) else _ROUGHLY
        wide = tuple((n, _SLACK * error + abs(n.value) * share * (n in shown)) for n, error in decimals)
        loose = _with_rounding(each, wide, ()) if any(number in shown for number, _ in wide) else None
        is_whole = not any(number in shown for number, _ in each.reading.rounding)
        if loose and not (share and is_whole) and search.probed(loose).verdict.outcome == "refuted":
            return None if is_whole and _is_roughly_right(search, each, decimals) else failure
    return None


def _may_be_in_degrees(part: object) -> bool:
    match part:
        case t.Call("sin" | "cos" | "tan", (t.Number(angle),)):
            return angle > 2 * pi
    return False


def _is_roughly_right(search: Search, each: Attempt, decimals: _Decimals) -> bool:
    """A whole number with no places is often meant as no more than a size."""
    loose = _with_rounding(each, tuple((n, abs(n.value) * _ROUGHLY + error) for n, error in decimals), ())
    return loose is None or search.probed(loose).verdict.outcome != "refuted"


def _is_a_rounding(query: Query, each: Attempt) -> bool:
    """Nothing but the places that are shown stands between the two sides."""
    site = query.site
    is_method = not regime_of(query).kinds.isdisjoint(("expansion", "asymptotic", "modelling", "method"))
    numbers = (
        part for d in each.claim.context.definitions for part in d.walk() if isinstance(part, t.Number)
    )
    was_rounded = any((number.value * 100).denominator > 1 for number in numbers)
    goes_on = site.previous is not None and site.previous.link.sign.kind == "approx"
    return not (is_method or was_rounded or (goes_on and query.fact.free))


def _decimals(query: Query, each: Attempt) -> _Decimals:
    """After an approximate sign, a whole number is rounded to its last digit that is not 0."""
    rounding = tuple(pair for pair in each.reading.rounding if not _is_given(query, *pair))
    value = query.sides[1] if query.sides and query.site.link.sign.kind == "approx" else None
    value = value.operand if isinstance(value, t.Neg) else value
    if not isinstance(value, t.Number) or not value.value or value in dict(rounding):
        return rounding
    if query.sides and (
        value in query.sides[0].walk() or expand(query.fact, each.claim.context.definitions).free
    ):
        return rounding
    digits = str(value.value)
    return (*rounding, (value, Fraction(10 ** (len(digits) - len(digits.rstrip("0"))), 2)))


def _is_given(query: Query, number: t.Number, error: Fraction) -> bool:
    """A short decimal before an approximate sign is the author's own, unless it was got by rounding."""
    if query.site.link.sign.kind != "approx" or query.sides is None or number in query.sides[1].walk():
        return False
    if abs(number.value) / (2 * error) >= _SHORT:
        return False
    facts = query.around.scope.facts.items()
    results = (ends[1] for site, fact in facts if site.link.sign.kind == "approx" and (ends := q.sides(fact)))
    is_carried = query.site.previous is not None and query.site.previous.link.sign.kind == "approx"
    return not is_carried and not any(number in result.walk() for result in results)


def _at_the_stated_values(search: Search) -> None:
    """An approximate step has no route by equations, but the numbers that the text gives are put in."""
    query = search.query
    values = (q.solved_for(each.fact) for each in stated(query))
    if query.site.link.sign.kind == "approx" and any(value and not value.body.free for value in values):
        each = attempt_at(search, query.fact, query.readings[0])
        if each and not expand(query.fact, each.claim.context.definitions).free:
            finding = search.probed(each)
            search.failures[:0] = [finding] * (finding.verdict.outcome == "refuted")


def _with_rounding(each: Attempt, decimals: _Decimals, extra: tuple[Hypothesis, ...]) -> Attempt | None:
    goal = replace(each.goal, rounding=decimals, hypotheses=(*each.goal.hypotheses, *extra))
    posed = pose(goal)
    return None if posed is None else replace(each, goal=goal, posed=posed)
