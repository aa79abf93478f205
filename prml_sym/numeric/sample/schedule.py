"""The regimes in which points are drawn, in the order in which they are tried."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle

from flint import fmpq

from prml_sym.numeric.arithmetic.scalars import Scalar
from prml_sym.numeric.sample.distributions import Regime
from prml_sym.numeric.sample.smooth import TAILS

SMALL = tuple(fmpq(n) for n in (-2, -1, 0, 1, 1, 2, 3))
_SPARSE = tuple(fmpq(n) for n in (0, 0, 1, -1))
_SIMPLE = (fmpq(1), fmpq(2), fmpq(1, 2), fmpq(1))
LARGEST_SUGGESTED_SIZE = 130

ORDINARY = (
    Regime((1,), "positive"),
    Regime((2, 3, 2, 3)),
    Regime((2, 3, 4), "positive"),
    Regime((3, 2), "unit", bumps=2),
    Regime((1,)),
    Regime((2,)),
    Regime((1, 2, 3), bumps=2),
    Regime((3, 4, 2), "above one"),
    Regime((3,)),
    Regime((1, 2), "positive", bumps=2),
    Regime((1, 2, 4), "unit"),
    Regime((1, 1, 2, 5)),
    Regime((2,), "positive"),
)
"""Unequal sizes, equal sizes and size 1, with signs and ranges that keep logarithms and roots defined."""

LEAST = tuple(Regime(sizes, "listed", pool) for sizes in ((1,), (1, 2), (2,)) for pool in (_SIMPLE, SMALL))

FAR = tuple(
    Regime(sizes, style) for sizes in ((1,), (1,), (1,), (2,), (1,), (1,)) for style in ("huge", "minute")
)
LARGE = tuple(
    regime
    for size in (11, 17, 26, 41, 64, 130, 300, 1100)
    for regime in (Regime((size,), "equal", _SIMPLE), Regime((size, 2), "above one"))
)
ON_THIN_SETS = (
    Regime((1,), "positive"),
    Regime((2,)),
    Regime((1,)),
    Regime((2, 3), "positive"),
    Regime((2,), "spread"),
)
TAILED = tuple(
    Regime((1,), style, tails=tails) for style in ("positive", "signed", "above one") for tails in TAILS
)
LAST_RESORT = tuple(
    Regime((1,), "listed", tuple(fmpq(n, d) for n in numerators))
    for numerators, d in (((9, 11, 13, 15), 2), ((1, 2, 3), 17), ((0, 0, 1, 2), 2), ((21, 25, 29), 2))
)
"""For sides that had a value nowhere else: heavy tails need large parameters, and power series small ones."""


def ordinary() -> Iterator[Regime]:
    return cycle(ORDINARY)


def edges(constants: Sequence[Scalar]) -> Iterator[Regime]:
    """Zeros, ties, extremes, larger sizes, and the neighbourhood of the claim's own numbers."""
    shifts = (0, 0, 1, -1, fmpq(1, 100))
    near = tuple(s * c + d for c in constants for s in (1, -1) for d in shifts) or SMALL
    wholes = sorted({int(abs(c)) for c in constants if 4 < abs(c) < LARGEST_SUGGESTED_SIZE})[:3]
    for sizes in ((1,), (2, 1), (2,), (3, 2)):
        for pool in (SMALL, _SPARSE, near):
            yield Regime(sizes, "listed", pool)
        yield Regime(sizes, "equal", SMALL)
        yield from (Regime(sizes, style) for style in ("spread", "large", "tiny"))
    for constant in constants[:8]:
        yield Regime((1, 2), "equal", (constant,))
        yield Regime((1, 2), "equal", (constant / 2,))
        yield Regime((1, 2), "equal", (2 * constant + fmpq(1, 3),))
        yield Regime((1, 2), "equal", (-2 * constant - fmpq(1, 3),))
    for size in (4, 5, 6, 7, 9, 12, *(whole + step for whole in wholes for step in (0, 1))):
        yield Regime((size, 2, 3) if size in (5, 7) else (size,))
        yield Regime((size,), "equal", _SIMPLE)
    for _ in range(3):
        for sizes in ((1, 2), (2, 3)):
            yield from (Regime(sizes, "listed", pool) for pool in (near, SMALL, _SIMPLE))
            yield Regime(sizes, "spread")
        yield from (Regime((size,), "spread") for size in (2, 2, 3))
