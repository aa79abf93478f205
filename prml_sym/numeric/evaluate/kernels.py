"""Sums of  polynomial(u) exp(a u + b u^2) u^s (1 - u)^r ln(u)^j ln(1 - u)^k,  as a kind of scalar.

An integrand that stays in this form when it is evaluated on such a variable often has a closed integral
(`moments`), however narrow or distant its mass. Coefficients may be layers, so that integrals nest and can be
differentiated. The powers and logarithms arise only where the variable's span keeps their bases positive.
"""

from __future__ import annotations

from itertools import zip_longest
from typing import Literal, NamedTuple

from prml_sym.numeric.arithmetic.budget import Imprecise, meter
from prml_sym.numeric.arithmetic.functions import FormalFunction, exp, log, power
from prml_sym.numeric.arithmetic.scalars import ONE, ZERO, Layer, Scalar, exact_integer, is_zero, sign

MAX_KERNELS = 64
MAX_POWER = 40
_build = tuple.__new__
"""Twice as fast as a named tuple's own constructor."""

Span = Literal["line", "half line", "unit"]
"""The values of the variable: all, those above 0, or those between 0 and 1."""


class LeavesForm(Exception):
    """The integrand is not of this form in the variable of this level."""

    def __init__(self, level: int) -> None:
        self.level = level


class Ends(NamedTuple):
    """The factors that are singular at 0 or at 1: s, r, j and k."""

    left: Scalar = ZERO
    right: Scalar = ZERO
    left_logs: int = 0
    right_logs: int = 0


class Kernel(NamedTuple):
    polynomial: list[Scalar]
    """Coefficients, from the constant up."""
    linear: Scalar = ZERO
    quadratic: Scalar = ZERO
    ends: Ends | None = None

    @property
    def has_exponential(self) -> bool:
        return not (is_zero(self.linear) and is_zero(self.quadratic))

    @property
    def is_polynomial(self) -> bool:
        return self.ends is None and not self.has_exponential

    def times(self, other: Kernel) -> Kernel:
        ends = self.ends or other.ends
        if self.ends and other.ends:
            ends = Ends(*(a + b for a, b in zip(self.ends, other.ends, strict=True)))
        polynomial = _convolve(self.polynomial, other.polynomial)
        product = _build(
            Kernel, (polynomial, self.linear + other.linear, self.quadratic + other.quadratic, ends)
        )
        return product if ends is None else _tidied(product)

    def is_like(self, other: Kernel) -> bool:
        if not (_same(self.linear, other.linear) and _same(self.quadratic, other.quadratic)):
            return False
        return all(map(_same, self.ends, other.ends)) if self.ends and other.ends else self.ends is other.ends


class Kernels(FormalFunction):
    __slots__ = ("kernels", "span")

    def __init__(self, level: int, span: Span, kernels: list[Kernel]) -> None:
        meter.spent += len(kernels)  # `charge`, unrolled.
        if meter.spent > meter.limit:
            meter.charge(0)
        self.level, self.span, self.kernels = level, span, kernels

    def plain(self) -> Scalar:
        raise LeavesForm(self.level)

    def sign(self) -> int:
        """The one sign that it has throughout its span, if the signs of its coefficients show that."""
        signs = set()
        for kernel in self.kernels:
            polynomial, _, _, ends = factored(kernel, self.span)
            if self.span == "line" and any(not is_zero(coefficient) for coefficient in polynomial[1::2]):
                raise LeavesForm(self.level)
            if is_zero(polynomial[0]) or (ends and (ends.left_logs or ends.right_logs)):
                raise LeavesForm(self.level)
            try:
                signs |= {sign(coefficient) for coefficient in polynomial if not is_zero(coefficient)}
            except Imprecise:
                raise LeavesForm(self.level) from None
        if signs not in ({1}, {-1}):
            raise LeavesForm(self.level)
        return signs.pop()

    def __add__(self, other: Scalar) -> Scalar:
        if isinstance(other, Layer) and other.level > self.level:
            return other + self
        return self if is_zero(other) else self._collected([*self.kernels, *kernels_of(other, self.level)])

    def __mul__(self, other: Scalar) -> Scalar:
        if isinstance(other, Layer) and other.level >= self.level:
            if not isinstance(other, Kernels) or other.level > self.level:
                return other * self
            return self._collected(
                [first.times(second) for first in self.kernels for second in other.kernels]
            )
        if is_zero(other):
            return ZERO
        scaled = [_build(Kernel, (_scaled(p, other), a, b, ends)) for p, a, b, ends in self.kernels]
        return Kernels(self.level, self.span, scaled)

    __radd__, __rmul__ = __add__, __mul__

    def _collected(self, kernels: list[Kernel]) -> Scalar:
        kept = kernels[:1]
        for kernel in kernels[1:]:
            meter.charge(1 + len(kept) // 2)
            for place, other in enumerate(kept):
                if kernel.is_like(other):
                    total = [
                        a + b for a, b in zip_longest(other.polynomial, kernel.polynomial, fillvalue=ZERO)
                    ]
                    while total and is_zero(total[-1]):
                        total.pop()
                    kept[place : place + 1] = [Kernel(total, *other[1:])] if total else []
                    break
            else:
                kept.append(kernel)
            if len(kept) > MAX_KERNELS:
                raise LeavesForm(self.level)
        if len(kept) == 1 and len(kept[0].polynomial) == 1 and kept[0].is_polynomial:
            return kept[0].polynomial[0]
        return Kernels(self.level, self.span, kept) if kept else ZERO

    def _monomial(self) -> tuple[Scalar, Scalar, Scalar, Ends]:
        """The height and the rest of the only kernel, if all but its height is positive throughout."""
        polynomial, linear, quadratic, ends = factored(self.kernels[0], self.span)
        if len(self.kernels) > 1 or len(polynomial) > 1 or (ends and (ends.left_logs or ends.right_logs)):
            raise LeavesForm(self.level)
        return polynomial[0], linear, quadratic, ends or Ends()

    def power(self, exponent: Scalar) -> Scalar:
        whole = exact_integer(exponent)
        if whole is not None and 0 < whole <= MAX_POWER:
            result: Scalar = self
            for _ in range(whole - 1):
                result = result * self
            return result
        height, linear, quadratic, ends = self._monomial()
        ends = Ends(ends.left * exponent, ends.right * exponent)
        raised = Kernel([power(height, exponent)], linear * exponent, quadratic * exponent, ends)
        return self._collected([_tidied(raised)])

    def exp(self) -> Scalar:
        terms = [ZERO] * 5  # The constant, then the multiples of u, u^2, ln(u) and ln(1 - u).
        for kernel in self.kernels:
            polynomial, ends = kernel.polynomial, kernel.ends
            if kernel.is_polynomial and len(polynomial) <= 3:
                terms[: len(polynomial)] = polynomial
            elif ends in (_LEFT_LOG, _RIGHT_LOG) and len(polynomial) == 1 and not kernel.has_exponential:
                terms[3 if ends == _LEFT_LOG else 4] = polynomial[0]
            else:
                raise LeavesForm(self.level)
        return self._collected([_tidied(Kernel([exp(terms[0])], terms[1], terms[2], Ends(*terms[3:])))])

    def log(self) -> Scalar:
        height, linear, quadratic, ends = self._monomial()
        polynomial = [log(height), linear, quadratic]
        while len(polynomial) > 1 and is_zero(polynomial[-1]):
            polynomial.pop()
        logs = (Kernel([ends.left], ends=_LEFT_LOG), Kernel([ends.right], ends=_RIGHT_LOG))
        return self._collected([k for k in (Kernel(polynomial), *logs) if not is_zero(k.polynomial[-1])])


_LEFT_LOG, _RIGHT_LOG = Ends(left_logs=1), Ends(right_logs=1)


def _same(first: Scalar, second: Scalar) -> bool:
    return first is second or bool(first == second)


def _scaled(polynomial: list[Scalar], factor: Scalar) -> list[Scalar]:
    """An exact zero stays one, whatever the factor carries."""
    return [ZERO if is_zero(coefficient) else coefficient * factor for coefficient in polynomial]


def _convolve(first: list[Scalar], second: list[Scalar]) -> list[Scalar]:
    meter.charge(1 + len(first) * len(second) // 2)
    if len(first) == 1 or len(second) == 1:
        return _scaled(second, first[0]) if len(first) == 1 else _scaled(first, second[0])
    product = [ZERO] * (len(first) + len(second) - 1)
    present = [(j, b) for j, b in enumerate(second) if not is_zero(b)]
    for i, a in enumerate(first):
        for j, b in () if is_zero(a) else present:
            product[i + j] = a * b + product[i + j]
    return product


def factored(kernel: Kernel, span: Span) -> Kernel:
    """With the polynomial's exact roots at the ends of the span moved into the powers."""
    polynomial, (left, right, *logs) = kernel.polynomial, kernel.ends or Ends()
    while span != "line" and len(polynomial) > 1 and is_zero(polynomial[0]):
        polynomial, left = polynomial[1:], left + 1
    while span == "unit" and len(polynomial) > 1 and is_zero(sum(polynomial, ZERO)):
        polynomial, right = [sum(polynomial[: n + 1], ZERO) for n in range(len(polynomial) - 1)], right + 1
    if polynomial is kernel.polynomial:
        return kernel
    return Kernel(polynomial, kernel.linear, kernel.quadratic, Ends(left, right, *logs))


def _tidied(kernel: Kernel) -> Kernel:
    """With whole powers multiplied out, so that u/u is 1 again and like terms meet."""
    assert kernel.ends is not None
    polynomial, (left, right, *logs) = kernel.polynomial, kernel.ends
    while len(polynomial) > 1 and is_zero(polynomial[0]) and not is_zero(left):
        polynomial, left = polynomial[1:], left + 1
    if (whole := exact_integer(left)) is not None and 0 <= whole <= MAX_POWER:
        polynomial, left = [ZERO] * whole + polynomial, ZERO
    if (whole := exact_integer(right)) is not None and 0 <= whole <= MAX_POWER:
        for _ in range(whole):
            polynomial = _convolve(polynomial, [ONE, -ONE])
        right = ZERO
    is_regular = is_zero(left) and is_zero(right) and not any(logs)
    return Kernel(
        polynomial, kernel.linear, kernel.quadratic, None if is_regular else Ends(left, right, *logs)
    )


def variable(level: int, span: Span) -> Kernels:
    return Kernels(level, span, [Kernel([ZERO, ONE])])


def kernels_of(number: Scalar, level: int) -> list[Kernel]:
    return (
        number.kernels
        if isinstance(number, Kernels) and number.level == level
        else [_build(Kernel, ([number], ZERO, ZERO, None))]
    )
