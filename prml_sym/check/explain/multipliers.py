"""A Lagrangian is stationary in every member of a family at once, and its constraints hold there too."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from prml_sym.check.explain.model import Route
from prml_sym.check.explain.query import Query
from prml_sym.check.explain.stationary import members_of
from prml_sym.check.explain.systems import system
from prml_sym.check.resolve.statements import Statement
from prml_sym.kernel.hypotheses import Hypothesis, Words, ancestry
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.iterates import is_order
from prml_sym.terms.node import Key, distinct_parts
from prml_sym.terms.substitution import fresh

_MOST_CONSTRAINTS = 3
_ZEROED = Words("the derivative is set to zero")


def at_once(query: Query, flat: Statement, *others: Statement) -> Route | None:
    """To the optimum from the derivatives set to zero, where the text does not show the multiplier."""
    lost = query.known.reach([flat.fact]) - query.reach
    slopes = (part for part in distinct_parts(flat.fact) if isinstance(part, t.Derivative))
    constraints = [each for slope in slopes for each in _constraints(query, slope.body, lost)]
    if not flat.is_trusted:
        return None
    if not constraints:
        return None if others else _with_a_multiplier(query, flat)
    met = [replace(flat, hypothesis=replace(flat.hypothesis, fact=each), implied=()) for each in constraints]
    stated = (each for each in system(query, *constraints, flat.fact) if each.is_stated)
    equations = (flat, *others, *met, *(each for each in stated if each.fact not in constraints))
    return Route(equations=equations, is_constrained=True)


def _with_a_multiplier(query: Query, flat: Statement) -> Route | None:
    """The text fixes the total of the family that it optimises, and does not write the Lagrangian."""
    slope = next((part for part in distinct_parts(flat.fact) if isinstance(part, t.Derivative)), None)
    if slope is None or not isinstance(flat.fact, t.ForAll) or flat.hypothesis.origin != _ZEROED:
        return None
    stated = [each for each in query.known.equations([slope.symbol.key]) if each.is_stated]
    match [each.fact for each in stated]:
        case [t.Relation("=", t.Sum(t.Symbol() | t.Entry()) as total, t.Number() as value)]:
            multiplier = fresh(t.Symbol(r"\lambda"), query.known.reach([flat.fact, query.fact]))
            lagrangian = replace(slope, body=slope.body + multiplier * (total - value))
        case _:
            return None
    if flat.fact.body != q.vanishing(slope):
        return None
    bound = flat.saying(replace(flat.fact, body=q.vanishing(lagrangian)))
    rest = (each for each in system(query, flat.fact) if each.is_stated and each not in stated)
    return Route(equations=(bound, *stated, *rest), is_constrained=True)


def _constraints(query: Query, lagrangian: t.Term, lost: frozenset[Key]) -> Iterator[t.Fact]:
    """What each multiplier of an equation multiplies."""
    scope = query.around.scope
    bounded = q.reached((fact for fact in scope.facts.values() if is_order(fact)), ())
    terms = lagrangian.terms if isinstance(lagrangian, t.Add) and "lagrangian" in scope.mentions else ()
    for term in terms:
        match term.operand if isinstance(term, t.Neg) else term:
            case t.Mul(t.Symbol() as factor, rest) if q.is_plain(factor) and factor.scalar:
                elsewhere = query.known.reach([rest, *(other for other in terms if other != term)])
                is_sum = isinstance(rest, t.Add) or bool(query.known.definitions_of([rest]))
                if is_sum and factor.key in lost - elsewhere - bounded:
                    yield q.vanishing(rest)


def routes(query: Query) -> Iterator[Route]:
    """To the value of a multiplier, and to that of the variable once the multiplier is known."""
    known = query.known
    slope = next(filter(known.holds, reversed(known.slopes)), None)
    flat = _for_all(query, slope) if slope and slope.is_trusted else None
    if not query.solved or slope is None or flat is None:
        return
    reach = known.reach([flat])
    if query.solved.head.key not in reach:
        return
    others = [each for each in known.equations(reach) if each.is_trusted]
    others = [each for each in others if q.is_equation(each.fact) and not q.contains(each.fact, t.Derivative)]
    values = [each for each in others if any(h.origin == _ZEROED for h in ancestry((each.hypothesis,)))]
    constraints = [each for each in others if each.is_stated and q.contains(each.fact, t.Sum)]
    if constraints and (values or query.says("stationary")):
        hypothesis = Hypothesis(flat, _ZEROED, slope.hypothesis.about)
        stationary = replace(slope, hypothesis=hypothesis, source=slope)
        yield from [Route(equations=(stationary, values[0]))] if values else ()
        yield Route(equations=(stationary, *constraints[:_MOST_CONSTRAINTS]))


def _for_all(query: Query, slope: Statement) -> t.Fact | None:
    """That it vanishes for each member over which its function sums."""
    left, right = q.sides(slope.fact) or (t.ZERO, t.ZERO)
    if not isinstance(left, t.Derivative):
        return None
    members = members_of(query, left.body, left.variable)
    if members is None or not isinstance(members.element, t.Symbol):
        return None
    return t.ForAll(q.vanishing(right), members.element, members.domain)
