"""Guards: factors that are 1 where a comparison holds and 0 elsewhere. A Kronecker delta is one."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import gcd, inf, lcm

from prml_sym.symbolic.form.factoring import lowest_terms
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    NONZERO,
    POSITIVE,
    ZERO,
    Kind,
    Poly,
    Rational,
    Signs,
    Span,
    View,
    Writer,
)
from prml_sym.symbolic.form.signs import flipped
from prml_sym.terms import nodes as t

SIGNS: dict[t.Comparison, Signs] = {
    "=": ZERO,
    "!=": NONZERO,
    "<": NEGATIVE,
    "<=": NONPOSITIVE,
    ">": POSITIVE,
    ">=": NONNEGATIVE,
}
"""What each comparison says of its left side minus its right."""


class GuardKind(Kind):
    """Its label is the set of signs of the operand for which it is 1."""

    is_guard = True
    is_continuous = False

    def rebuild(self, view: View) -> Poly:
        return guard(view.operand, view.label)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        if view.ring.knowledge.is_nonzero(view.operand):
            return view.ring.zero
        return super().derivative(view, of)

    def signs(self, view: View) -> Signs:
        return NONNEGATIVE

    def is_integer(self, view: View) -> bool:
        return True

    def window(self, parts: tuple[Poly, ...]) -> tuple[float, float]:
        return (-inf, 2)

    def fold(self, view: View, exponent: Rational) -> Poly:
        return view.raised()

    def to_term(self, view: View, writer: Writer) -> t.Term:
        above = Poly(view.ring, {monomial: c for monomial, c in view.operand.terms.items() if c > 0})
        sides = writer.term(above), writer.term(above - view.operand)
        if view.label == ZERO:
            return t.Delta(*sides)
        comparison = next(sign for sign, signs in SIGNS.items() if signs == view.label)
        return t.Cases(((t.ONE, (t.Relation(comparison, *sides),)), (t.ZERO, ())))


GUARD = GuardKind()


def guard(poly: Poly, signs: Signs) -> Poly:
    """1 where the sign of `poly` is among `signs`, and 0 elsewhere."""
    memo = poly.ring.knowledge.memo
    if (made := memo.get(("guard", poly, signs))) is None:
        made = memo["guard", poly, signs] = _guard(poly, signs)
    return made


def _guard(poly: Poly, signs: Signs) -> Poly:
    ring = poly.ring
    poly = lowest_terms(poly)
    possible = ring.knowledge.signs(poly)
    if not possible & signs or not possible & ~signs:
        return ring.one if possible & signs else ring.zero
    if signs in (NEGATIVE, NONPOSITIVE):
        poly, signs = -poly, flipped(signs)
    poly = _with_whole_coefficients(poly)
    if signs in (ZERO, NONZERO):
        return ring.atom(GUARD, signs, (poly,), also=[(-poly,)])
    if signs == POSITIVE and ring.knowledge.is_integer(poly):
        poly, signs = poly - 1, NONNEGATIVE
    return ring.atom(GUARD, signs, (poly,))


def _with_whole_coefficients(poly: Poly) -> Poly:
    coefficients = poly.terms.values()
    return poly * Fraction(
        lcm(*(c.denominator for c in coefficients)), gcd(*(c.numerator for c in coefficients))
    )


def delta(left: Poly, right: Poly) -> Poly:
    ring = left.ring
    first, second = left.as_variable, right.as_variable
    if first and second and first != second and ring.spans[first] == ring.spans[second]:
        return ring.atom(GUARD, ZERO, (left - right,), also=[(right - left,)])
    return guard(left - right, ZERO)


def negation(view: View) -> Poly:
    return guard(view.operand, ANY_SIGN & ~view.label)


def within(value: Poly, span: Span) -> Poly:
    """1 where `value` lies between the ends of the span."""
    ring = value.ring
    variable = value.as_variable
    if variable is not None and ring.spans[variable] == span:
        return ring.one
    lower, upper = span
    above = ring.one if lower is None else guard(value - lower, NONNEGATIVE)
    return above if upper is None else above * guard(upper - value, NONNEGATIVE)
