"""Tactics that treat atoms as unknown numbers: factors, completed squares, squaring, and cases."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from prml_sym.symbolic.atoms.elementary import ABS, EXP, SIGN
from prml_sym.symbolic.atoms.rewriting import map_atoms, replace_atom, views
from prml_sym.symbolic.form.factoring import assemble, factor
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    ZERO,
    Atom,
    Poly,
    Rational,
    Signs,
    is_guard,
)
from prml_sym.symbolic.order.search import Search

HALF = Fraction(1, 2)


def unit(like: Poly, atom: Atom) -> Poly:
    return Poly(like.ring, {((atom, 1),): 1})


def coefficients(poly: Poly, atom: Atom) -> dict[Rational, Poly]:
    """The coefficient of each power of an outermost atom."""
    groups = poly.grouped(lambda other: other == atom)
    return {monomial[0][1] if monomial else 0: coefficient for monomial, coefficient in groups.items()}


def has_guards(poly: Poly) -> bool:
    return any(map(is_guard, poly.atoms))


def is_irreducible(poly: Poly) -> bool:
    _, powers = factor(poly)
    return len(powers) == 1 and powers[0][1] == 1


def is_product(poly: Poly) -> bool:
    """Whether its numerator is more than one irreducible sum and single atoms."""
    return sum(power for base, power in factor(poly).powers if power > 0 and len(base.terms) > 1) != 1


def by_factors(search: Search, poly: Poly, strict: bool) -> bool:
    number, powers = factor(poly)
    if not number:
        return not strict
    denominators = [base for base, exponent in powers if exponent < 0]
    with search.supposing(
        POSITIVE | NEGATIVE, *(b for b in denominators if not search.knowledge.is_nonzero(b))
    ):
        even = [base for base, exponent in powers if exponent % 2 != 1]
        if strict and not all(map(search.shows_nonzero, even)):
            return False
        odd = sorted(
            (base for base, exponent in powers if exponent % 2 == 1), key=lambda base: len(base.terms)
        )
        odd.sort(key=lambda base: search.knowledge.signs(base) & (POSITIVE | NEGATIVE) == POSITIVE | NEGATIVE)
        return _product_has_sign(search, odd, 1 if number > 0 else -1, strict, denominators)


def _product_has_sign(
    search: Search, bases: list[Poly], direction: int, strict: bool, below: list[Poly]
) -> bool:
    if not bases:
        return direction > 0
    first, *others = bases
    restored = _over_own_denominators(first, below)
    for inner, form in ((search.within(1 if restored else 0), first), (search, restored or first)):
        for turn in (1, -1) if others else (direction,):
            if inner.shows(form * turn, strict):
                return _product_has_sign(search, others, direction * turn, strict, below)
    if not others or (strict and not search.knowledge.is_nonzero(first)):
        return False
    for turn in (1, -1):
        with search.supposing(POSITIVE, first * turn):
            if not _product_has_sign(search, others, direction * turn, strict, below):
                return False
    return True


def _over_own_denominators(base: Poly, below: list[Poly]) -> Poly | None:
    """A factor such as f(a) - f(b) as it was before its denominators were cleared, if it has some of them."""
    own = [
        other for other in below if other.symbols <= base.symbols and base.ring.knowledge.is_positive(other)
    ]
    is_worthwhile = any(len(other.terms) > 1 for other in own) and len(own) < len(below) and EXP in base.kinds
    return base * assemble(base, [(other, -1) for other in own]) if is_worthwhile else None


def by_coefficients(search: Search, poly: Poly, strict: bool) -> bool:
    """A polynomial in something that is not negative, with no negative coefficient."""
    for atom in poly.atoms:
        powers = coefficients(poly, atom)
        signs = {
            power: search.knowledge.signs(search.ring.monomial(((atom, power),))) for power in powers if power
        }
        if len(powers) < 2 or any(found & NEGATIVE for found in signs.values()):
            continue
        if all(map(search.shows, sorted(powers.values(), key=lambda part: len(part.terms)))):
            sure = [part for power, part in powers.items() if signs.get(power, POSITIVE) == POSITIVE]
            if not strict or any(search.shows(part, True) for part in sure):
                return True
    return False


def by_completing_a_square(search: Search, poly: Poly, strict: bool) -> bool:
    """4a(a x^2 + b x + c) = (2a x + b)^2 + 4ac - b^2, where x is a power of an atom."""
    for atom in poly.atoms:
        powers = coefficients(poly, atom)
        top = max(powers)
        middle = Fraction(top) / 2
        if top <= 0 or middle not in powers or not powers.keys() <= {0, middle, top}:
            continue
        a, b, c = powers[top], powers[middle], powers.get(0, search.ring.zero)
        if not search.within(2).shows(a):
            continue
        gap = 4 * a * c - b * b
        if not search.within(2).shows(a, True):
            if search.shows(gap, strict) and search.shows(c):
                return True
            continue
        slope = 2 * a * search.ring.monomial(((atom, middle),)) + b
        if search.shows(gap, strict and not search.knowledge.is_nonzero(slope)):
            return True
    return False


def sides(search: Search, poly: Poly, pivots: list[Atom]) -> Iterator[tuple[Poly, Poly]]:
    """Ways to write `poly` as one side minus another, by the signs of its terms or by which have a pivot."""
    terms = list(poly.summands())
    above = search.ring.total(term for term in terms if search.knowledge.has_sign(term, NONNEGATIVE))
    below = search.ring.total(-term for term in terms if search.knowledge.has_sign(term, NONPOSITIVE))
    splits = [(above, above - poly), (poly + below, below)]
    for atom in pivots:
        rest = coefficients(poly, atom).get(0, search.ring.zero)
        splits += [(poly - rest, -rest), (rest, rest - poly)]
    return (split for split in dict.fromkeys(splits) if all(split))


def is_root(poly: Poly, atom: Atom) -> bool:
    return any(power % 1 == HALF for power in coefficients(poly, atom))


def by_squaring(search: Search, poly: Poly, strict: bool) -> bool:
    """l >= r follows from l >= 0 and l^2 >= r^2."""
    roots = [atom for atom in poly.atoms if is_root(poly, atom)]
    for left, right in sides(search, poly, roots) if roots else ():
        squared = left * left - right * right
        is_simpler = _count_of_roots(squared) < _count_of_roots(poly)
        if is_simpler and search.within(2).shows(left) and search.shows(squared, strict):
            return True
    return False


def _count_of_roots(poly: Poly) -> int:
    return len({tuple(atom for atom, power in monomial if power % 1) for monomial in poly.terms} - {()})


def by_guard(search: Search, poly: Poly, strict: bool) -> bool:
    """Where an outermost guard holds, and where it fails."""
    ring = search.ring
    guards = [ring.open(atom) for atom in poly.atoms if is_guard(atom)]
    view = next((view for view in guards if search.knowledge.is_defined(view.operand)), None)
    if view is None:
        return False

    def case(signs: Signs, value: Poly) -> bool:
        with search.supposing(signs, view.operand):
            return search.shows(map_atoms(poly, lambda atom: atom == view.atom, lambda atom: value), strict)

    return case(ANY_SIGN & ~view.label, ring.zero) and case(view.label, ring.one)


def by_sign_cases(search: Search, poly: Poly, strict: bool) -> bool:
    """An absolute value or a sign, for each sign of its operand. Maxima and minima are absolute values."""
    free = [view for view in views(poly, ABS, SIGN) if view.operand.variables <= poly.variables]
    usable = [view for view in free if search.knowledge.is_defined(view.operand)]
    if not usable:
        return False
    view = usable[-1]
    size = view.operand if view.kind is ABS else search.ring.one

    def case(signs: Signs, value: Poly) -> bool:
        if not search.knowledge.signs(view.operand) & signs:
            return True
        with search.supposing(signs, view.operand):
            return search.shows(replace_atom(poly, view.atom, value), strict)

    if view.kind is ABS:
        return case(NONNEGATIVE, size) and case(NEGATIVE, -size)
    return case(POSITIVE, size) and case(NEGATIVE, -size) and case(ZERO, search.ring.zero)


def by_values(search: Search, poly: Poly, strict: bool) -> bool:
    """Each value of something that has only a few."""
    for atom in poly.atoms:
        if values := search.knowledge.values(atom):
            return all(_at_value(search, poly, atom, value, strict) for value in values)
    return False


def _at_value(search: Search, poly: Poly, atom: Atom, value: Rational, strict: bool) -> bool:
    with search.supposing(ZERO, unit(poly, atom) - value):
        return search.shows(replace_atom(poly, atom, search.ring.coerce(value)), strict)
