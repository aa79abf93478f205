"""Powers, exponentials, logarithms, absolute values and signs.

The logarithm atom is ln|x|, so it splits over any product with no regard to signs. The exponential of a sum
is a product of exponentials of monomials. A power of a positive base is an exponential.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import floor

import flint

from prml_sym.symbolic.atoms.guards import guard
from prml_sym.symbolic.form.budget import Undefined, Unsupported
from prml_sym.symbolic.form.factoring import (
    assemble,
    base_power,
    factor,
    integer_power,
    leading,
    lowest_terms,
    reciprocal,
)
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NEGATIVE,
    NONNEGATIVE,
    POSITIVE,
    ZERO,
    Kind,
    Poly,
    Rational,
    Signs,
    View,
    Writer,
    magnitude,
    whole,
)
from prml_sym.symbolic.form.ring import Ring
from prml_sym.terms import nodes as t

MOST_SHIFTS = 8


class Function(Kind):
    """A standard function of one operand."""

    name: str

    def slope(self, view: View) -> Poly:
        raise NotImplementedError

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        return self.slope(view) * of(view.operand)

    def to_term(self, view: View, writer: Writer) -> t.Term:
        return t.Call(self.name, (writer.term(view.operand),))

    def of(self, operand: Poly) -> Poly:
        return operand.ring.atom(self, None, (operand,))


class Pi(Kind):
    def signs(self, view: View) -> Signs:
        return POSITIVE

    def to_term(self, view: View, writer: Writer) -> t.Term:
        return t.PI


class Exp(Function):
    name = "exp"

    def rebuild(self, view: View) -> Poly:
        return exp(view.operand)

    def slope(self, view: View) -> Poly:
        return view.raised()

    def signs(self, view: View) -> Signs:
        return POSITIVE


class Log(Function):
    name = "log"

    def rebuild(self, view: View) -> Poly:
        return log(view.operand)

    def slope(self, view: View) -> Poly:
        return reciprocal(view.operand)

    def signs(self, view: View) -> Signs:
        knowledge = view.ring.knowledge
        size = next((x for x in (view.operand, -view.operand) if knowledge.has_sign(x, NONNEGATIVE)), None)
        return ANY_SIGN if size is None else knowledge.signs(size - 1)

    def is_defined(self, view: View) -> bool:
        return view.ring.knowledge.is_nonzero(view.operand)

    def to_term(self, view: View, writer: Writer) -> t.Term:
        return t.Call("log", (writer.term(absolute(view.operand)),))


class Abs(Function):
    name = "abs"

    def rebuild(self, view: View) -> Poly:
        return absolute(view.operand)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        """At a kink this is the mean of the two slopes, so kinks that cancel do no harm unless they nest."""
        inner = of(view.operand)
        if SIGN in inner.kinds and not view.ring.knowledge.is_nonzero(view.operand):
            raise Unsupported("the derivative of a kink inside another")
        return sign(view.operand) * inner

    def signs(self, view: View) -> Signs:
        return POSITIVE if view.ring.knowledge.is_nonzero(view.operand) else NONNEGATIVE

    def is_integer(self, view: View) -> bool:
        return view.ring.knowledge.is_integer(view.operand)

    def window(self, parts: tuple[Poly, ...]) -> tuple[float, float]:
        return (0, 2)

    def fold(self, view: View, exponent: Rational) -> Poly:
        even = 2 * floor(exponent / Fraction(2))
        return integer_power(view.operand, even) * view.raised(exponent - even)


class SignKind(Function):
    name = "sign"
    is_continuous = False

    def rebuild(self, view: View) -> Poly:
        return sign(view.operand)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        if view.ring.knowledge.is_nonzero(view.operand):
            return view.ring.zero
        return Kind.derivative(self, view, of)

    def signs(self, view: View) -> Signs:
        return view.ring.knowledge.signs(view.operand)

    def is_integer(self, view: View) -> bool:
        return True

    def window(self, parts: tuple[Poly, ...]) -> tuple[float, float]:
        return (0, 3)

    def fold(self, view: View, exponent: Rational) -> Poly:
        return view.raised(1 if exponent % 2 else 2)


class PowerKind(Kind):
    """A symbolic power of a base that may be 0 or negative."""

    is_continuous = False

    def rebuild(self, view: View) -> Poly:
        return power(*view.parts)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        base, exponent = view.parts
        through_base = exponent * power(base, exponent - 1) * of(base) if of(base) else view.ring.zero
        return through_base + view.raised() * log(base) * of(exponent) if of(exponent) else through_base

    def signs(self, view: View) -> Signs:
        signs = view.ring.knowledge.signs(view.operand)
        return signs | POSITIVE

    def is_defined(self, view: View) -> bool:
        knowledge = view.ring.knowledge
        base, exponent = view.parts
        return (knowledge.has_sign(base, NONNEGATIVE) or knowledge.is_integer(exponent)) and (
            knowledge.is_nonzero(base) or knowledge.has_sign(exponent, NONNEGATIVE)
        )

    def window(self, parts: tuple[Poly, ...]) -> tuple[float, float] | None:
        return (0, 2) if parts[0] == -1 else None

    def fold(self, view: View, exponent: Rational) -> Poly:
        return view.raised(exponent % 2)

    def to_term(self, view: View, writer: Writer) -> t.Term:
        return t.Power(*map(writer.term, view.parts))


PI, EXP, LOG, ABS, SIGN, POWER = Pi(), Exp(), Log(), Abs(), SignKind(), PowerKind()


def pi(ring: Ring) -> Poly:
    return ring.atom(PI, None, ())


def exp(poly: Poly) -> Poly:
    ring = poly.ring
    result = ring.one
    for monomial, coefficient in poly.key:
        unit = Poly(ring, {monomial: 1})
        if logarithm := ring.view(unit, LOG):
            result *= _size_power(logarithm.operand, coefficient)
        else:
            result *= base_power(EXP.of(unit), coefficient)
    return result


def log(poly: Poly) -> Poly:
    """ln|poly|. The caller vouches that `poly` is not 0."""
    ring = poly.ring
    number, powers = factor(poly)
    if not number:
        raise Undefined("the logarithm of zero")
    primes = [(ring.coerce(prime), exponent) for prime, exponent in _primes(magnitude(number))]
    return ring.total(_log_of_base(base) * exponent for base, exponent in (*primes, *powers))


def _log_of_base(base: Poly) -> Poly:
    atom = base.as_atom
    if atom is None:
        return LOG.of(base if base.constant else base.over(leading(base)))
    view = base.ring.open(atom)
    if view.kind is EXP:
        return view.operand
    if view.kind is ABS:
        return log(view.operand)
    if view.kind is SIGN or view.kind.is_guard:
        return base.ring.zero
    if view.kind is POWER and view.operand:
        return view.parts[1] * log(view.operand)
    split = view.kind.logarithm(view)
    return LOG.of(base) if split is None else split


def _primes(number: Rational) -> list[tuple[int, int]]:
    """The last "prime" of a large number may be composite."""
    found = []
    for part, direction in ((number.numerator, 1), (number.denominator, -1)):
        if part > 1:
            factors = flint.fmpz(part).factor(trial_limit=1000) if part < 1 << 2000 else [(part, 1)]
            found += [(int(prime), int(count) * direction) for prime, count in factors]
    return found


def _size_power(base: Poly, exponent: Rational) -> Poly:
    """|base|^exponent, for the base of a factor."""
    knowledge = base.ring.knowledge
    if exponent % 2 == 0:
        return integer_power(base, int(exponent))
    if knowledge.has_sign(base, NONNEGATIVE):
        return base_power(base, exponent)
    if (raised := base.ring.view(base, POWER)) and raised.operand == -1:
        return base.ring.one
    if knowledge.has_sign(-base, NONNEGATIVE):
        return (
            integer_power(-base, int(exponent)) if exponent.denominator == 1 else base_power(-base, exponent)
        )
    return base_power(ABS.of(base.over(leading(base))), exponent)


def absolute(poly: Poly, exponent: Rational = 1) -> Poly:
    """|poly|^exponent."""
    ring = poly.ring
    if exponent == 1 and ring.knowledge.has_sign(poly, NONNEGATIVE):
        return poly
    number, powers = factor(poly)
    if not number:
        return integer_power(ring.zero, 1 if exponent > 0 else -1)
    if exponent.denominator == 1:
        result = integer_power(ring.coerce(magnitude(number)), int(exponent))
    else:
        result = ring.product(base_power(ring.coerce(p), e * exponent) for p, e in _primes(magnitude(number)))
    for base, multiplicity in powers:
        if not (base.as_atom and base.as_atom[0].kind.is_guard):
            result *= _size_power(base, whole(multiplicity * exponent))
        elif exponent > 0:
            result *= base
    return result


def sign(poly: Poly) -> Poly:
    ring = poly.ring
    values = {POSITIVE: 1, NEGATIVE: -1, ZERO: 0}
    if (known := ring.knowledge.signs(poly)) in values:
        return ring.coerce(values[known])
    number, powers = factor(poly)
    result = ring.coerce((number > 0) - (number < 0))
    for base, exponent in powers:
        known = ring.knowledge.signs(base)
        own = ring.coerce(values[known]) if known in values else SIGN.of(base)
        if exponent % 2 or (exponent > 0 and known & ZERO):
            result *= own if exponent % 2 else own * own
    return result


def rational_power(base: Poly, exponent: Rational) -> Poly:
    """The caller vouches that it is defined."""
    return integer_power(base, int(exponent)) if exponent.denominator == 1 else absolute(base, exponent)


def power(base: Poly, exponent: Poly) -> Poly:
    """The caller vouches that it is defined."""
    ring, knowledge = base.ring, base.ring.knowledge
    exponent = lowest_terms(exponent)
    if (fixed := exponent.constant) is not None:
        return rational_power(base, fixed)
    if knowledge.is_positive(base):
        return exp(exponent * log(base))
    if not base:
        return guard(exponent, ZERO)
    if knowledge.is_positive(-base):
        return _alternating(exponent) * exp(exponent * log(base))
    number, powers = factor(base)
    positive = [(part, count) for part, count in powers if knowledge.is_positive(part)]
    rest = [(part, count) for part, count in powers if not knowledge.is_positive(part)]
    scale = exp(exponent * log(assemble(base, positive) * magnitude(number)))
    is_count = knowledge.is_integer(exponent) and knowledge.has_sign(exponent, NONNEGATIVE)
    if is_count and all(count.denominator == 1 and count > 0 for _, count in rest):
        turn = _alternating(exponent) if number < 0 else ring.one
        return scale * turn * ring.product(_split_power(part, exponent) ** int(n) for part, n in rest)
    return scale * _split_power(assemble(base, rest) * (1 if number > 0 else -1), exponent)


def _alternating(exponent: Poly) -> Poly:
    """(-1)^exponent."""
    ring = exponent.ring
    units = [(Poly(ring, {monomial: 1}), coefficient) for monomial, coefficient in exponent.key]
    if not all(c.denominator == 1 and ring.knowledge.is_integer(unit) for unit, c in units):
        return ring.atom(POWER, None, (-ring.one, exponent))
    odd = [unit for unit, coefficient in units if coefficient % 2]
    return ring.product(-unit if unit == 1 else ring.atom(POWER, None, (-ring.one, unit)) for unit in odd)


def _split_power(base: Poly, exponent: Poly) -> Poly:
    """b^(e + k) is b^e b^k wherever b^e is defined, so the least such e is kept."""
    ring, knowledge = base.ring, base.ring.knowledge
    if (inner := ring.view(base, POWER)) and knowledge.has_sign(inner.operand, NONNEGATIVE):
        return power(inner.operand, inner.parts[1] * exponent)
    if knowledge.is_nonzero(base):
        shift = floor(exponent.offset)
    else:
        shift = 0
        while shift < MOST_SHIFTS and knowledge.has_sign(exponent - shift - 1, NONNEGATIVE):
            shift += 1
    rest = exponent - shift
    pieces = [(Poly(ring, {monomial: 1}), coefficient) for monomial, coefficient in rest.key]

    def stands_alone(unit: Poly, count: Rational) -> bool:
        is_real = knowledge.has_sign(base, NONNEGATIVE) or knowledge.is_integer(unit)
        is_finite = knowledge.is_nonzero(base) or (count > 0 and knowledge.has_sign(unit, NONNEGATIVE))
        return unit != 1 and count.denominator == 1 and is_real and is_finite

    if not all(stands_alone(*piece) for piece in pieces):
        pieces = [(rest, 1)]
    kept = (base_power(ring.atom(POWER, None, (base, unit)), count) for unit, count in pieces)
    return ring.product(kept) * integer_power(base, shift)
