"""Counted work, and the ways in which an attempt at a proof stops."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager


class GaveUp(Exception):
    """An attempt stopped. That says nothing about the claim."""


class OutOfBudget(GaveUp):
    pass


class Unsupported(GaveUp):
    """The message names what the normal form cannot express."""


class Undefined(GaveUp):
    """A division by zero or the like turned up."""


class Budget:
    """A unit is about one product of two monomials."""

    def __init__(self, units: int) -> None:
        self.left = units
        self.was_short = False
        """Some part of the work was cut off."""

    def spend(self, units: int = 1) -> None:
        if units > self.left:
            self.left, self.was_short = 0, True
            raise OutOfBudget("the work allowed for one claim ran out")
        self.left -= units

    @contextmanager
    def attempt(self, units: int) -> Iterator[None]:
        """Run a block on at most `units` of what is left. If it gives up, go on after it."""
        reserve = max(self.left - units, 0)
        self.left -= reserve
        try:
            yield
        except GaveUp:
            pass
        finally:
            self.left += reserve
