"""The places at which an integrand may hide mass from quadrature.

A landmark is the root of a linear operand of a function or power in the integrand, such as x - c, or the
vertex of a quadratic one.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from flint import arb

from prml_sym.numeric.arithmetic.budget import BeyondQuadrature, Imprecise, Undefined
from prml_sym.numeric.arithmetic.matrices import Value
from prml_sym.numeric.arithmetic.scalars import ONE, Dual, Scalar, may_be_zero, new_level, plain

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator

NEAR = 12
MOST_LANDMARKS = 8


class Landmark(NamedTuple):
    place: Scalar
    steepness: Scalar
    roots: tuple[Scalar, ...] = ()
    """Of a quadratic operand, on either side of its vertex."""


def landmarks(
    evaluator: Evaluator, integrand: Callable[[Scalar], Value], places: Sequence[Scalar]
) -> list[Landmark]:
    """It looks from two `places`."""
    level, seen = new_level(), []
    for x in places:
        operands: list[Scalar] = []
        evaluator.operands = operands
        with suppress(Imprecise, Undefined, BeyondQuadrature):
            integrand(Dual(level, x, {0: ONE}))
        evaluator.operands = None
        seen.append([e for e in operands if type(e) is Dual and e.level == level])
    return [found for pair in zip(*seen, strict=False) if (found := _feature(places, pair))]


def cuts(features: Sequence[Landmark]) -> list[float]:
    """Where to cut so that no piece has two, if one is far, narrow or wide."""
    if all(abs(place) < NEAR and 1 / NEAR < steepness < NEAR for place, steepness, _ in features):
        return []
    marks = sorted({0.0, *(float(feature.place) for feature in features)})
    if len(marks) > MOST_LANDMARKS or not all(map(math.isfinite, marks)):
        raise BeyondQuadrature("an integrand has too many distant features")
    return sorted([*marks, *((left + right) / 2 for left, right in pairwise(marks))])


def _feature(places: Sequence[Scalar], values: Sequence[Dual]) -> Landmark | None:
    """That of a linear or quadratic operand, from two values with their slopes."""
    first, second = (arb(plain(value)) for value in values)
    first_slope, second_slope = (arb(plain(value.slopes[0])) for value in values)
    step = places[1] - places[0]
    if not may_be_zero(2 * (second - first) - (first_slope + second_slope) * step):
        return None
    curvature = (second_slope - first_slope) / step
    if not may_be_zero(curvature):
        vertex = places[0] - first_slope / curvature
        square = (first_slope / curvature) ** 2 - 2 * first / curvature
        roots = (vertex - square.sqrt(), vertex + square.sqrt()) if square > 0 else ()
        return Landmark(vertex, abs(curvature).sqrt(), roots)
    return None if may_be_zero(first_slope) else Landmark(places[0] - first / first_slope, abs(first_slope))
