"""Random functions that are convex, smooth or Lipschitz, or have a given optimum, by construction.

    f(x) = c + g.u + m |u|^2 / 2 + (M - m) s(u),    u = x - z

has its curvature between m and M, since that of s lies between 0 and 1. The choices of s include those
for which the textbook's bounds are tight: nothing, a full quadratic, and Huber's function along a line.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from flint import fmpq

from prml_sym.numeric.arithmetic.budget import Uncomputable, Undefined
from prml_sym.numeric.arithmetic.functions import reciprocal
from prml_sym.numeric.arithmetic.matrices import Value, dot, entries_of
from prml_sym.numeric.arithmetic.scalars import HALF, ONE, ZERO, Scalar, plain, sign
from prml_sym.numeric.sample.distributions import Allowed

Coefficients = Callable[[str, int, Allowed], Scalar]

_ANY, _POSITIVE = Allowed(), Allowed(ZERO)
_SHARES = Allowed(choices=[ONE, ONE, ONE, HALF, fmpq(1, 5), fmpq(1, 20)])
_SIDES = Allowed(choices=[ONE, -ONE])
_GAPS, _NO_GAP = Allowed(choices=[ZERO, ZERO, HALF]), Allowed(choices=[ZERO])
_FLAT, _BOWL, _VALLEY, _HUBER, _BUMP, _LOPSIDED = map(fmpq, range(6))
_SHAPES = Allowed(choices=[_FLAT, _BOWL, _BOWL, _BOWL, _VALLEY, _HUBER, _HUBER, _BUMP, _BUMP, _LOPSIDED])


@dataclass
class Demands:
    """Each list holds bounds that must all be kept."""

    least_curvature: list[Scalar] = field(default_factory=list)
    most_curvature: list[Scalar] = field(default_factory=list)
    most_slope: list[Scalar] = field(default_factory=list)
    optimum: int = 0
    """1 if it must have a minimum, and -1 for a maximum."""
    place: Value | None = None
    bound: Scalar | None = None
    """On its values, on the side of the optimum."""
    gap: Allowed = field(default_factory=lambda: _GAPS)
    """Between the optimum and the bound."""

    def needs_optimum(self, side: int) -> None:
        if self.optimum == -side:
            raise Uncomputable("a convex or smooth function is bounded on both sides")
        self.optimum = side


def demands_of(hints: Iterable[tuple[str, str, Value]]) -> Demands:
    """From the kind of each hint, with its comparison and the value of its term."""
    demands = Demands()
    for kind, comparison, value in hints:
        if kind in ("convex", "smooth"):
            demands.least_curvature.append(value if kind == "convex" else -value)
        if kind in ("concave", "smooth"):
            demands.most_curvature.append(value if kind == "smooth" else -value)
        if kind == "lipschitz":
            demands.most_slope.append(value)
        elif kind in ("least at", "greatest at"):
            demands.needs_optimum(1 if kind == "least at" else -1)
            demands.place = value
        elif kind in ("least", "bound"):
            demands.needs_optimum(-1 if "<" in comparison else 1)
            if demands.gap is not _NO_GAP:
                demands.bound = value
                demands.gap = _NO_GAP if kind == "least" else _GAPS if "=" in comparison else _POSITIVE
        elif kind not in ("convex", "concave", "smooth"):
            raise Uncomputable("a convex or smooth function is confined in another way too")
    return demands


def _largest(numbers: Sequence[Scalar]) -> Scalar | None:
    return max(numbers, key=plain, default=None)


def _smallest(numbers: Sequence[Scalar]) -> Scalar | None:
    return min(numbers, key=plain, default=None)


def regular_function(coefficient: Coefficients, x: Sequence[Scalar], demands: Demands) -> Scalar:
    if demands.optimum < 0:
        mirrored = replace(
            demands,
            least_curvature=[-each for each in demands.most_curvature],
            most_curvature=[-each for each in demands.least_curvature],
            optimum=1,
            bound=None if demands.bound is None else -demands.bound,
        )
        return -regular_function(coefficient, x, mirrored)
    lower, upper = _largest(demands.least_curvature), _smallest(demands.most_curvature)
    steepest, places = _smallest(demands.most_slope), range(1, len(x) + 1)
    base = _base_curvature(coefficient, lower, upper, demands)
    room = coefficient("w", 0, _POSITIVE) if upper is None else upper - base
    if sign(room) < 0 or (steepest is not None and (sign(base) or sign(steepest) < 0)):
        raise Undefined("no function has all the properties that are assumed")
    centre = (
        [coefficient("z", n, _ANY) for n in places] if demands.place is None else entries_of(demands.place)
    )
    u = [entry - middle for entry, middle in zip(x, centre, strict=True)]
    along, shape = dot(_direction(coefficient, len(x)), u), coefficient("s", 0, _SHAPES)
    if shape == _BUMP and lower is not None and sign(base - room - lower) < 0:
        shape = _HUBER
    value = coefficient("c", 0, _ANY) if demands.bound is None else demands.bound
    value = value if demands.bound is None else value + coefficient("gap", 0, demands.gap)
    if steepest is None:
        tilt = ZERO if demands.optimum else dot([coefficient("g", n, _ANY) for n in places], u)
        bend = _bend(shape, u, along, coefficient("d", 0, _POSITIVE), coefficient("t", 0, _SHARES))
        return value + tilt + base * HALF * dot(u, u) + room * bend
    is_linear = not demands.optimum and shape in (_FLAT, _BOWL)
    if is_linear or not sign(room):
        return value + (steepest * coefficient("t", 0, _SHARES) * along if is_linear else ZERO)
    return value + room * (_bump if shape == _BUMP else _huber)(along, steepest * reciprocal(room))


def _base_curvature(
    coefficient: Coefficients, lower: Scalar | None, upper: Scalar | None, demands: Demands
) -> Scalar:
    """An optimum needs one that is not negative, and a bounded slope needs 0."""
    if demands.optimum or demands.most_slope:
        return ZERO if lower is None or sign(lower) < 0 else lower
    return (ZERO if upper is None else upper) - 2 * coefficient("w", 0, _POSITIVE) if lower is None else lower


def _direction(coefficient: Coefficients, count: int) -> list[Scalar]:
    """A unit vector with rational entries, by stereographic projection."""
    side, plane = coefficient("p", 0, _SIDES), [coefficient("p", n, _ANY) for n in range(1, count)]
    square = dot(plane, plane) if plane else ZERO
    scale = side * reciprocal(1 + square)
    return [(1 - square) * scale, *(2 * entry * scale for entry in plane)]


def _bend(shape: Scalar, u: list[Scalar], along: Scalar, width: Scalar, share: Scalar) -> Scalar:
    if shape in (_FLAT, _BOWL):
        return ZERO if shape == _FLAT else share * HALF * dot(u, u)
    if shape == _VALLEY:
        return HALF * along * along
    if shape == _LOPSIDED:
        return dot(u, u) * fmpq(1, 8) + (_huber(along, width) * fmpq(3, 4) if sign(along) > 0 else ZERO)
    return (_huber if shape == _HUBER else _bump)(along, width * share)


def _huber(u: Scalar, width: Scalar) -> Scalar:
    size = u * sign(u)
    return u * u * HALF if sign(size - width) <= 0 else width * (size - width * HALF)


def _bump(u: Scalar, width: Scalar) -> Scalar:
    """Its curvature is 1, then -1, then 0. It is not convex, and is least at 0."""
    rest = 2 * width - u * sign(u)
    if sign(rest - width) >= 0:
        return u * u * HALF
    return width * width - (rest * rest * HALF if sign(rest) > 0 else ZERO)
