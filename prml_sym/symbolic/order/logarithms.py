"""Monotony of the logarithm, and its tangent: L >= 1 - exp(-L), for numbers and for determinants."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from math import gcd, lcm

from prml_sym.symbolic.atoms.elementary import EXP, LOG, exp, log
from prml_sym.symbolic.atoms.inverses import DETERMINANT, definiteness, determinant, inverse, matrix_of
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.matrix_products import added_up, chains
from prml_sym.symbolic.atoms.symbols import SYMBOL
from prml_sym.symbolic.form.factoring import factor, leading
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NONNEGATIVE,
    POSITIVE,
    Atom,
    Poly,
    magnitude,
    merged,
    raised,
)
from prml_sym.symbolic.order.algebra import has_guards, sides
from prml_sym.symbolic.order.definite import is_definite
from prml_sym.symbolic.order.search import Search

MOST_POWER = 8


def _is_logarithm(atom: Atom) -> bool:
    return atom[0].kind is LOG


def _logarithms(poly: Poly) -> dict[Poly, Poly]:
    """Each outermost logarithm that stands alone in its terms, with its coefficient."""
    groups = poly.grouped(_is_logarithm).items()
    return {alone: value for monomial, value in groups if (alone := Poly(poly.ring, {monomial: 1})).as_atom}


def by_exponentiating(search: Search, poly: Poly, strict: bool) -> bool:
    """L has the sign of exp(L) - 1."""
    numbers = [coefficient.constant for coefficient in _logarithms(poly).values()]
    counts = [number for number in numbers if number is not None]
    if not counts or len(counts) < len(numbers):
        return False
    scale = Fraction(
        lcm(*(count.denominator for count in counts)), gcd(*(count.numerator for count in counts))
    )
    return max(map(magnitude, counts)) * scale <= MOST_POWER and search.shows(exp(poly * scale) - 1, strict)


def by_taking_logarithms(search: Search, poly: Poly, strict: bool) -> bool:
    """Between two products, or where a factor is a root or the exponential of more than a symbol."""
    ring, easy = search.ring, search.within(1)
    pivots = [a for a in poly.atoms if a[0].kind is EXP and not ring.view(ring.open(a).operand, SYMBOL)]

    def gains(side: Poly) -> bool:
        powers = factor(side).powers
        return len(poly.terms) == 2 or any(base.as_atom in pivots or power % 1 for base, power in powers)

    if not any(
        atom[0].kind in (EXP, DETERMINANT) or power % 1 for monomial in poly.terms for atom, power in monomial
    ):
        return False
    return any(
        (gains(left) or gains(right))
        and easy.shows(left, True)
        and easy.shows(right, True)
        and search.shows(log(left) - log(right), strict)
        for left, right in sides(search, poly, pivots)
    )


def _multiples(poly: Poly, weight: Poly) -> Iterator[Poly]:
    """Quotients by `weight` of parts of `poly`: of logarithms alone, and then of all that it divides."""
    ring = poly.ring
    ratios = {alone: Fraction(leading(value)) / leading(weight) for alone, value in _logarithms(poly).items()}
    values = _logarithms(poly)
    yield ring.total(alone * ratio for alone, ratio in ratios.items() if values[alone] == weight * ratio)
    if len(weight.terms) == 1:
        ((divisor, number),) = weight.terms.items()
        divided = [(m, c) for m, c in poly.key if all(dict(m).get(atom) == power for atom, power in divisor)]
        yield ring.collect((merged(m, raised(divisor, -1)), c) for m, c in divided).over(number)


def below_logarithms(search: Search, poly: Poly) -> Iterator[tuple[Poly, bool]]:
    """Lower bounds from w L >= w (1 - exp(-L)) for w >= 0, each with whether it is strictly lower."""
    knowledge = search.knowledge
    values = [] if has_guards(poly) else _logarithms(poly).values()
    sizes = dict.fromkeys(size for v in values for size in (v, -v) if knowledge.has_sign(size, NONNEGATIVE))
    seen = set()
    for weight in sizes:
        for part in _multiples(poly, weight):
            lower = poly - weight * (part - 1 + exp(-part))
            if lower not in seen:
                seen.add(lower)
                yield lower, knowledge.is_positive(weight) and knowledge.is_nonzero(exp(part) - 1)


def by_tangent(search: Search, poly: Poly, strict: bool) -> bool:
    return any(search.shows_rest(lower, strict and not gap) for lower, gap in below_logarithms(search, poly))


def _count_of_determinants(poly: Poly) -> int:
    return sum(DETERMINANT in logarithm.kinds for logarithm in _logarithms(poly))


def by_determinant_tangent(search: Search, poly: Poly, strict: bool) -> bool:
    """ln|P| - ln|Q| >= size - tr(P^-1 Q) for positive definite P and Q, which may be the identity or a term.

    It is also at least 0 if P - Q is semidefinite.
    """
    ring, easy = search.ring, search.within(2)
    weights: dict[Matrix, Poly] = {}
    for alone, value in _logarithms(poly).items():
        view = ring.view(ring.open(alone.atoms[0]).operand, DETERMINANT)
        if view and is_definite(easy, matrix_of(view), True):
            weights[matrix_of(view)] = value
    others = dict.fromkeys(Matrix.identity(matrix.height) for matrix in weights)
    parts = (
        added_up([term], m.height, m.height) for m in weights if m.is_whole for term in chains(m).items()
    )
    others |= dict.fromkeys(part for part in parts if part not in weights and definiteness(part) == POSITIVE)
    inverted = {inverse(matrix): -value for matrix, value in weights.items()}
    signed = {**weights, **inverted}
    for larger, smaller in permutations([*signed, *others], 2):
        above, below = signed.get(larger), -signed.get(smaller, ring.zero)
        weight = below or above
        if not weight or larger.height != smaller.height or not easy.shows(weight):
            continue
        if above is not None and not search.knowledge.has_sign(above - weight, NONNEGATIVE):
            continue
        rest = poly - weight * (log(determinant(larger)) - log(determinant(smaller)))
        if _count_of_determinants(rest) >= _count_of_determinants(poly):
            continue
        if definiteness(larger - smaller) != ANY_SIGN and search.shows_rest(rest, strict):
            return True
        if search.shows_rest(rest + weight * (larger.height - (inverse(larger) @ smaller).trace()), strict):
            return True
    return False
