"""Bounds on single atoms, from the assumptions and from the ranges of functions, and their use in products."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import flint

from prml_sym.symbolic.elementary import EXP, LOG, PI, pi
from prml_sym.symbolic.factoring import GROUP, reciprocal
from prml_sym.symbolic.knowledge import Known
from prml_sym.symbolic.order.algebra import coefficients, unit
from prml_sym.symbolic.order.search import Search
from prml_sym.symbolic.polynomial import (
    NEGATIVE,
    NONNEGATIVE,
    POSITIVE,
    ZERO,
    Atom,
    Poly,
    Rational,
    is_natural,
)
from prml_sym.symbolic.products import PRODUCT
from prml_sym.symbolic.rewriting import views
from prml_sym.symbolic.special import ARCTAN, COSINE, ERF, SINE
from prml_sym.symbolic.sums import SUM, is_flattenable

BITS = 256


class Bound(NamedTuple):
    """`direction * (atom - value)` is at least 0 or, if `strict`, more."""

    value: Poly
    direction: int
    strict: bool


def stated_bounds(search: Search, atom: Atom) -> list[Bound]:
    """From the facts that are linear in the atom, and from its sign."""
    knowledge, alone = search.knowledge, unit(search.ring.one, atom)
    found = []
    for fact in (*knowledge._about(((atom, 1),)), Known(alone, knowledge.signs(alone))):
        powers = coefficients(fact.poly, atom)
        if not powers.keys() <= {0, 1} or not knowledge.is_defined(fact.poly):
            continue
        slope = knowledge.signs(powers[1])
        for turn, excluded in ((1, NEGATIVE), (-1, POSITIVE)):
            if slope in (POSITIVE, NEGATIVE) and not fact.signs & excluded:
                knowledge.used |= fact.sources
                value = -powers.get(0, search.ring.zero) * reciprocal(powers[1])
                found.append(Bound(value, turn if slope == POSITIVE else -turn, not fact.signs & ZERO))
    return list(dict.fromkeys(found))


def _range_of_function(search: Search, atom: Atom) -> Iterator[Bound]:
    ring = search.ring
    view = ring.open(atom)
    if view.kind in (SINE, COSINE, ERF, ARCTAN):
        limit = pi(ring).over(2) if view.kind is ARCTAN else ring.one
        yield from (Bound(-limit * turn, turn, view.kind in (ERF, ARCTAN)) for turn in (1, -1))
    elif view.kind is EXP:
        yield Bound(1 + view.operand, 1, False)
    elif view.kind is PRODUCT and search.knowledge.is_defined(view.operand):
        if search.shows(view.operand - 1):
            yield Bound(ring.one, 1, False)
        elif search.shows(view.operand) and search.shows(1 - view.operand):
            yield Bound(ring.one, -1, False)


def by_a_bound(search: Search, poly: Poly, strict: bool) -> bool:
    """p(x) = p(b) + (x - b) q, for a bound b on the atom x."""
    ring = search.ring
    for atom in poly.atoms:
        powers = coefficients(poly, atom)
        if not all(power == 0 or is_natural(power) for power in powers):
            continue
        for bound in (*stated_bounds(search, atom), *_range_of_function(search, atom)):
            value = quotient = ring.zero
            for power in range(int(max(powers)), -1, -1):
                quotient = quotient * unit(poly, atom) + value
                value = value * bound.value + powers.get(power, ring.zero)
            slope, easy = quotient * bound.direction, search.within(1)
            if easy.shows(slope) and search.shows(
                value, strict and not (bound.strict and easy.shows(slope, True))
            ):
                return True
    return False


def terms_below_their_sums(search: Search, polys: list[Poly]) -> list[Known]:
    """A sum of terms that are not negative is at least each of them."""
    ring, knowledge = search.ring, search.knowledge
    found = {}
    for atom in (view.atom for poly in polys for view in views(poly, SUM)):
        spans = [ring.spans[variable] for variable in atom[1]]
        ends = (end for span in spans for end in span if end is not None)
        if atom[0] in found or not is_flattenable((atom, 1)) or any(end.variables for end in ends):
            continue
        free = tuple(ring.variable(*span) for span in spans)
        total = unit(ring.one, atom).renamed(dict(zip(atom[1], free, strict=True)))
        view = ring.open_afresh(total.atoms[0])
        if knowledge.has_sign(view.operand, NONNEGATIVE) and knowledge.is_defined(total):
            found[atom[0]] = Known(total - view.operand, NONNEGATIVE, (*free, *view.bound))
    return list(found.values())


def is_numerical(poly: Poly) -> bool:
    return poly.kinds <= {PI, EXP, LOG, GROUP}


def by_enclosure(search: Search, poly: Poly, strict: bool) -> bool:
    """A constant, by ball arithmetic."""
    with flint.ctx.workprec(BITS):
        return bool(_enclosure(poly) > 0)


def _ball(number: Rational) -> flint.arb:
    return flint.arb(flint.fmpq(number.numerator, number.denominator))


def _enclosure(poly: Poly) -> flint.arb:
    total = flint.arb(0)
    for monomial, coefficient in poly.key:
        term = _ball(coefficient)
        for atom, exponent in monomial:
            view = poly.ring.open(atom)
            inside = flint.arb.pi() if view.kind is PI else _enclosure(view.operand)
            value = inside.exp() if view.kind is EXP else abs(inside).log() if view.kind is LOG else inside
            term *= value ** _ball(exponent)
        total += term
    return total
