"""Whether a fact holds at a point, and which elements a domain has there.

Two balls that overlap can never be shown equal. `holds` takes them as equal if they are tight, and `decide`,
which chooses the branch of a term, does not.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from flint import arb, ctx, fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import Imprecise, Uncomputable, Undefined, meter
from prml_sym.numeric.arithmetic.matrices import Value, entries_of
from prml_sym.numeric.arithmetic.scalars import (
    ONE,
    ZERO,
    Scalar,
    is_integer,
    may_be_zero,
    plain,
    sign,
    without_slopes,
)
from prml_sym.numeric.evaluate.scope import Bound, Scope, index_binding
from prml_sym.numeric.evaluate.vocabulary import Quantifiers
from prml_sym.terms import nodes as t

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator

ESTIMATE_TOLERANCE = 1e-5
SIGNS = {"=": (0,), "!=": (-1, 1), "<": (-1,), "<=": (-1, 0), ">": (1,), ">=": (0, 1)}
"""The signs of left minus right at which each comparison holds."""


class OutOfRange(Undefined):
    """An entry that a matrix does not have."""


def is_infinite(term: t.Term) -> bool:
    return term == t.INFINITY or (isinstance(term, t.Neg) and is_infinite(term.operand))


@lru_cache(maxsize=1024)
def is_endless(domain: t.Domain) -> bool:
    if isinstance(domain, t.Without | t.Subset):
        return is_endless(domain.whole)
    return isinstance(domain, t.Range) and (is_infinite(domain.lower) or is_infinite(domain.upper))


def is_continuous(domain: t.Domain) -> bool:
    if isinstance(domain, t.Without):
        return is_continuous(domain.whole)
    return isinstance(domain, t.Interval | t.Space | t.Simplex)


def elements(evaluator: Evaluator, domain: t.Domain, scope: Scope) -> Sequence[Bound]:
    """Of a finite domain."""
    if isinstance(domain, t.Finite):
        return [Bound(evaluator.value(element, scope)) for element in domain.elements]
    if isinstance(domain, t.Without | t.Subset):
        whole = elements(evaluator, domain.whole, scope)
        return [element for element in whole if _is_kept(evaluator, element.value, domain, scope)]
    if not isinstance(domain, t.Range) or is_endless(domain):
        raise Uncomputable("a product or a condition runs over infinitely many values")
    lower, upper = evaluator.integer(domain.lower, scope), evaluator.integer(domain.upper, scope)
    meter.require(upper - lower)
    return [index_binding(index) for index in range(lower, upper + 1)]


def _is_kept(evaluator: Evaluator, value: Value, domain: t.Without | t.Subset, scope: Scope) -> bool:
    if isinstance(domain, t.Without):
        return not are_equal(evaluator, value, evaluator.value(domain.element, scope))
    return evaluator.in_subset(domain.label, evaluator.indices(domain.label, scope), int(plain(value)))


def contains(evaluator: Evaluator, domain: t.Domain, value: Value, scope: Scope) -> bool:
    match domain:
        case t.Range() if type(value) is fmpq:  # Every size and index of every point comes here.
            if value.q != 1:
                return False
            for comparison, end in ends_of(domain):
                if not compare(evaluator, comparison, value, evaluator.scalar(end, scope)):
                    return False
            return True
        case t.Finite(listed):
            return any(are_equal(evaluator, value, evaluator.value(element, scope)) for element in listed)
        case t.Without(whole) | t.Subset(_, whole):
            return contains(evaluator, whole, value, scope) and _is_kept(evaluator, value, domain, scope)
        case t.Simplex():
            entries = entries_of(value)
            return all(sign(entry) > 0 for entry in entries) and are_equal(evaluator, sum(entries, ZERO), ONE)
        case t.Range():
            if not all(is_integer(plain(entry)) for entry in entries_of(value)):
                return False
    return all(
        compare(evaluator, comparison, entry, evaluator.scalar(end, scope))
        for comparison, end in ends_of(domain)
        for entry in entries_of(value)
    )


@lru_cache(maxsize=1024)
def ends_of(domain: t.Domain) -> tuple[tuple[t.Comparison, t.Term], ...]:
    """How a member compares with each finite end of a range or an interval."""
    if not isinstance(domain, t.Range | t.Interval):
        return ()
    closed = (True, True) if isinstance(domain, t.Range) else (domain.lower_closed, domain.upper_closed)
    ends: tuple[tuple[t.Comparison, t.Term], ...] = (
        (">=" if closed[0] else ">", domain.lower),
        ("<=" if closed[1] else "<", domain.upper),
    )
    return tuple(end for end in ends if not is_infinite(end[1]))


def _order(evaluator: Evaluator, left: Scalar, right: Scalar) -> int:
    """The sign of left minus right, which is 0 if their enclosures overlap and are tight."""
    left, right = plain(left), plain(right)
    gap = left - right
    if type(gap) is not arb or not may_be_zero(gap):
        return sign(gap)
    scale = ONE if may_be_zero(left) or may_be_zero(right) else abs(left)
    tolerance = ESTIMATE_TOLERANCE if evaluator.estimated else arb(2) ** (-ctx.prec // 3)
    if gap.rad() <= arb(scale) * tolerance:
        evaluator.by_tolerance |= not gap.is_exact()
        return 0
    raise Imprecise("the enclosures are too wide to compare")


def are_equal(evaluator: Evaluator, left: Value, right: Value) -> bool:
    if matrices.size_of(left) != matrices.size_of(right):
        raise Undefined("the shapes of the two sides do not fit")
    pairs = list(zip(entries_of(left), entries_of(right), strict=True))
    if not all(may_be_zero(plain(first) - plain(second)) for first, second in pairs):
        return False
    return not any(_order(evaluator, first, second) for first, second in pairs)


def compare(evaluator: Evaluator, comparison: t.Comparison, left: Value, right: Value) -> bool:
    """False only for certain: a strict comparison fails at a tie only if the tie is exact."""
    if type(left) is fmpq and type(right) is fmpq:
        return (left > right) - (left < right) in SIGNS[comparison]
    if comparison == "=":
        return are_equal(evaluator, left, right)
    gaps = [without_slopes(gap) for gap in entries_of(matrices.subtract(left, right))]
    if comparison == "!=":
        return not all(may_be_zero(plain(gap)) for gap in gaps) or any(sign(gap) for gap in gaps)
    if len(gaps) > 1:
        raise Undefined("matrices have no order")
    by_sign = comparison in ("<", ">") or type(gaps[0]) is not arb
    side = sign(gaps[0]) if by_sign else _order(evaluator, left, right)
    return side in SIGNS[comparison]


def holds(evaluator: Evaluator, fact: t.Fact, scope: Scope) -> bool:
    match fact:
        case t.Relation(comparison, left, right):
            return compare(evaluator, comparison, evaluator.value(left, scope), evaluator.value(right, scope))
        case t.Member(element, domain):
            return contains(evaluator, domain, evaluator.value(element, scope), scope)
        case t.Definite(matrix, strict):
            return matrices.is_definite(evaluator.value(matrix, scope), strict)
        case t.ForAll(body, variable, domain):
            inside = (scope.with_index(variable.key, e) for e in elements(evaluator, domain, scope))
            return all(holds(evaluator, body, at) for at in inside)
    raise Uncomputable("a statement about a distribution cannot be tested at a point")


def decide(evaluator: Evaluator, fact: t.Fact, scope: Scope) -> bool:
    if isinstance(fact, t.Relation) and fact.left.scalar:
        gap = evaluator.scalar(fact.left, scope) - evaluator.scalar(fact.right, scope)
        return evaluator.branch(gap) in SIGNS[fact.sign]
    if isinstance(fact, t.Member) and isinstance(fact.domain, t.Interval):
        for _, end in ends_of(fact.domain):
            evaluator.branch(evaluator.scalar(fact.element, scope) - evaluator.scalar(end, scope))
    return holds(evaluator, fact, scope)


def matches(
    evaluator: Evaluator,
    quantifiers: Quantifiers,
    places: Sequence[t.Term],
    actual: Sequence[Value],
    scope: Scope,
) -> Scope | None:
    """The scope in which a quantified pattern's indices and arguments have the `actual` values, if any."""
    unbound = {variable for variable, _ in quantifiers}
    fixed = []
    for place, value in zip(places, actual, strict=True):
        if isinstance(place, t.Symbol) and place in unbound:
            unbound.remove(place)
            scope = scope.with_index(place.key, Bound(value))
        else:
            fixed.append((place, value))
    covered = all(
        are_equal(evaluator, evaluator.value(place, scope), value) for place, value in fixed
    ) and all(
        contains(evaluator, domain, evaluator.value(variable, scope), scope)
        for variable, domain in quantifiers
    )
    return scope if covered else None
