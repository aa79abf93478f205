"""Closed integrals of `kernels` over the span of their variable: Gaussian, gamma and beta integrals."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import count

from flint import arb, fmpq

from prml_sym.numeric.arithmetic.budget import Undefined
from prml_sym.numeric.arithmetic.functions import SMOOTH, divide, exp, gamma, power, reciprocal
from prml_sym.numeric.arithmetic.scalars import (
    HALF,
    ONE,
    ZERO,
    Dual,
    Scalar,
    is_zero,
    new_level,
    sign,
    slope_of,
)
from prml_sym.numeric.evaluate.kernels import Ends, Kernel, LeavesForm, Span, factored, kernels_of


class _Diverges(Exception):
    pass


def by_moments(number: Scalar, level: int, moment: Callable[[int], Scalar]) -> Scalar:
    """The integral of a polynomial, given that of each power."""
    first, *others = kernels_of(number, level)
    if others or not first.is_polynomial:
        raise LeavesForm(level)
    return _combined(first.polynomial, map(moment, count()))


def over_span(number: Scalar, level: int, span: Span) -> Scalar:
    kernels = [k for k in kernels_of(number, level) if not all(map(is_zero, k.polynomial))]
    try:
        return sum((_integral(kernel, level, span) for kernel in kernels), ZERO)
    except _Diverges:
        if len(kernels) > 1 and span != "line":  # The poles of two terms may cancel.
            raise LeavesForm(level) from None
        raise Undefined("an integral does not converge") from None


def _combined(polynomial: list[Scalar], moments: Iterator[Scalar]) -> Scalar:
    return sum((c * moment for c, moment in zip(polynomial, moments, strict=False) if not is_zero(c)), ZERO)


def _integral(kernel: Kernel, level: int, span: Span) -> Scalar:
    polynomial, linear, quadratic, ends = kernel
    if span == "line":
        return _over_line(polynomial, linear, quadratic)
    if span == "unit" and kernel.is_polynomial:
        return _combined(polynomial, (fmpq(1, n) for n in count(1)))
    if span == "half line" and (is_zero(linear) or is_zero(quadratic)):
        return _with_ends(factored(kernel, span), lambda s, r: _gamma_integral(s, linear, quadratic))
    if span == "unit" and not kernel.has_exponential:
        return _with_ends(factored(kernel, span), lambda s, r: divide(gamma(s) * gamma(r), gamma(s + r)))
    if span == "half line" and sign(quadratic) > 0:
        raise _Diverges
    if ends is None and is_zero(quadratic) and sign(linear):
        return _combined(polynomial, _exponential_moments(linear))
    if ends is None and sign(quadratic) < 0:
        return _combined(polynomial, _truncated_moments(linear, quadratic, span))
    raise LeavesForm(level)


def _over_line(polynomial: list[Scalar], linear: Scalar, quadratic: Scalar) -> Scalar:
    if sign(quadratic) >= 0:
        raise _Diverges
    variance = reciprocal(-2 * quadratic)
    mean = linear * variance

    def moments() -> Iterator[Scalar]:
        below, moment = ZERO, ONE
        for degree in count():
            yield moment
            below, moment = moment, mean * moment + degree * variance * below

    return _combined(polynomial, moments()) * exp(linear * mean * HALF) * power(2 * arb.pi() * variance, HALF)


def _gamma_integral(s: Scalar, linear: Scalar, quadratic: Scalar) -> Scalar:
    """Of u^(s - 1) exp(linear u + quadratic u^2) above 0, where one of the two coefficients is 0."""
    rate, share = (-linear, ONE) if is_zero(quadratic) else (-quadratic, HALF)
    if sign(rate) <= 0:
        raise _Diverges
    return gamma(s * share) * power(rate, -s * share) * share


def _with_ends(kernel: Kernel, integral: Callable[[Scalar, Scalar], Scalar]) -> Scalar:
    """`integral` is of u^(s - 1) (1 - u)^(r - 1) and the exponential. A logarithm is a derivative of that."""
    ends = kernel.ends or Ends()
    if sign(ends.left + 1) <= 0 or sign(ends.right + 1) <= 0:
        raise _Diverges

    def moment(s: Scalar, r: Scalar, left_logs: int, right_logs: int) -> Scalar:
        if not left_logs and not right_logs:
            return integral(s, r)
        level = new_level()
        if left_logs:
            return slope_of(moment(Dual(level, s, {0: ONE}), r, left_logs - 1, right_logs), level, 0)
        return slope_of(moment(s, Dual(level, r, {0: ONE}), 0, right_logs - 1), level, 0)

    moments = (moment(ends.left + n, ends.right + 1, ends.left_logs, ends.right_logs) for n in count(1))
    return _combined(kernel.polynomial, moments)


def _exponential_moments(linear: Scalar) -> Iterator[Scalar]:
    """Of exp(linear u) between 0 and 1, by parts."""
    top, scale = exp(linear), reciprocal(linear)
    moment = (top - ONE) * scale
    for degree in count(1):
        yield moment
        moment = (top - moment * degree) * scale


def _truncated_moments(linear: Scalar, quadratic: Scalar, span: Span) -> Iterator[Scalar]:
    """Of a Gaussian that is cut off at 0, and perhaps at 1."""
    root, variance = power(-quadratic, HALF), reciprocal(-2 * quadratic)
    start = -linear * variance * root
    top, end = (exp(linear + quadratic), SMOOTH["erf"](start + root)) if span == "unit" else (ZERO, ONE)
    moment = divide((end - SMOOTH["erf"](start)) * exp(start * start) * arb.const_sqrt_pi(), 2 * root)
    by_parts = ONE
    for degree in count(1):
        yield moment
        by_parts, moment = moment * degree, (linear * moment + by_parts - top) * variance
