"""Powers and the standard functions on every kind of scalar. A result is exact wherever that is cheap."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from flint import acb, arb, ctx, fmpq, fmpz

from prml_sym.numeric.arithmetic.budget import Undefined, meter
from prml_sym.numeric.arithmetic.scalars import (
    HALF,
    MAX_EXACT_BITS,
    ONE,
    ZERO,
    Dual,
    Layer,
    Scalar,
    bounded,
    exact_integer,
    finite,
    integer,
    is_zero,
    plain,
    sign,
)

MAX_EXACT_FACTORIAL = 2000


class FormalFunction(Layer):
    """A layer that stands for a whole function of a variable, and knows its own powers, exp and log."""

    __slots__ = ()

    def power(self, exponent: Scalar) -> Scalar:
        raise NotImplementedError

    def exp(self) -> Scalar:
        raise NotImplementedError

    def log(self) -> Scalar:
        raise NotImplementedError


def divide(numerator: Scalar, denominator: Scalar) -> Scalar:
    return numerator * reciprocal(denominator)


def reciprocal(number: Scalar) -> Scalar:
    if isinstance(number, Layer):
        return power(number, -ONE)
    if not sign(number):
        raise Undefined("a denominator is 0")
    return 1 / number


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if isinstance(exponent, Layer):
        if is_zero(base) and sign(exponent) > 0:
            return ZERO
        return exp(exponent * log(base))
    if is_zero(exponent):
        return ONE
    if exponent == 1:
        return base
    if isinstance(base, Dual):
        return base.chain(power(base.value, exponent), exponent * power(base.value, exponent - 1))
    if isinstance(base, FormalFunction):
        return base.power(exponent)
    whole = exact_integer(exponent)
    if whole is not None:
        return _whole_power(base, whole) if whole > 0 else _whole_power(reciprocal(base), -whole)
    if sign(base) > 0:
        root = _exact_root(base, exponent)
        return finite(arb(base) ** arb(exponent)) if root is None else power(root, fmpq(exponent.p))
    if sign(base) == 0 and sign(exponent) > 0:
        return ZERO
    raise Undefined("a power of a number that is not positive")


def _whole_power(base: Scalar, exponent: int) -> Scalar:
    if exponent == 2:
        return bounded(base * base)
    if type(base) is fmpq and base in (0, 1, -1):
        return base if exponent % 2 else base * base
    if type(base) is fmpq and base.height_bits() * exponent <= MAX_EXACT_BITS:
        return base**exponent
    meter.charge(exponent.bit_length())
    if type(base) is arb and base.contains(0):
        return arb(0, finite(base.abs_upper() ** exponent).abs_upper())
    return finite(arb(base) ** exponent)


def _exact_root(base: Scalar, exponent: Scalar) -> Scalar | None:
    if type(base) is not fmpq or base == 1:
        return ONE if base == 1 and type(exponent) is fmpq else None
    if type(exponent) is not fmpq or exponent.q > 12:
        return None
    degree = int(exponent.q)
    root = fmpq(base.p.root(degree), base.q.root(degree))
    return root if root**degree == base else None


def exp(number: Scalar) -> Scalar:
    if isinstance(number, Dual):
        value = exp(number.value)
        return number.chain(value, value)
    if isinstance(number, FormalFunction):
        return number.exp()
    meter.charge(ctx.prec // 256 + (ctx.prec // 2048) ** 2)
    return ONE if is_zero(number) else finite(arb(number).exp())


def log(number: Scalar) -> Scalar:
    if isinstance(number, Dual):
        return number.chain(log(number.value), reciprocal(number.value))
    if isinstance(number, FormalFunction):
        return number.log()
    if sign(number) <= 0:
        raise Undefined("a logarithm of a number that is not positive")
    meter.charge((ctx.prec // 2048) ** 2)
    return ZERO if number == 1 else finite(arb(number).log())


@dataclass(frozen=True)
class _Smooth:
    on_ball: Callable[[Scalar], Scalar]
    derivative: Callable[[Scalar], Scalar]

    def __call__(self, number: Scalar) -> Scalar:
        if isinstance(number, Dual):
            return number.chain(self(number.value), self.derivative(number.value))
        meter.charge(ctx.prec // 64 + 8 * (ctx.prec // 2048) ** 2)
        value = finite(self.on_ball(arb(plain(number))))
        whole = exact_integer(value)
        return value if whole is None else fmpq(whole)


def _off_poles(number: Scalar) -> Scalar:
    whole = exact_integer(plain(number))
    if whole is not None and whole <= 0:
        raise Undefined("the gamma function has a pole here")
    meter.charge(ctx.prec**2 // 4096)
    return number


def polygamma(order: int, number: Scalar) -> Scalar:
    smooth = _Smooth(lambda ball: acb(ball).polygamma(order).real, partial(polygamma, order + 1))
    return smooth(_off_poles(number))


def gamma(number: Scalar) -> Scalar:
    whole = exact_integer(number)
    if whole is not None and 0 < whole <= MAX_EXACT_FACTORIAL:
        return fmpq(fmpz.fac_ui(whole - 1))
    return _Smooth(arb.gamma, lambda x: gamma(x) * polygamma(0, x))(_off_poles(number))


def binomial(top: Scalar, bottom: Scalar) -> Scalar:
    chosen, whole = integer(bottom), exact_integer(top)
    if chosen < 0 or (whole is not None and 0 <= whole < chosen):
        return ZERO
    if whole is not None and 0 <= whole <= MAX_EXACT_BITS:
        return fmpq(fmpz.bin_uiui(whole, chosen))
    meter.require(chosen)
    meter.charge(chosen)
    result = ONE
    for step in range(chosen):
        result = bounded(result * (top - step) * fmpq(1, step + 1))
    return result


def _inverse_erf(ball: Scalar) -> Scalar:
    if sign(1 - ball * ball) <= 0:
        raise Undefined("the error function takes no value outside (-1, 1)")
    meter.charge(ctx.prec**2 // 4096)
    return ball.erfinv()


def _square(number: Scalar) -> Scalar:
    return number * number


SMOOTH: dict[str, Callable[..., Scalar]] = {
    "exp": exp,
    "log": log,
    "sin": _Smooth(arb.sin, lambda x: SMOOTH["cos"](x)),
    "cos": _Smooth(arb.cos, lambda x: -SMOOTH["sin"](x)),
    "tan": _Smooth(arb.tan, lambda x: 1 + _square(SMOOTH["tan"](x))),
    "arctan": _Smooth(arb.atan, lambda x: reciprocal(1 + x * x)),
    "sinh": lambda x: (exp(x) - exp(-x)) * HALF,
    "cosh": lambda x: (exp(x) + exp(-x)) * HALF,
    "tanh": _Smooth(arb.tanh, lambda x: reciprocal(_square(SMOOTH["cosh"](x)))),
    "erf": _Smooth(arb.erf, lambda x: exp(-x * x) * (2 / arb.const_sqrt_pi())),
    "erfinv": _Smooth(_inverse_erf, lambda x: exp(_square(SMOOTH["erfinv"](x))) * (arb.const_sqrt_pi() / 2)),
    "gamma": gamma,
    "digamma": partial(polygamma, 0),
    "factorial": lambda x: gamma(x + 1),
    "binomial": binomial,
}
"""Every function of `nodes.FUNCTIONS` but the four with a kink, which the evaluator decides."""
