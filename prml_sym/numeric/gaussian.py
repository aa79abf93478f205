"""Functions of one variable of the form  sum of polynomial(x) exp(a x + b x^2),  as a kind of scalar.

An integrand that stays in this form when it is evaluated on such a variable has a closed integral, however
narrow or distant its mass. Coefficients may be layers, so that integrals nest and can be differentiated.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from flint import arb, fmpq

from prml_sym.numeric.functions import Formula, exp, log, power, reciprocal
from prml_sym.numeric.scalars import HALF, ONE, ZERO, Layer, Scalar, exact_integer, is_zero, sign
from prml_sym.numeric.work import Undefined, meter

MAX_BUMPS = 64
MAX_POWER = 40


class LeavesForm(Exception):
    """The integrand is not of this form in the variable of this level."""

    def __init__(self, level: int) -> None:
        self.level = level


class Bump(NamedTuple):
    polynomial: list[Scalar]
    """Coefficients, from the constant up."""
    linear: Scalar = ZERO
    quadratic: Scalar = ZERO

    @property
    def is_polynomial(self) -> bool:
        return is_zero(self.linear) and is_zero(self.quadratic)


class Bumps(Formula):
    __slots__ = ("bumps",)

    def __init__(self, level: int, bumps: list[Bump]) -> None:
        meter.charge(2 * len(bumps) + 1)
        self.level, self.bumps = level, bumps

    def plain(self) -> Scalar:
        raise LeavesForm(self.level)

    def __add__(self, other: Scalar) -> Scalar:
        if isinstance(other, Layer) and other.level > self.level:
            return other + self
        return self if is_zero(other) else self._collected([*self.bumps, *bumps_of(other, self.level)])

    def __mul__(self, other: Scalar) -> Scalar:
        if isinstance(other, Layer) and other.level > self.level:
            return other * self
        if is_zero(other):
            return ZERO
        if not isinstance(other, Bumps) or other.level < self.level:
            return Bumps(self.level, [Bump([c * other for c in p], a, b) for p, a, b in self.bumps])
        return self._collected(
            [Bump(_convolve(p, q), a + c, b + d) for p, a, b in self.bumps for q, c, d in other.bumps]
        )

    def _collected(self, bumps: list[Bump]) -> Scalar:
        kept: list[Bump] = []
        for bump in bumps:
            for place, (polynomial, linear, quadratic) in enumerate(kept):
                if _same(linear, bump.linear) and _same(quadratic, bump.quadratic):
                    total = [a + b for a, b in zip_longest(polynomial, bump.polynomial, fillvalue=ZERO)]
                    while len(total) > 1 and is_zero(total[-1]):
                        total.pop()
                    kept[place] = Bump(total, linear, quadratic)
                    break
            else:
                kept.append(bump)
            meter.charge(len(kept) // 2)
            if len(kept) > MAX_BUMPS:
                raise LeavesForm(self.level)
        if len(kept) == 1 and kept[0].is_polynomial and len(kept[0].polynomial) == 1:
            return kept[0].polynomial[0]
        return Bumps(self.level, kept)

    def _exponential(self) -> Bump:
        """The only bump, if its polynomial is a constant."""
        if len(self.bumps) > 1 or len(self.bumps[0].polynomial) > 1:
            raise LeavesForm(self.level)
        return self.bumps[0]

    def power(self, exponent: Scalar) -> Scalar:
        whole = exact_integer(exponent)
        if whole is not None and 0 < whole <= MAX_POWER:
            result: Scalar = self
            for _ in range(whole - 1):
                result = result * self
            return result
        (height,), linear, quadratic = self._exponential()
        return Bumps(self.level, [Bump([power(height, exponent)], linear * exponent, quadratic * exponent)])

    def exp(self) -> Scalar:
        constant, linear, quadratic, *higher = [*polynomial_of(self, self.level), ZERO, ZERO]
        if not all(is_zero(coefficient) for coefficient in higher):
            raise LeavesForm(self.level)
        return Bumps(self.level, [Bump([exp(constant)], linear, quadratic)])

    def log(self) -> Scalar:
        (height,), linear, quadratic = self._exponential()
        return Bumps(self.level, [Bump([log(height), linear, quadratic])])


def _same(first: Scalar, second: Scalar) -> bool:
    return first is second or bool(first == second)


def _convolve(first: list[Scalar], second: list[Scalar]) -> list[Scalar]:
    meter.charge(len(first) * len(second) // 2)
    product = [ZERO] * (len(first) + len(second) - 1)
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            product[i + j] += a * b
    return product


def variable(level: int) -> Bumps:
    return Bumps(level, [Bump([ZERO, ONE])])


def bumps_of(number: Scalar, level: int) -> list[Bump]:
    return number.bumps if isinstance(number, Bumps) and number.level == level else [Bump([number])]


def polynomial_of(number: Scalar, level: int) -> list[Scalar]:
    first, *others = bumps_of(number, level)
    if others or not first.is_polynomial:
        raise LeavesForm(level)
    return first.polynomial


def by_moments(number: Scalar, level: int, moment: Callable[[int], Scalar]) -> Scalar:
    """The integral of a polynomial, given that of each power."""
    return sum((c * moment(degree) for degree, c in enumerate(polynomial_of(number, level))), ZERO)


def over_interval(number: Scalar, level: int, lower: Scalar, upper: Scalar) -> Scalar:
    def moment(degree: int) -> Scalar:
        return (power(upper, fmpq(degree + 1)) - power(lower, fmpq(degree + 1))) * fmpq(1, degree + 1)

    return by_moments(number, level, moment)


def over_line(number: Scalar, level: int) -> Scalar:
    total = ZERO
    for polynomial, linear, quadratic in bumps_of(number, level):
        if all(is_zero(coefficient) for coefficient in polynomial):
            continue
        if sign(quadratic) >= 0:
            raise Undefined("an integral does not converge")
        variance = reciprocal(-2 * quadratic)
        mean = linear * variance
        below, moment, average = ZERO, ONE, ZERO
        for degree, coefficient in enumerate(polynomial):
            average += coefficient * moment
            below, moment = moment, mean * moment + degree * variance * below
        total += average * exp(linear * mean * HALF) * power(2 * arb.pi() * variance, HALF)
    return total
