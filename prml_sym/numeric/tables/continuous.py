"""One continuous variable, known by its quantile function."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

_GRID = [step / 8 for step in range(-144, 145)]
"""Of log odds. What lies beyond has a probability below 2e-8, and goes with the nearest point."""
_HALVINGS = 44


def _logistic(odds: float) -> float:
    return (1 + math.tanh(odds / 2)) / 2


@dataclass(frozen=True)
class Quantiles:
    """It is centre + scale * asinh(odds) + odds / 4 for logistic `odds`, mapped into its support."""

    support: Literal["line", "positive", "unit"]
    centre: float = 0.0
    scale: float = 1.0

    def _at(self, odds: float) -> float:
        if self.support == "unit":
            return _logistic(odds)
        value = self.centre + self.scale * math.asinh(odds) + odds / 4
        return math.exp(value) if self.support == "positive" else value

    def quantile(self, level: float) -> float:
        return self._at(math.log(level / (1 - level)))

    def below(self, point: float) -> float:
        return _logistic(self._boundary(lambda value: value <= point, -60.0, 60.0, True))

    def measure(self, happens: Callable[[float], bool]) -> float:
        """The probability of an event that changes at most once between two points of the grid."""
        truths = [happens(self._at(odds)) for odds in _GRID]
        total = float(truths[-1])
        for (low, before), (high, after) in pairwise(zip(_GRID, truths, strict=True)):
            if before != after:
                total += _logistic(self._boundary(happens, low, high, before)) * (1 if before else -1)
        return total

    def _boundary(self, happens: Callable[[float], bool], low: float, high: float, at_low: bool) -> float:
        for _ in range(_HALVINGS):
            middle = (low + high) / 2
            low, high = (middle, high) if happens(self._at(middle)) == at_low else (low, middle)
        return low
