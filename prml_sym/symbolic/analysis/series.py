"""The binomial theorem, and the exponential, geometric and negative binomial series, each with its moments.

A term is read as a polynomial in its index k, times gamma functions of ±k, times powers with exponents linear
in k. The polynomial is written in falling factorials, and each of those only shifts the series.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from math import comb, factorial

from prml_sym.symbolic.analysis.dummies import Conditions
from prml_sym.symbolic.analysis.kernels import positive_power
from prml_sym.symbolic.atoms.elementary import EXP, POWER, exp, power
from prml_sym.symbolic.atoms.rewriting import containing, rebuilt, rewrite
from prml_sym.symbolic.atoms.special import RECIPROCAL_GAMMA, gamma, reciprocal_gamma
from prml_sym.symbolic.atoms.sums import SUM, flatten, summation
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.factoring import base_of, integer_power, lowest_terms
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NONNEGATIVE,
    NONZERO,
    Kind,
    Monomial,
    Poly,
    Signs,
    Variable,
    View,
    is_natural,
    mentioning,
    partition,
)
from prml_sym.symbolic.form.ring import Ring

MOST_DEGREE = 12
MOST_MISSING = 4


@dataclass
class SeriesTerm:
    """k^degree exp(rate k), times each base to slope k + offset, times 1/Γ(±k + offset) to some count."""

    ring: Ring
    rate: Poly
    degree: int = 0
    powers: list[tuple[Poly, int, Poly]] = field(default_factory=list)
    gammas: list[tuple[int, Poly, int]] = field(default_factory=list)

    def offsets(self, slope: int, count: int) -> list[Poly]:
        return [offset for own, offset, times in self.gammas if (own, times) == (slope, count)]

    def falling(self, start: Poly) -> Iterator[tuple[int, Poly]]:
        """Each d with the coefficient of j (j - 1) ... (j - d + 1) in k^degree, where k = start + j."""
        for d in range(self.degree + 1):
            steps = ((start + n) ** self.degree * ((-1) ** (d - n) * comb(d, n)) for n in range(d + 1))
            if difference := self.ring.total(steps):
                yield d, difference.over(factorial(d))

    def ratios(self, start: Poly, end: Poly | None) -> tuple[Poly, Poly, Poly]:
        """c, z and w, such that the powers make c z^(k - start) w^(end - k)."""
        scale, ahead, behind = exp(self.rate * start), exp(self.rate), self.ring.one
        for base, slope, offset in self.powers:
            if slope > 0 or self.ring.knowledge.is_nonzero(base):
                ahead *= integer_power(base, slope)
                scale *= _defined_power(base, start * slope + offset)
            elif end is not None:
                behind *= base**-slope
                scale *= _defined_power(base, end * slope + offset)
            else:
                raise Unsupported("a series in powers of something that may be zero")
        return scale, lowest_terms(ahead), behind


def _defined_power(base: Poly, exponent: Poly) -> Poly:
    knowledge = base.ring.knowledge
    is_finite = knowledge.is_nonzero(base) or knowledge.has_sign(exponent, NONNEGATIVE)
    if not is_finite or not (knowledge.is_integer(exponent) or knowledge.has_sign(base, NONNEGATIVE)):
        raise Unsupported("a power in a series that may have no value")
    return power(base, exponent)


def _linear(poly: Poly, variable: Variable) -> tuple[Poly, Poly] | None:
    groups, ring = poly.grouped(mentioning(variable)), poly.ring
    slope, offset = groups.pop(ring.index(variable).key[0][0], ring.zero), groups.pop((), ring.zero)
    return None if groups else (slope, offset)


def _term_of(ring: Ring, monomial: Monomial, variable: Variable) -> tuple[SeriesTerm, int] | None:
    """The term, and a sign that it leaves out. Every factor must mention the variable."""
    term, divisors = SeriesTerm(ring, ring.zero), list[Poly]()
    for atom, count in monomial:
        view = ring.open(atom)
        line = _linear(view.parts[-1], variable) if view.parts else None
        slope = None if line is None else line[0].constant
        is_whole = slope is not None and slope.denominator == count.denominator == 1
        if atom[0] == ring.index_head and is_natural(count):
            term.degree = int(count)
        elif view.kind is EXP and line:
            term.rate += line[0] * count
        elif view.kind is POWER and line and slope and is_whole and variable not in view.operand.variables:
            term.powers.append((view.operand, int(slope * count), line[1] * count))
        elif view.kind is RECIPROCAL_GAMMA and line and slope and is_whole and abs(slope) == 1:
            term.gammas.append((int(slope), line[1], int(count)))
        elif is_natural(-count) and -count <= MOST_DEGREE:
            divisors += [base_of(ring.one, atom)] * int(-count)
        else:
            return None
    sign = _divide(term, divisors, ring.index(variable))
    return (term, sign) if sign and term.degree <= MOST_DEGREE else None


def _divide(term: SeriesTerm, divisors: list[Poly], index: Poly) -> int:
    """Take the divisors into the factorials, by x Γ(x) = Γ(x + 1). The sign that this costs, or 0."""
    sign = 1
    while divisors:
        matches = (
            (place, turn)
            for place, (slope, offset, count) in enumerate(term.gammas)
            for turn in (1, -1)
            if count == 1 and (index * slope + offset) * turn in divisors
        )
        if (found := next(matches, None)) is None:
            return 0
        place, turn = found
        slope, offset, _ = term.gammas[place]
        divisors.remove((index * slope + offset) * turn)
        term.gammas[place], sign = (slope, offset + 1, 1), sign * turn
    return sign


def _binomial_sum(term: SeriesTerm, lower: Poly, upper: Poly) -> Poly | None:
    ring, knowledge = term.ring, term.ring.knowledge
    rising, falling = term.offsets(1, 1), term.offsets(-1, 1)
    if len(term.gammas) != 2 or not rising or not falling:
        return None
    start, end = 1 - rising[0], falling[0] - 1
    before, after = _missing(lower - start), _missing(end - upper)
    if before is None or after is None or not (knowledge.is_integer(start) and knowledge.is_integer(end)):
        return None
    count = end - start
    if before + after and not knowledge.has_sign(count + 1 - before - after, NONNEGATIVE):
        return None
    scale, ahead, behind = term.ratios(start, end)
    both = lowest_terms(ahead + behind)
    whole = ring.total(
        share * ahead**d * _defined_power(both, count - d) * reciprocal_gamma(count - d + 1)
        for d, share in term.falling(start)
    )
    for j in (*map(ring.coerce, range(before)), *(count - n for n in range(after))):
        powers = _defined_power(ahead, j) * _defined_power(behind, count - j)
        whole -= (
            (start + j) ** term.degree * powers * reciprocal_gamma(j + 1) * reciprocal_gamma(count - j + 1)
        )
    return scale * whole


def _missing(gap: Poly) -> int | None:
    """How many terms a range leaves out at one end. Terms beyond the factorials' own range are 0."""
    if gap.ring.knowledge.has_sign(-gap, NONNEGATIVE):
        return 0
    count = gap.constant
    return int(count) if count is not None and count <= MOST_MISSING else None


def with_binomials_summed(poly: Poly) -> Poly:
    ring = poly.ring

    def build(view: View) -> Poly:
        if view.kind is not SUM:
            return rebuilt(view)
        return ring.total(_summed(ring, monomial, view.bound) * c for monomial, c in view.operand.key)

    if not {SUM, RECIPROCAL_GAMMA} <= poly.kinds:
        return poly
    return rewrite(poly, lambda atom: containing(SUM)(atom) and RECIPROCAL_GAMMA in atom[0].kinds, build)


def _summed(ring: Ring, monomial: Monomial, bound: tuple[Variable, ...]) -> Poly:
    for variable in bound:
        own, rest = partition(monomial, mentioning(variable))
        found = _term_of(ring, own, variable)
        try:
            value = found and _binomial_sum(found[0], *ring.bounds(variable))
        except Unsupported:
            continue
        if found and value is not None:
            return summation(value * ring.monomial(rest, found[1]), *(v for v in bound if v != variable))
    return summation(ring.monomial(monomial), *bound)


class SeriesKind(Kind):
    """A series of one monomial with no closed form. Like an integral's atom it may diverge."""

    is_continuous = False

    def rebuild(self, view: View) -> Poly:
        return infinite_sum(view.operand, view.bound[0], Conditions())

    def signs(self, view: View) -> Signs:
        return signs_of_total(view.operand)


SERIES = SeriesKind()


def signs_of_total(term: Poly) -> Signs:
    signs = term.ring.knowledge.signs(term)
    return ANY_SIGN if signs & NONZERO == NONZERO else signs


def _series_atom(ring: Ring, monomial: Monomial, variable: Variable) -> Poly:
    return ring.atom(SERIES, None, (ring.monomial(monomial),), (variable,))


def infinite_sum(body: Poly, variable: Variable, conditions: Conditions) -> Poly:
    ring = body.ring
    lower, upper = ring.spans[variable]
    if lower is None or upper is not None or not ring.knowledge.is_integer(lower):
        raise Unsupported("a series with no first term")
    groups, total = body.grouped(mentioning(variable)), ring.zero
    kernels = {partition(monomial, lambda atom: atom[0] == ring.index_head)[1] for monomial in groups}
    for monomial, coefficient in groups.items():
        factors, inner = flatten(ring, monomial)
        own, rest = partition(factors, mentioning(variable))
        is_alone = len(kernels) == 1 and not inner and ring.knowledge.is_nonzero(coefficient)
        found, value = _term_of(ring, own, variable), None
        with suppress(Unsupported):
            value = (
                _series(found[0], lower, conditions if is_alone else conditions.unwritten) if found else None
            )
        value = value * found[1] if found and value is not None else _series_atom(ring, own, variable)
        total += summation(value * ring.monomial(rest), *inner) * coefficient
    return total


def _series(term: SeriesTerm, lower: Poly, conditions: Conditions) -> Poly | None:
    """The sum over j of z^j Γ(r + j) / j!, in which both gamma functions, or the first, may be absent."""
    ring, below, above = term.ring, term.offsets(1, 1), term.offsets(1, -1)
    if len(below) + len(above) != len(term.gammas) or not len(above) <= len(below) <= 1:
        return None
    start = 1 - below[0] if below else lower
    missing = _missing(lower - start)
    if missing is None or not ring.knowledge.is_integer(start):
        return None
    scale, ratio, _ = term.ratios(start, None)
    if below and not above:
        weights = [ring.one] * missing
        whole = ring.total(share * ratio**d for d, share in term.falling(start)) * exp(ratio)
    else:
        shape = start + above[0] if above else ring.one
        # With a shape below 1 the series may converge at the ends too.
        asked = conditions.unwritten if above else conditions
        if not ring.knowledge.is_positive(shape) or not asked.are_positive(1 - ratio, 1 + ratio):
            return None
        weights = [gamma(shape + j) for j in range(missing)]
        whole = ring.total(
            share * ratio**d * gamma(shape + d) * positive_power(1 - ratio, -shape - d)
            for d, share in term.falling(start)
        )
    for j, weight in enumerate(weights):
        whole -= ((start + j) ** term.degree * ratio**j * weight).over(factorial(j))
    return scale * whole
