"""Trigonometric, hyperbolic and gamma functions, and the table of all standard functions.

Sines and cosines are expanded by the addition formulas, and a cosine is never squared. The gamma atom is the
reciprocal 1/Γ, which has a value everywhere; its argument is lowered while it is known to stay positive.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from math import factorial, floor, inf

from prml_sym.symbolic.atoms.elementary import Function, absolute, exp, log, pi, rational_power, sign
from prml_sym.symbolic.form.budget import OutOfBudget
from prml_sym.symbolic.form.factoring import divided_out, leading, lowest_terms, reciprocal
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NONNEGATIVE,
    POSITIVE,
    Kind,
    Poly,
    Rational,
    Signs,
    View,
    Writer,
    magnitude,
)
from prml_sym.symbolic.form.ring import Ring
from prml_sym.terms import nodes as t

HALF = Fraction(1, 2)
MOST_STEPS = 24
MOST_FACTORIAL = 5000


class Sine(Function):
    name = "sin"

    def rebuild(self, view: View) -> Poly:
        return sine_and_cosine(view.operand)[0]

    def slope(self, view: View) -> Poly:
        return COSINE.of(view.operand)


class Cosine(Function):
    name = "cos"

    def rebuild(self, view: View) -> Poly:
        return sine_and_cosine(view.operand)[1]

    def slope(self, view: View) -> Poly:
        return -SINE.of(view.operand)

    def window(self, parts: tuple[Poly, ...]) -> tuple[float, float]:
        return (-inf, 2)

    def fold(self, view: View, exponent: Rational) -> Poly:
        return (1 - SINE.of(view.operand) ** 2) * view.raised(exponent - 2)


class OddFunction(Function):
    """Increasing, too."""

    def rebuild(self, view: View) -> Poly:
        return self.at(view.operand)

    def at(self, operand: Poly) -> Poly:
        operand = lowest_terms(operand)
        return operand if not operand else self.of(operand) if leading(operand) > 0 else -self.of(-operand)

    def signs(self, view: View) -> Signs:
        return view.ring.knowledge.signs(view.operand)


class Arctan(OddFunction):
    name = "arctan"

    def at(self, operand: Poly) -> Poly:
        return (operand * pi(operand.ring)).over(4) if operand in (1, -1) else super().at(operand)

    def slope(self, view: View) -> Poly:
        return reciprocal(1 + view.operand**2)


class Erf(OddFunction):
    name = "erf"

    def at(self, operand: Poly) -> Poly:
        return _undone(operand, ERF_INVERSE) or super().at(operand)

    def slope(self, view: View) -> Poly:
        return 2 * exp(-(view.operand**2)) * rational_power(pi(view.ring), -HALF)


class ErfInverse(OddFunction):
    name = "erfinv"

    def at(self, operand: Poly) -> Poly:
        return _undone(operand, ERF) or super().at(operand)

    def slope(self, view: View) -> Poly:
        return exp(view.raised() ** 2) * rational_power(pi(view.ring), HALF) * HALF

    def is_defined(self, view: View) -> bool:
        return all(map(view.ring.knowledge.is_positive, (1 - view.operand, 1 + view.operand)))


def _undone(operand: Poly, inverse: OddFunction) -> Poly | None:
    """x, if the operand is the inverse function's value at x."""
    for direction in (1, -1):
        if view := operand.ring.view(operand * direction, inverse):
            return view.operand * direction
    return None


class ReciprocalGamma(Function):
    def rebuild(self, view: View) -> Poly:
        return reciprocal_gamma(view.operand)

    def slope(self, view: View) -> Poly:
        return -view.raised() * polygamma(0, view.operand)

    def signs(self, view: View) -> Signs:
        knowledge = view.ring.knowledge
        if knowledge.is_positive(view.operand):
            return POSITIVE
        return NONNEGATIVE if knowledge.is_integer(view.operand) else ANY_SIGN

    def to_term(self, view: View, writer: Writer) -> t.Term:
        return 1 / t.Call("gamma", (writer.term(view.operand),))


class Polygamma(Kind):
    """Its label counts the derivatives of the digamma function."""

    def rebuild(self, view: View) -> Poly:
        return polygamma(view.label, view.operand)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        return polygamma(view.label + 1, view.operand) * of(view.operand)

    def is_defined(self, view: View) -> bool:
        return view.ring.knowledge.is_positive(view.operand)

    def to_term(self, view: View, writer: Writer) -> t.Term:
        if view.label:
            return super().to_term(view, writer)
        return t.Call("digamma", (writer.term(view.operand),))


class Binomial(Kind):
    """One whose upper operand may be a negative integer, so that it is no ratio of gamma functions."""

    def rebuild(self, view: View) -> Poly:
        return binomial(*view.parts)

    def is_defined(self, view: View) -> bool:
        return view.ring.knowledge.is_integer(view.parts[1])

    def to_term(self, view: View, writer: Writer) -> t.Term:
        return t.Call("binomial", tuple(map(writer.term, view.parts)))


SINE, COSINE, ARCTAN, ERF, ERF_INVERSE = Sine(), Cosine(), Arctan(), Erf(), ErfInverse()
RECIPROCAL_GAMMA, POLYGAMMA, BINOMIAL = ReciprocalGamma(), Polygamma(), Binomial()


def sine_and_cosine(angle: Poly) -> tuple[Poly, Poly]:
    ring = angle.ring
    sine, cosine = ring.zero, ring.one
    for monomial, coefficient in divided_out(angle).key:
        unit = Poly(ring, {monomial: 1})
        count = abs(coefficient.numerator)
        if exact := _at_multiple_of_pi(unit, coefficient):
            steps = [exact]
        elif count > MOST_STEPS:
            steps = [_of_plain_angle(unit * magnitude(coefficient), coefficient)]
        else:
            steps = [_of_plain_angle(unit.over(coefficient.denominator), coefficient)] * count
        for step_sine, step_cosine in steps:
            sine, cosine = sine * step_cosine + cosine * step_sine, cosine * step_cosine - sine * step_sine
    return sine, cosine


def _of_plain_angle(angle: Poly, direction: Rational) -> tuple[Poly, Poly]:
    ring = angle.ring
    sine, cosine = SINE.of(angle), COSINE.of(angle)
    if inverse := ring.view(angle, ARCTAN):
        cosine = rational_power(1 + inverse.operand**2, -HALF)
        sine = inverse.operand * cosine
    return sine if direction > 0 else -sine, cosine


def _at_multiple_of_pi(unit: Poly, coefficient: Rational) -> tuple[Poly, Poly] | None:
    ring = unit.ring
    if not pi(ring).kinds <= unit.kinds:
        return None
    turns = unit * reciprocal(pi(ring)) * coefficient
    if turns.constant is None:
        return (ring.zero, ring.one) if ring.knowledge.is_integer(turns.over(2)) else None
    squares: dict[Rational, Rational] = {0: 0, 2: Fraction(1, 4), 3: HALF, 4: Fraction(3, 4), 6: 1}

    def sine(twelfths: Rational) -> Poly | None:
        square = squares.get(min(twelfths % 12, -twelfths % 12))
        direction = 1 if twelfths % 24 < 12 else -1
        return None if square is None else rational_power(ring.coerce(square), HALF) * direction

    values = sine(turns.constant * 12), sine(turns.constant * 12 + 6)
    return None if values[0] is None or values[1] is None else (values[0], values[1])


def _lowered(argument: Poly) -> list[Poly]:
    """The argument less 1, less 2 and so on, while that is known to be positive."""
    steps: list[Poly] = []
    most = MOST_STEPS if argument.constant is None else MOST_FACTORIAL
    if (argument.constant or 0) > most:
        raise OutOfBudget("the gamma function of too large a number")
    most = min(most, floor(argument.offset) + 1)
    while len(steps) < most and argument.ring.knowledge.is_positive(argument - len(steps) - 1):
        steps.append(argument - len(steps) - 1)
    return steps


def reciprocal_gamma(argument: Poly) -> Poly:
    ring = argument.ring
    argument = divided_out(argument)
    if ring.knowledge.is_integer(argument) and ring.knowledge.has_sign(-argument, NONNEGATIVE):
        return ring.zero
    if (number := argument.constant) is not None and -MOST_STEPS < number < 0:
        return argument * reciprocal_gamma(argument + 1)
    steps = _lowered(argument)
    least = steps[-1] if steps else argument
    value = ring.one if least == 1 else RECIPROCAL_GAMMA.of(least)
    if least == HALF:
        value = rational_power(pi(ring), -HALF)
    return value * ring.product(map(reciprocal, steps))


def gamma(argument: Poly) -> Poly:
    return reciprocal(reciprocal_gamma(argument))


def polygamma_rise(ring: Ring, order: int, steps: list[Poly]) -> Poly:
    """By how much the function grows from each of these arguments to the next integer above it, in all."""
    total = ring.total(rational_power(step, -order - 1) for step in steps) * factorial(order)
    return -total if order % 2 else total


def polygamma(order: int, argument: Poly) -> Poly:
    ring = argument.ring
    argument = divided_out(argument)
    steps = _lowered(argument)
    return ring.atom(POLYGAMMA, order, (steps[-1] if steps else argument,)) + polygamma_rise(
        ring, order, steps
    )


def binomial(upper: Poly, lower: Poly) -> Poly:
    ring = upper.ring
    count = lower.constant
    if count is not None and count.denominator == 1 and count <= MOST_STEPS:
        falling = ring.product(upper - step for step in range(int(count)))
        return falling.over(factorial(int(count))) if count >= 0 else ring.zero
    if ring.knowledge.is_positive(upper + 1):
        return gamma(upper + 1) * reciprocal_gamma(lower + 1) * reciprocal_gamma(upper - lower + 1)
    return ring.atom(BINOMIAL, None, (upper, lower))


def _tangent(angle: Poly) -> Poly:
    sine, cosine = sine_and_cosine(angle)
    return sine * reciprocal(cosine)


FUNCTIONS: dict[str, Callable[..., Poly]] = {
    "exp": exp,
    "log": log,
    "abs": absolute,
    "sign": sign,
    "sin": lambda x: sine_and_cosine(x)[0],
    "cos": lambda x: sine_and_cosine(x)[1],
    "tan": _tangent,
    "arctan": ARCTAN.at,
    "sinh": lambda x: (exp(x) - exp(-x)).over(2),
    "cosh": lambda x: (exp(x) + exp(-x)).over(2),
    "tanh": lambda x: 1 - 2 * reciprocal(exp(2 * x) + 1),
    "erf": ERF.at,
    "erfinv": ERF_INVERSE.at,
    "gamma": gamma,
    "digamma": lambda x: polygamma(0, x),
    "factorial": lambda x: gamma(x + 1),
    "binomial": binomial,
    "max": lambda x, y: (x + y + absolute(x - y)).over(2),
    "min": lambda x, y: (x + y - absolute(x - y)).over(2),
}
