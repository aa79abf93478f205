"""Reasons for an integral to have no value that computing it, one coordinate at a time, would not show.

An inner integral that is 0 by symmetry hides whatever the outer coordinate does, as in E[x/y]. And a rule of
quadrature steps over a pole at which the integrand has little weight.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from flint import arb

from prml_sym.numeric.arithmetic.budget import BeyondQuadrature, Imprecise, Undefined
from prml_sym.numeric.arithmetic.matrices import Value, entries_of
from prml_sym.numeric.arithmetic.scalars import Scalar, plain

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator

POLE_HALVINGS = (40, 70)


@dataclass
class Coordinates:
    """Those of one integral or expectation, counted from the outermost."""

    only: int | None = None
    """On a line, the one that is integrated over. The others are held at ordinary values."""
    depth: int = 0
    count: int = 0

    @contextmanager
    def next(self) -> Iterator[bool]:
        """Enter a coordinate, and say whether it is held."""
        is_held = self.only not in (None, self.depth)
        self.depth += 1
        self.count = max(self.count, self.depth)
        try:
            yield is_held
        finally:
            self.depth -= 1


def absolutely(evaluator: Evaluator, compute: Callable[[], Value], may_diverge: bool = True) -> Value:
    """`compute`'s integral, which by Fubini's theorem must converge on almost every line along an axis."""
    outer = evaluator.coordinates
    try:
        evaluator.coordinates = whole = Coordinates()
        value, estimated = compute(), evaluator.estimated
        for outer_coordinate in range(whole.count - 1 if may_diverge else 0):
            evaluator.coordinates = Coordinates(outer_coordinate)
            compute()
        evaluator.estimated = estimated
        return value
    finally:
        evaluator.coordinates = outer


def reject_pole(integrand: Callable[[Scalar], Value], place: Scalar) -> None:
    """Raise `Undefined` if the integrand grows at least as fast as 1/x towards this place."""
    for side in (1, -1):
        gaps = [arb(2) ** -halvings for halvings in POLE_HALVINGS]
        try:
            far, near = (
                gap * sum(abs(arb(plain(entry))) for entry in entries_of(integrand(place + side * gap)))
                for gap in gaps
            )
        except (Imprecise, BeyondQuadrature):
            continue
        if near > far * 0.99:
            raise Undefined("an integral does not converge at a pole")
