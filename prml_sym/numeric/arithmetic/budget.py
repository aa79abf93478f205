"""The ways in which a computation ends without a value, and the meter that bounds its work."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from flint import ctx

USUAL_BITS = 192


class NoValue(Exception):
    """The base of every reason below. Its text is for the user."""


class Undefined(NoValue):
    """The term has no value at this point."""


class NoOptimum(Undefined):
    """An objective can be improved without end."""


class Imprecise(NoValue):
    """An enclosure is too wide to settle a sign. More precision may help."""


class Uncomputable(NoValue):
    """The term may have a value, but we cannot find it."""


class BeyondQuadrature(Uncomputable):
    """An integral, expectation, series or limit did not settle."""


class Unbounded(BeyondQuadrature):
    """The body of a limit seems to grow beyond all bounds."""


class Exhausted(Uncomputable):
    """The allowance of work is spent."""


class _Meter:
    """Counts work in units of about one visited node. Like flint's precision, it is global to the process."""

    def __init__(self) -> None:
        self.spent = 0
        self.limit = 0
        self.promised = 0
        """The most that `require` has asked to be sure of."""

    def charge(self, units: int) -> None:
        self.spent += units
        if self.spent > self.limit:
            self.spent = self.limit + 1
            raise Exhausted("it takes too much work to compute")

    def require(self, units: int) -> None:
        """Give up at once, at no cost, on what could never be paid for."""
        total = self.spent + units
        if total > self.promised:
            self.promised = total
        if total > self.limit:
            raise Exhausted("it takes too much work to compute")

    @contextmanager
    def allowance(self, units: int) -> Iterator[None]:
        outer, self.limit = self.limit, self.spent + units
        try:
            yield
        finally:
            self.limit = outer


meter = _Meter()


@contextmanager
def precision(bits: int) -> Iterator[None]:
    outer, ctx.prec = ctx.prec, bits
    try:
        yield
    finally:
        ctx.prec = outer
