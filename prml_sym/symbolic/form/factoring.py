"""Common denominators and irreducible factors. Distinct atoms count as independent unknowns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import floor, inf, lcm
from typing import Any, NamedTuple

import flint

from prml_sym.symbolic.form.budget import Undefined
from prml_sym.symbolic.form.polynomial import (
    NONNEGATIVE,
    Atom,
    Kind,
    Monomial,
    Poly,
    Rational,
    Signs,
    View,
    Writer,
    is_guard,
    is_natural,
    merged,
    number_power,
    outline,
    raised,
    whole,
)
from prml_sym.terms.nodes import Term

MOST_FACTORED_TERMS = 400
MOST_FACTORED_DEGREE = 40


class GroupKind(Kind):
    """A polynomial, or a prime, kept whole because its exponent is negative or fractional."""

    def rebuild(self, view: View) -> Poly:
        return view.operand

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        return of(view.operand)

    def signs(self, view: View) -> Signs:
        return view.ring.knowledge.signs(view.operand)

    def window(self, parts: tuple[Poly, ...]) -> tuple[float, float]:
        return (-inf if parts[0].constant is None else 0, 1)

    def fold(self, view: View, exponent: Rational) -> Poly:
        count = floor(exponent)
        number = view.operand.constant
        taken = view.operand**count if number is None else number_power(number, count)
        return view.raised(exponent - count) * taken

    def to_term(self, view: View, writer: Writer) -> Term:
        return writer.term(view.operand)


GROUP = GroupKind()


class Factored(NamedTuple):
    """`number` times each base to its exponent. A base is one atom, a prime, or an irreducible polynomial."""

    number: Rational
    powers: tuple[tuple[Poly, Rational], ...]


def base_of(poly: Poly, atom: Atom) -> Poly:
    return poly.ring.open(atom).operand if atom[0].kind is GROUP else Poly(poly.ring, {((atom, 1),): 1})


def base_power(base: Poly, exponent: Rational) -> Poly:
    """A factor's base to a power. If the exponent is a fraction, the base must not be negative."""
    if exponent.denominator == 1 and exponent >= 0:
        return base ** int(exponent)
    atom = base.as_atom or base.ring.atom(GROUP, None, (base,)).atoms[0]
    return base.ring.monomial(((atom, whole(exponent)),))


def leading(poly: Poly) -> Rational:
    """The coefficient of a term chosen, where possible, without regard to the variables' names."""
    return poly.terms[min(poly.terms, key=lambda monomial: (outline(monomial), monomial))]


def denominator(poly: Poly) -> Monomial:
    """The least product of atoms known not to be 0 that leaves none of them with a negative exponent."""
    lowest: dict[Atom, Rational] = {}
    for monomial in poly.terms:
        for atom, exponent in monomial:
            if exponent < lowest.get(atom, 0) and (
                not any(is_guard(other) for other, _ in monomial)
                or poly.ring.knowledge.is_nonzero(base_of(poly, atom))
            ):
                lowest[atom] = exponent
    # Whole powers only: a fractional one would be wrong for terms in which the atom may be negative.
    return tuple(sorted((atom, -floor(exponent)) for atom, exponent in lowest.items()))


def times(poly: Poly, factors: Monomial) -> Poly:
    """The product, in which `factors` cancel before any of them is multiplied out."""
    poly.ring.budget.spend(len(poly.terms))
    return poly.ring.collect((merged(monomial, factors), c) for monomial, c in poly.terms.items())


def together(poly: Poly) -> tuple[Poly, Monomial]:
    """A numerator and its denominator, not necessarily in lowest terms."""
    below: Monomial = ()
    while more := denominator(poly):
        poly, below = times(poly, more), merged(below, more)
    return poly, below


def factor(poly: Poly) -> Factored:
    if (number := poly.constant) is not None:
        return Factored(number, ())
    numerator, below = together(poly)
    if not numerator:
        return Factored(0, ())
    common = _common_factors(numerator)
    exponents: dict[Poly, Rational] = {}
    for atom, exponent in merged(common, raised(below, -1)):
        exponents[base_of(poly, atom)] = exponent
    primitive = Poly(poly.ring, {merged(m, raised(common, -1)): c for m, c in numerator.terms.items()})
    if ("factors", primitive) not in poly.ring.memo:
        poly.ring.memo["factors", primitive] = _irreducible_factors(primitive)
    number, powers = poly.ring.memo["factors", primitive]
    for base, exponent in powers:
        exponents[base] = whole(exponents.get(base, 0) + exponent)
    return Factored(number, tuple((base, exponent) for base, exponent in exponents.items() if exponent))


def _common_factors(poly: Poly) -> Monomial:
    first, *others = poly.terms
    common = {atom: exponent for atom, exponent in first if exponent > 0}
    for monomial in others:
        common = {atom: min(e, common[atom]) for atom, e in monomial if atom in common and e > 0}
    if any(exponent < 0 for monomial in poly.terms for _, exponent in monomial):
        return ()  # A guard must stay with the denominator that it protects.
    return tuple(sorted(common.items()))


def _irreducible_factors(poly: Poly) -> Factored:
    if (number := poly.constant) is not None:
        return Factored(number, ())
    lead = leading(poly)
    as_it_is = Factored(lead, ((poly.over(lead), 1),))
    exponents = [exponent for monomial in poly.terms for _, exponent in monomial]
    is_linear = all(len(monomial) <= 1 for monomial in poly.terms) and all(e == 1 for e in exponents)
    steps = lcm(*(exponent.denominator for exponent in exponents))
    if is_linear or len(poly.terms) > MOST_FACTORED_TERMS or any(map(is_guard, poly.atoms)):
        return as_it_is
    if min(exponents) < 0 or max(exponents) * steps > MOST_FACTORED_DEGREE:
        return as_it_is
    poly.ring.budget.spend(10 + len(poly.terms) * len(poly.atoms))
    encoding = Encoding([poly])
    content, found = encoding.encode(poly).factor()
    number = Fraction(int(content.p), int(content.q))
    powers = []
    for encoded, multiplicity in found:
        base = encoding.decode(encoded)
        number *= Fraction(leading(base)) ** int(multiplicity)
        powers.append((base.over(leading(base)), int(multiplicity)))
    return Factored(whole(number), tuple(sorted(powers, key=lambda power: power[0].key)))


class Encoding:
    """Polynomials with no negative exponent, as FLINT's. An unknown is the least root of an atom in use."""

    def __init__(self, polys: Sequence[Poly]) -> None:
        self.ring = polys[0].ring
        self.steps = dict.fromkeys(sorted({atom for poly in polys for atom in poly.atoms}), 1)
        for atom, exponent in (factor for poly in polys for monomial in poly.terms for factor in monomial):
            self.steps[atom] = lcm(self.steps[atom], exponent.denominator)
        self.context = flint.fmpq_mpoly_ctx.get(("x", len(self.steps)), "degrevlex")

    def encode(self, poly: Poly) -> Any:
        terms: Any = {}
        for monomial, coefficient in poly.terms.items():
            exponents = dict(monomial)
            degrees = tuple(int(exponents.get(atom, 0) * step) for atom, step in self.steps.items())
            terms[degrees] = flint.fmpq(coefficient.numerator, coefficient.denominator)
        return self.context.from_dict(terms)

    def decode(self, encoded: Any) -> Poly:
        def monomial(degrees: Sequence[Any]) -> Monomial:
            pairs = zip(self.steps.items(), degrees, strict=True)
            return tuple(
                (atom, whole(Fraction(int(degree), step))) for (atom, step), degree in pairs if degree
            )

        return self.ring.collect((monomial(d), Fraction(int(c.p), int(c.q))) for d, c in encoded.terms())


def integer_power(poly: Poly, exponent: int) -> Poly:
    if exponent >= 0:
        return poly**exponent
    number, powers = factor(poly)
    if not number:
        raise Undefined("a division by zero")
    # A guard that divides is 1.
    kept = [(base, e) for base, e in powers if not (base.as_atom and is_guard(base.as_atom))]
    return assemble(poly, [(base, e * exponent) for base, e in kept]) * number_power(number, exponent)


def assemble(like: Poly, powers: Sequence[tuple[Poly, Rational]]) -> Poly:
    """The product of powers of bases, with denominators turned so that they are positive if either way is."""
    knowledge = like.ring.knowledge
    result = like.ring.one
    for base, exponent in powers:
        if (
            exponent.denominator == 1
            and not is_natural(exponent)
            and len(base.terms) > 1
            and knowledge.has_sign(-base, NONNEGATIVE)
        ):
            base, result = -base, -result if exponent % 2 else result
        result *= base_power(base, exponent)
    return result


def reciprocal(poly: Poly) -> Poly:
    """The caller vouches that `poly` is not 0."""
    return integer_power(poly, -1)


def lowest_terms(poly: Poly) -> Poly:
    """One form for all ways of writing a rational function."""
    if not any(atom[0].kind is GROUP and e < 0 for monomial in poly.terms for atom, e in monomial):
        return poly
    number, powers = factor(poly)
    return assemble(poly, powers) * number


def divided_out(poly: Poly) -> Poly:
    """In lowest terms, with a polynomial quotient set apart from the proper fraction."""
    numerator, below = together(lowest_terms(poly))
    groups = tuple(factor for factor in below if factor[0][0].kind is GROUP)
    exponents = [exponent for monomial in numerator.terms for _, exponent in monomial]
    if not groups or min(exponents, default=0) < 0 or max(exponents, default=0) > MOST_FACTORED_DEGREE:
        return times(numerator, raised(below, -1))
    divisor = poly.ring.monomial(groups)
    if any(exponent < 0 for monomial in divisor.terms for _, exponent in monomial):
        return poly
    encoding = Encoding([numerator, divisor])
    quotient, remainder = map(encoding.decode, divmod(encoding.encode(numerator), encoding.encode(divisor)))
    return times(quotient, merged(groups, raised(below, -1))) + times(remainder, raised(below, -1))
