"""When two balls that overlap may be taken as one number.

They may differ by less than their radii. But so small a difference has to come from somewhere: from a value
on the way that is far from 1, or from a function that has saturated. So the evaluation is watched for those.
"""

from __future__ import annotations

import math

from flint import arb, ctx

from prml_sym.numeric.arithmetic.budget import NoValue
from prml_sym.numeric.arithmetic.matrices import Value, entries_of
from prml_sym.numeric.arithmetic.scalars import Layer, Scalar, may_be_zero, without_slopes
from prml_sym.numeric.evaluate import facts
from prml_sym.numeric.evaluate.scope import ROOT, Scope
from prml_sym.numeric.sample.point import Point, PointReader
from prml_sym.terms import nodes as t

ORDERS_SEEN_IN_ASSUMPTIONS, ORDERS_SEEN_IN_CLAIMS = 4, 30
"""The precision must show so high a power of the most extreme value."""


def _exponent(number: Scalar) -> float:
    """To base 2. A logarithm at the working precision would cost more than the evaluation itself."""
    middle = arb(number).mid()
    if not middle.is_finite():
        return math.inf
    mantissa, exponent = middle.man_exp()
    return math.log2(abs(int(mantissa))) + float(arb(exponent))


class _Watchful(PointReader):
    def __init__(self, point: Point) -> None:
        super().__init__(point)
        self.extreme_bits = 0.0

    def value(self, term: t.Term, scope: Scope) -> Value:
        value = super().value(term, scope)
        for number in map(without_slopes, entries_of(value)):
            if not isinstance(number, Layer) and not may_be_zero(number):
                bits = abs(_exponent(number))
                if isinstance(term, t.Call) and term.function in ("tanh", "erf"):
                    room = 1 - abs(arb(number))
                    bits = max(bits, -float(room.log()) / math.log(2) if room > 0 else math.inf)
                self.extreme_bits = max(self.extreme_bits, bits)
        return value


def are_sharp(point: Point, by_tolerance: list[tuple[t.Fact, Scope]]) -> bool:
    """Whether these assumptions, which hold to within tolerance, would be seen to fail if they did."""
    reader = _Watchful(point)
    for fact, scope in by_tolerance:
        facts.holds(reader, fact, scope)
    return bool(reader.extreme_bits * ORDERS_SEEN_IN_ASSUMPTIONS <= ctx.prec)


def sides_meet(point: Point, relation: t.Relation) -> bool:
    """Whether the sides are one irrational number, at which a strict comparison fails."""
    reader = _Watchful(point)
    try:
        meet = facts.are_equal(reader, reader.value(relation.left, ROOT), reader.value(relation.right, ROOT))
    except NoValue:
        return False
    return meet and reader.extreme_bits * ORDERS_SEEN_IN_CLAIMS <= ctx.prec
