"""Bounds on single atoms: from assumptions, from the ranges of functions, and by ball arithmetic."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import flint

from prml_sym.symbolic.atoms.elementary import EXP, LOG, PI, pi
from prml_sym.symbolic.atoms.products import PRODUCT
from prml_sym.symbolic.atoms.rewriting import substitute, views
from prml_sym.symbolic.atoms.special import ARCTAN, COSINE, ERF, SINE
from prml_sym.symbolic.atoms.sums import SUM, is_flattenable
from prml_sym.symbolic.form.factoring import GROUP, reciprocal
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import (
    NEGATIVE,
    NONNEGATIVE,
    POSITIVE,
    ZERO,
    Atom,
    Poly,
    Rational,
    View,
    is_natural,
)
from prml_sym.symbolic.form.subscripts import Subscript, assignments, candidates, subscripts
from prml_sym.symbolic.order.algebra import coefficients, unit
from prml_sym.symbolic.order.search import Search, wanted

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
    for fact in (*knowledge.about(((atom, 1),)), Known(alone, knowledge.signs(alone))):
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
    view = ring.open_afresh(atom)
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
            ring.budget.spend(int(max(powers)))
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


def by_scaling(search: Search, poly: Poly, strict: bool) -> bool:
    """The assumptions may bound a positive multiple of the goal, as they do a weighted penalty."""
    knowledge, own = search.knowledge, next((set(monomial) for monomial, _ in poly.key if monomial), set())
    stated = (m for fact in knowledge.facts if fact.sources and not fact.variables for m, _ in fact.poly.key)
    extras = dict.fromkeys(tuple(f for f in m if f not in own) for m in stated if own and own < set(m))
    scales = (scale for scale in map(search.ring.monomial, extras) if not scale.variables)
    return any(
        knowledge.is_positive(scale)
        and knowledge.is_defined(scale)
        and knowledge.has_sign(poly * scale, wanted(strict))
        for scale in scales
    )


def by_terms_of_sums(search: Search, poly: Poly, strict: bool) -> bool:
    """A sum of terms that are not negative is at least each of them. Sums in assumed equations count too."""
    equations = [equation.poly for equation in search.equations]
    places = subscripts(poly)
    sums = [view for view in views(poly, SUM) if poly.variables.issuperset(view.atom[1])]
    sums += [
        view
        for equation in equations
        for view in views(equation, SUM)
        if not view.operand.symbols.isdisjoint(poly.symbols)
    ]
    gaps = [gap for view in sums for gap in _sum_less_a_term(search, view, places)]
    gaps = [gap for gap in dict.fromkeys(gaps) if not search.knowledge.has_sign(gap, NONNEGATIVE)]
    with search.supposing(NONNEGATIVE, *gaps):
        return bool(gaps) and search.shows(poly, strict)


def _sum_less_a_term(search: Search, view: View, places: list[Subscript]) -> Iterator[Poly]:
    """For each term that the subscripts pick out, if no term is negative."""
    knowledge = search.knowledge
    if not is_flattenable((view.atom, 1)):
        return
    options = {v: candidates(view.operand, v, places) for v in (*view.atom[1], *view.bound)}
    for values in assignments(options):
        if knowledge.applies(Known(view.operand), values):
            total = substitute(view.raised(), values)
            general = substitute(view.operand, {variable: values[variable] for variable in view.atom[1]})
            if knowledge.is_defined(total) and knowledge.has_sign(general, NONNEGATIVE):
                yield total - substitute(view.operand, values)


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
