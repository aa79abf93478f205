"""Definite integrals from elementary antiderivatives.

An antiderivative is sought as a combination of candidates built from the integrand's own atoms (the parallel
Risch heuristic), and checked by differentiating. It is used only if it is known to be defined and continuous
throughout the interval, and its values at the ends are limits from inside.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import ceil, prod

from prml_sym.symbolic.analysis.dummies import Dummy, has_arbitrary_function
from prml_sym.symbolic.analysis.limits import one_sided_limit
from prml_sym.symbolic.atoms.elementary import EXP, LOG, log, rational_power
from prml_sym.symbolic.atoms.special import ARCTAN, COSINE, ERF, SINE
from prml_sym.symbolic.atoms.symbols import SYMBOL, symbol_entry, use_of
from prml_sym.symbolic.form.factoring import GROUP, denominator, lowest_terms, reciprocal, times, together
from prml_sym.symbolic.form.polynomial import POSITIVE, Atom, Monomial, Poly, is_natural, partition

MOST_CANDIDATES = 60
BUDGET_FOR_AN_ANTIDERIVATIVE = 12_000
HALF = Fraction(1, 2)


def by_antiderivative(term: Poly, dummy: Dummy) -> Poly | None:
    """The dummy must be known to lie in its region."""
    ring, (form, lower, upper) = dummy.ring, dummy.region
    if form != "line" or not all(kind.is_continuous for kind in term.kinds):
        return None
    with ring.budget.attempt(BUDGET_FOR_AN_ANTIDERIVATIVE):
        primitive = antiderivative(term, dummy)
        if primitive is None or not all(
            ring.knowledge.is_defined(ring.monomial(m)) for m in dummy.grouped(primitive)
        ):
            return None
        if dummy.extent == POSITIVE:
            return one_sided_limit(primitive, dummy, upper, -1) - one_sided_limit(primitive, dummy, lower, 1)
        assert lower is not None and upper is not None
        return dummy.at(primitive, upper) - dummy.at(primitive, lower)
    return None


def antiderivative(term: Poly, dummy: Dummy) -> Poly | None:
    candidates = list(
        dict.fromkeys(c for monomial in dummy.grouped(term) for c in _candidates(monomial, dummy))
    )
    if len(candidates) > 2 * MOST_CANDIDATES:
        return None
    slopes = [dummy.slope(candidate) for candidate in candidates]
    shares = _solved(term, slopes, dummy) if candidates else None
    if shares is None:
        return None
    primitive = term.ring.total(map(Poly.__mul__, candidates, shares))
    return None if together(dummy.slope(primitive) - term)[0] else primitive


def _candidates(monomial: Monomial, dummy: Dummy) -> Iterator[Poly]:
    ring, term = dummy.ring, dummy.ring.monomial(monomial)
    if has_arbitrary_function(term, dummy):
        yield from _undifferentiated(monomial, dummy) if len(dummy.region.parts) == 2 else ()
        return
    fixed = tuple((atom, e) for atom, e in monomial if atom[0].kind is EXP or not is_natural(e))
    free = tuple(factor for factor in monomial if factor not in fixed)
    bases = _bases(term, dummy)
    degrees = _degrees(free, bases, dummy)
    exponent = ring.total(ring.open(atom).operand * e for atom, e in fixed if atom[0].kind is EXP)
    if _coefficients(exponent, dummy) and any(base != dummy.value for base in bases):
        return  # A Gaussian over a denominator is common, costly, and has no elementary antiderivative.
    if prod(degree + 1 for degree in degrees.values()) > MOST_CANDIDATES:
        return
    for exponents in product(*(range(degree + 1) for degree in degrees.values())):
        factors = tuple(sorted((atom, e) for atom, e in zip(degrees, exponents, strict=True) if e))
        yield ring.monomial(fixed) * ring.monomial(factors)
    for base in bases:
        yield log(base)
        yield from _arctangent(base, dummy)
    yield from _error_function(exponent, dummy)
    for atom in (atom for atom, _ in free if atom[0].kind is ERF):
        bell = ERF.slope(ring.open(atom)) * ring.monomial(fixed)
        yield from (bell * dummy.value**power for power in range(degrees[dummy.value.atoms[0]]))


def _undifferentiated(monomial: Monomial, dummy: Dummy) -> Iterator[Poly]:
    """The monomial with one derivative less on a function of a scalar, or a power more of that function."""
    ring = dummy.ring
    for place, (atom, exponent) in enumerate(monomial):
        if atom[0].kind is SYMBOL and atom[0].label.partials and exponent == 1:
            use = use_of(ring.open(atom))
            lower = symbol_entry(use._replace(partials=use.partials[1:]))
            yield ring.monomial(monomial[:place] + monomial[place + 1 :]) * lower


def _bases(term: Poly, dummy: Dummy) -> list[Poly]:
    """The denominators of the term's derivative."""
    ring = dummy.ring
    slopes = (dummy.slope(ring.monomial(((atom, 1),))) for atom in term.atoms if atom[0].kind is not GROUP)
    found = [atom for poly in (term, *slopes) for atom, _ in denominator(poly)]
    found += [atom for atom in term.atoms if atom[0].kind is GROUP]
    chosen = (atom for atom in dict.fromkeys(found) if dummy.variable in atom[1] and atom[0].kind is not EXP)
    return [
        ring.open(atom).operand if atom[0].kind is GROUP else ring.monomial(((atom, 1),)) for atom in chosen
    ]


def _degrees(free: Monomial, bases: list[Poly], dummy: Dummy) -> dict[Atom, int]:
    """How high each atom may stand in a numerator."""
    degrees = {atom: int(exponent) + (atom[0].kind in (LOG, ARCTAN, ERF)) for atom, exponent in free}
    own = dummy.value.atoms[0]
    degrees[own] = degrees.get(own, 0) + 1
    for base in bases:
        for atom in (atom for atom in base.atoms if dummy.variable in atom[1] and atom[0].kind is not GROUP):
            highest = max(dict(monomial).get(atom, 0) for monomial in base.terms)
            degrees[atom] = degrees.get(atom, 0) + ceil(highest)
    waves: dict[Poly, int] = {}
    for atom in (atom for atom in degrees if atom[0].kind in (SINE, COSINE)):
        angle = dummy.ring.open(atom).operand
        waves[angle] = waves.get(angle, 0) + degrees[atom]
    for angle, degree in waves.items():
        degrees[SINE.of(angle).atoms[0]], degrees[COSINE.of(angle).atoms[0]] = degree, 1
    return degrees


def _coefficients(poly: Poly, dummy: Dummy) -> tuple[Poly, Poly, Poly] | None:
    """If `poly` is a x^2 + b x + c, then a, b and c."""
    groups, zero = dummy.grouped(poly), poly.ring.zero
    a, b, c = (groups.pop((dummy.value**power).key[0][0], zero) for power in (2, 1, 0))
    return None if groups or not a else (a, b, c)


def _arctangent(base: Poly, dummy: Dummy) -> Iterator[Poly]:
    if found := _coefficients(base, dummy):
        a, b, c = found
        if dummy.ring.knowledge.is_positive(gap := 4 * a * c - b * b):
            yield ARCTAN.at((2 * a * dummy.value + b) * rational_power(gap, -HALF))


def _error_function(exponent: Poly, dummy: Dummy) -> Iterator[Poly]:
    if (found := _coefficients(exponent, dummy)) and dummy.ring.knowledge.is_positive(-found[0]):
        a, b, _ = found
        yield ERF.at((dummy.value + b * reciprocal(2 * a)) * rational_power(-a, HALF))


Row = dict[int, Poly]
"""One linear equation: each unknown's coefficient, and at `TARGET` the right side."""
TARGET = -1


def _solved(target: Poly, columns: list[Poly], dummy: Dummy) -> list[Poly] | None:
    """Constants with which the columns add up to the target. Only what is known not to be 0 divides."""
    ring, polys = dummy.ring, [target, *columns]
    while below := _common_denominator(polys, dummy):
        polys = [times(poly, below) for poly in polys]
    rows: dict[Monomial, Row] = {}
    for column, poly in enumerate(polys, TARGET):
        for monomial, coefficient in dummy.grouped(poly).items():
            rows.setdefault(monomial, {})[column] = coefficient
    pending, pivots = list(rows.values()), dict[int, Row]()
    for column in range(len(columns)):
        usable = (row for row in pending if column in row and ring.knowledge.is_nonzero(row[column]))
        pivot = min(usable, key=lambda row: (row[column].constant is None, len(row)), default=None)
        if pivot is not None:
            scale = reciprocal(pivot[column])
            unit = {other: lowest_terms(entry * scale) for other, entry in pivot.items()}
            pending = [_reduced(row, column, unit) for row in pending if row is not pivot]
            pivots = {done: _reduced(row, column, unit) for done, row in pivots.items()} | {column: unit}
    if any(TARGET in row for row in pending):
        return None
    return [pivots.get(column, {}).get(TARGET, ring.zero) for column in range(len(columns))]


def _common_denominator(polys: list[Poly], dummy: Dummy) -> Monomial:
    units = Poly(dummy.ring, {monomial: 1 for poly in polys for monomial in poly.terms})
    return partition(denominator(units), lambda atom: dummy.variable in atom[1])[0]


def _reduced(row: Row, column: int, unit: Row) -> Row:
    if column not in row:
        return row
    zero = row[column].ring.zero
    entries = ((n, lowest_terms(row.get(n, zero) - unit.get(n, zero) * row[column])) for n in row | unit)
    return {n: entry for n, entry in entries if entry and n != column}
