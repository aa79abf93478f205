"""Inequalities in one unknown, by the sign of a derivative between the unknown and another point.

The unknown gives way to a new symbol that runs over that whole interval, so no assumption about the unknown
is taken to hold on the way. The function is shown to be continuous there, and differentiable inside.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from prml_sym.symbolic.atoms.derivatives import derivative
from prml_sym.symbolic.atoms.elementary import EXP, LOG, exp, log
from prml_sym.symbolic.atoms.rewriting import replace_atom, views
from prml_sym.symbolic.atoms.special import ARCTAN, COSINE, ERF, SINE
from prml_sym.symbolic.atoms.sums import SUM
from prml_sym.symbolic.atoms.symbols import SYMBOL, Use, replace_symbol, scalar_symbol
from prml_sym.symbolic.form.budget import Undefined
from prml_sym.symbolic.form.factoring import GROUP, base_of, factor, reciprocal
from prml_sym.symbolic.form.polynomial import NEGATIVE, NONNEGATIVE, POSITIVE, ZERO, Atom, Poly
from prml_sym.symbolic.form.subscripts import subscripts
from prml_sym.symbolic.order.algebra import coefficients, unit
from prml_sym.symbolic.order.bounds import stated_bounds
from prml_sym.symbolic.order.search import Search, fresh_key
from prml_sym.terms.node import Key

SMOOTH_KINDS = (EXP, LOG, GROUP, SUM, SINE, COSINE, ARCTAN, ERF)
MOST_ANCHORS = 8


def unknowns(poly: Poly) -> list[Atom]:
    """Symbols' entries and sums, at any depth, that mention no bound variable. The newest come first."""
    found = [view.atom for view in views(poly, SYMBOL, SUM) if poly.variables.issuperset(view.atom[1])]
    return sorted(found, reverse=True)


@dataclass(frozen=True)
class Curve:
    """A goal as a function of a new symbol."""

    key: Key
    value: Poly

    @staticmethod
    def through(poly: Poly, atom: Atom, key: Key) -> Curve:
        return Curve(key, replace_atom(poly, atom, scalar_symbol(poly.ring, key)))

    @property
    def slope(self) -> Curve:
        one = self.value.ring.one
        return Curve(self.key, derivative(self.value, Use(self.key, one, one)))

    def at(self, point: Poly) -> Poly:
        return replace_symbol(self.value, self.key, lambda use: point)

    def is_regular(self, search: Search, is_smooth: bool) -> bool:
        """Whether it is continuous, or smooth, wherever the symbol is supposed to be."""
        for atom, power in dict.fromkeys(pair for monomial, _ in self.value.key for pair in monomial):
            if self.key not in atom[0].symbols:
                continue
            view, base = search.ring.open_afresh(atom), base_of(self.value, atom)
            if view.kind is not SYMBOL or view.label.key != self.key:
                ends = (end for span in atom[0].spans for end in span if end is not None)
                if view.kind not in SMOOTH_KINDS or any(self.key in end.symbols for end in ends):
                    return False
                if not Curve(self.key, view.operand).is_regular(search, is_smooth):
                    return False
            if view.kind is LOG and not search.shows_nonzero(view.operand):
                return False
            if power % 1 and not search.shows(base, is_smooth):
                return False
            if power < 0 and not search.shows_nonzero(base):
                return False
        return True


def _roots(poly: Poly, atom: Atom) -> Iterator[Poly]:
    """Where a factor is 0, if it or its exponential is linear in the atom or in the atom's exponential."""
    knowledge = poly.ring.knowledge
    for base in (base for base, power in factor(poly).powers if power > 0):
        inside = [other for other in base.atoms if atom[0].symbols <= other[0].symbols]
        powers = coefficients(base, inside[0]) if inside else {}
        if not powers.keys() <= {0, 1} or 1 not in powers or not knowledge.is_nonzero(powers[1]):
            continue
        view, level = poly.ring.open(inside[0]), base * reciprocal(powers[1])
        root = unit(poly, inside[0]) - level
        if all(other[0].kind is LOG for other in inside):
            unwrapped = exp(level) - 1
            yield from () if LOG in unwrapped.kinds else _roots(unwrapped, atom)
        elif len(inside) == 1 and view.atom == atom:
            yield root
        elif (
            len(inside) == 1
            and view.kind is EXP
            and view.operand.as_atom == atom
            and knowledge.is_positive(root)
        ):
            yield log(root)


def _anchors(search: Search, poly: Poly, atom: Atom) -> list[Poly]:
    """Points at which the goal seems to hold. This only guides the search."""
    ring = search.ring
    key = fresh_key(ring)
    moving = scalar_symbol(ring, key)
    with search.supposing(ZERO, moving - unit(poly, atom)):
        curve = Curve.through(poly, atom, key)
        roots = list(_roots(curve.slope.value, moving.atoms[0]))
    ends = (bound.value for bound in stated_bounds(search, atom))
    others = (unit(poly, other) for other in unknowns(poly) if other != atom)
    sharp, slack = [], []
    for anchor in list(dict.fromkeys((*roots, *ends, ring.zero, ring.one, *others)))[:MOST_ANCHORS]:
        with suppress(Undefined):
            value = curve.at(anchor)
            if not factor(value).number:
                sharp.append(anchor)
            elif search.within(2).shows(value):
                slack.append(anchor)
    return sharp or slack


def _worth_varying(search: Search, poly: Poly) -> Iterator[Atom]:
    """The unknowns that are inside a function, or have a power that no completed square deals with."""
    functions = (atom for atom in poly.atoms if atom[0].kind in SMOOTH_KINDS and atom[0].kind is not SUM)
    inside = {atom for function in functions for atom in unknowns(unit(poly, function))}
    for atom in unknowns(poly):
        is_curved = atom in inside or not coefficients(poly, atom).keys() <= {0, 1, 2}
        is_index = atom not in poly.atoms and any(unit(poly, atom) == value for _, value in subscripts(poly))
        if is_curved and not is_index and search.knowledge.is_defined(unit(poly, atom)):
            yield atom


def _rises(search: Search, poly: Poly, atom: Atom, anchor: Poly, direction: int, strict: bool) -> bool:
    """The goal, in the case that the atom lies at the anchor or on this side of it."""
    ring, easy = search.ring, search.within(2)
    key, point = fresh_key(ring), unit(poly, atom)
    moving = scalar_symbol(ring, key)
    between = ((moving - anchor) * direction, (point - moving) * direction)
    is_apart = search.knowledge.is_nonzero(point - anchor)
    with search.supposing(NONNEGATIVE, *between):
        curve = Curve.through(poly, atom, key)
        if not curve.is_regular(easy, False) or not easy.shows_rest(start := curve.at(anchor), False):
            return False
        must_rise = strict and not easy.shows(start, True)
        if must_rise and not is_apart:
            return False
        with search.supposing(POSITIVE, *between):
            return curve.is_regular(easy, True) and search.shows(curve.slope.value * direction, must_rise)


def by_derivative(search: Search, poly: Poly, strict: bool) -> bool:
    """The goal holds at an anchor, and grows on the way from there."""
    for atom in _worth_varying(search, poly):
        for anchor in _anchors(search, poly, atom):
            signs = search.knowledge.signs(unit(poly, atom) - anchor)
            directions = [turn for turn, side in ((1, POSITIVE), (-1, NEGATIVE)) if signs & side]
            is_usable = directions and search.knowledge.is_defined(anchor)
            if is_usable and all(_rises(search, poly, atom, anchor, turn, strict) for turn in directions):
                return True
    return False


def _is_concave(search: Search, poly: Poly, atom: Atom, ends: tuple[Poly, Poly], strict: bool) -> bool:
    ring, easy = search.ring, search.within(2)
    key, point = fresh_key(ring), unit(poly, atom)
    moving = scalar_symbol(ring, key)
    between = (moving - ends[0], ends[1] - moving)
    with search.supposing(NONNEGATIVE, *between):
        curve = Curve.through(poly, atom, key)
        if not curve.is_regular(easy, False) or not all(
            easy.shows_rest(curve.at(end), False) for end in ends
        ):
            return False
        must_bend = strict and not all(easy.shows(curve.at(end), True) for end in ends)
        if must_bend and not all(search.knowledge.is_nonzero(point - end) for end in ends):
            return False
        with search.supposing(POSITIVE, *between):
            return curve.is_regular(easy, True) and search.shows(-curve.slope.slope.value, must_bend)


def by_concavity(search: Search, poly: Poly, strict: bool) -> bool:
    """The goal holds at both ends of an unknown's interval, and is concave between them."""
    for atom in _worth_varying(search, poly):
        bounds = stated_bounds(search, atom)
        lowers, uppers = (dict.fromkeys(b.value for b in bounds if b.direction == turn) for turn in (1, -1))
        if any(_is_concave(search, poly, atom, (low, high), strict) for low in lowers for high in uppers):
            return True
    return False
