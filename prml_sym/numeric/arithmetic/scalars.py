"""Real numbers: exact rationals (`fmpq`), balls (`arb`), and layers over them such as dual numbers.

Layers nest. Each has a level, and holds only numbers of lower levels, so that two derivatives never mix.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import count
from typing import Any, TypeAlias

from flint import arb, fmpq

from prml_sym.numeric.arithmetic.budget import Imprecise, Undefined, meter

Scalar: TypeAlias = Any
Bends: TypeAlias = frozenset[tuple[frozenset[int], frozenset[int]]]

ZERO, ONE, HALF = fmpq(0), fmpq(1), fmpq(1, 2)
MAX_EXACT_BITS = 4000
SOLVER_LEVEL = 0
new_level = count(SOLVER_LEVEL + 1).__next__


class Layer:
    """A number that carries more than its value. Subclasses add and multiply, and apply functions."""

    __slots__ = ("level",)
    level: int

    def plain(self) -> Scalar:
        """The rational or ball underneath."""
        raise NotImplementedError

    def sign(self) -> int:
        raise NotImplementedError

    def __add__(self, other: Scalar) -> Scalar:
        raise NotImplementedError

    def __mul__(self, other: Scalar) -> Scalar:
        raise NotImplementedError

    def __radd__(self, other: Scalar) -> Scalar:
        return self + other

    def __rmul__(self, other: Scalar) -> Scalar:
        return self * other

    def __neg__(self) -> Scalar:
        return self * -ONE

    def __sub__(self, other: Scalar) -> Scalar:
        return self + -other

    def __rsub__(self, other: Scalar) -> Scalar:
        return -self + other


class Dual(Layer):
    """A value with its partial derivatives, by the number of each variable.

    If `bends` is kept, it lists pairs of sets of variables that were multiplied together: the number is
    affine in any set of variables that does not meet both halves of a pair.
    """

    __slots__ = ("bends", "slopes", "value")

    def __init__(self, level: int, value: Scalar, slopes: dict[int, Scalar], bends: Bends | None = None):
        meter.spent += 1 + len(slopes) // 4  # `charge`, unrolled.
        if meter.spent > meter.limit:
            meter.charge(0)
        self.level = level
        self.value = value
        self.slopes = slopes
        self.bends = bends

    def plain(self) -> Scalar:
        return plain(self.value)

    def sign(self) -> int:
        return sign(self.value)

    def __add__(self, other: Scalar) -> Scalar:
        if not isinstance(other, Layer) or other.level < self.level:
            return Dual(self.level, self.value + other, self.slopes, self.bends)
        if other.level > self.level:
            return other + self
        assert isinstance(other, Dual)
        slopes = self.slopes.copy()
        for variable, slope in other.slopes.items():
            slopes[variable] = slopes[variable] + slope if variable in slopes else slope
        bends = self.bends | other.bends if self.bends and other.bends else self.bends or other.bends
        return Dual(self.level, self.value + other.value, slopes, bends)

    def __mul__(self, other: Scalar) -> Scalar:
        slopes = {}  # Most have one slope, for which a loop is quicker than a comprehension.
        if not isinstance(other, Layer) or other.level < self.level:
            for variable, slope in self.slopes.items():
                slopes[variable] = slope * other
            return Dual(self.level, self.value * other, slopes, self.bends)
        if other.level > self.level:
            return other * self
        assert isinstance(other, Dual)
        left, right = self.value, other.value
        for variable, slope in self.slopes.items():
            slopes[variable] = slope * right
        for variable, slope in other.slopes.items():
            part = slope * left
            slopes[variable] = slopes[variable] + part if variable in slopes else part
        return Dual(self.level, left * right, slopes, None if self.bends is None else self._bent_with(other))

    __radd__, __rmul__ = __add__, __mul__

    def chain(self, value: Scalar, derivative: Scalar) -> Dual:
        """A function of this number, given its value and derivative at `self.value`."""
        slopes = {variable: slope * derivative for variable, slope in self.slopes.items()}
        return Dual(self.level, value, slopes, self._bent_with(self))

    def _bent_with(self, other: Dual) -> Bends | None:
        if self.bends is None or other.bends is None:
            return None
        return self.bends | other.bends | {(frozenset(self.slopes), frozenset(other.slopes))}


def plain(number: Scalar) -> Scalar:
    return number.plain() if isinstance(number, Layer) else number


def without_slopes(number: Scalar) -> Scalar:
    while type(number) is Dual:
        number = number.value
    return number


def slope_of(number: Scalar, level: int, variable: int) -> Scalar:
    """A partial derivative at the outermost level in use."""
    return number.slopes.get(variable, ZERO) if isinstance(number, Dual) and number.level == level else ZERO


def derivative_order(number: Scalar) -> int:
    return 1 + derivative_order(number.value) if isinstance(number, Dual) else 0


def parts(number: Scalar) -> Iterator[Scalar]:
    """The value and every derivative that a number carries."""
    if isinstance(number, Dual):
        for part in (number.value, *number.slopes.values()):
            yield from parts(part)
    else:
        yield plain(number)


def map_parts(number: Scalar, change: Callable[[Scalar], Scalar]) -> Scalar:
    if not isinstance(number, Dual):
        return change(plain(number))
    slopes = {variable: map_parts(slope, change) for variable, slope in number.slopes.items()}
    return Dual(number.level, map_parts(number.value, change), slopes, number.bends)


def is_zero(number: Scalar) -> bool:
    """Exactly 0, with nothing else carried."""
    kind = type(number)
    return not number if kind is fmpq or kind is int else kind is arb and number.is_zero()


def may_be_zero(number: Scalar) -> bool:
    return not number != 0  # noqa: SIM202 (between balls, == and != are both false when in doubt)


def sign(number: Scalar) -> int:
    if type(number) is fmpq:  # Comparing rationals is several times slower.
        return (1 if number.p > 0 else -1) if number else 0
    if isinstance(number, Layer):
        return number.sign()
    if number > 0:
        return 1
    if number < 0:
        return -1
    if number == 0:
        return 0
    raise Imprecise("a sign could not be settled")


def exact_integer(number: Scalar) -> int | None:
    if type(number) is fmpq:
        return int(number.p) if number.q == 1 else None
    if type(number) is arb and number.is_exact() and number.is_integer() and abs(number) < 2**64:
        return int(number.unique_fmpz())
    return None


def is_integer(number: Scalar) -> bool:
    if exact_integer(number) is not None:
        return True
    if type(number) is arb and number.contains_integer():
        raise Imprecise("a number could not be told from an integer")
    return False


def integer(number: Scalar) -> int:
    whole = exact_integer(number)
    if whole is None:
        is_integer(plain(number))  # Doubt is a matter of precision, not of definition.
        raise Undefined("an index, size or limit is not an integer")
    return whole


def rational(value: Fraction) -> Scalar:
    return fmpq(value.numerator, value.denominator)


def nearby_rational(number: Scalar, max_denominator: int = 10**6) -> Scalar:
    """A simple rational close to a number of moderate size."""
    approximation = float(arb(plain(number)))
    if not abs(approximation) < 1e300:
        raise Imprecise("a number is too large")
    return rational(Fraction(approximation).limit_denominator(max_denominator))


def bounded(number: Scalar) -> Scalar:
    """A rational that has grown too long becomes a ball."""
    if isinstance(number, Dual):
        return (
            map_parts(number, bounded) if isinstance(number.value, fmpq) and _long(number.value) else number
        )
    return arb(number) if type(number) is fmpq and _long(number) else number


def _long(number: Scalar) -> bool:
    bits = number.height_bits()
    if bits >= 128 or meter.spent > meter.limit:
        meter.charge(min(bits, MAX_EXACT_BITS) // 128)
    return bool(bits > MAX_EXACT_BITS)


def finite(ball: Scalar) -> Scalar:
    if not ball.is_finite():
        raise Imprecise("a value is too large, or too near a pole, to compute")
    return ball
