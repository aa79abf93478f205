"""How single values are drawn. A regime sets the sizes and the kind of numbers for one point."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from flint import fmpq

from prml_sym.numeric.arithmetic.scalars import Scalar, nearby_rational
from prml_sym.numeric.evaluate.facts import SIGNS
from prml_sym.numeric.sample.smooth import Tails
from prml_sym.terms.nodes import Comparison

Style = Literal[
    "signed", "positive", "unit", "above one", "spread", "large", "tiny", "huge", "minute", "listed", "equal"
]  # fmt: skip


class Regime(NamedTuple):
    sizes: tuple[int, ...]
    """Dealt out, shuffled, to the integers that have no upper bound."""
    style: Style = "signed"
    pool: tuple[Scalar, ...] = ()
    """For `listed`, the numbers to draw from. For `equal` too, with one number for all of a symbol."""

    largest_dimension: int = 1000
    """Of the vectors and matrices in the assumptions."""
    bumps: int = 1
    """In a decaying function. With one it is Gaussian, and far more integrals have closed forms."""
    tails: Tails | None = None
    """What the arbitrary functions under an integral, a series or a limit do far out, if not the usual."""

    @property
    def is_extreme(self) -> bool:
        return self.style not in ("signed", "positive", "unit", "above one")

    @property
    def is_generic(self) -> bool:
        """Coincidences, such as a zero or a tie, are unlikely."""
        return not self.pool


@dataclass(slots=True)
class Allowed:
    """What the simple assumptions say about one number."""

    lower: Scalar | None = None
    upper: Scalar | None = None
    lower_closed: bool = False
    upper_closed: bool = False
    integer: bool = False
    choices: list[Scalar] | None = None
    structure: Literal["none", "definite", "orthonormal"] = "none"
    """Of the matrix that it is an entry of."""

    @property
    def discrete(self) -> bool:
        return self.integer or self.choices is not None

    def restrict(self, comparison: Comparison, bound: Scalar) -> None:
        bound = bound if type(bound) is fmpq else nearby_rational(bound)
        closed = 0 in SIGNS[comparison]
        if 1 in SIGNS[comparison]:
            if self.lower is None or (bound, not closed) > (self.lower, not self.lower_closed):
                self.lower, self.lower_closed = bound, closed
        elif self.upper is None or (bound, closed) < (self.upper, self.upper_closed):
            self.upper, self.upper_closed = bound, closed

    def admits(self, value: Scalar) -> bool:
        above = self.lower is None or value > self.lower or (self.lower_closed and value == self.lower)
        below = self.upper is None or value < self.upper or (self.upper_closed and value == self.upper)
        return bool(above and below)

    def room(self, value: Scalar) -> Scalar:
        """About the distance to the nearest bound, and 1 if there is none."""
        if self.lower is None:
            return fmpq(1) if self.upper is None else self.upper - value
        if self.upper is None or self.upper == self.lower:
            return value - self.lower
        return (value - self.lower) * (self.upper - value) / (self.upper - self.lower)


def generic(random: Random) -> Scalar:
    """A positive fraction between 1/4 and 3, seldom the same twice."""
    denominator = (11, 13, 17, 19)[random.getrandbits(2)]
    numerator = int(denominator * (0.3 + 2.5 * random.random() ** 2))
    return fmpq(numerator + (numerator % denominator == 0), denominator)


def signed(random: Random) -> Scalar:
    return generic(random) if random.getrandbits(1) else -generic(random)


_STYLES: dict[str, Callable[[Random], Scalar]] = {
    "signed": signed,
    "positive": generic,
    "unit": lambda random: generic(random) / 3,
    "above one": lambda random: generic(random) + 1,
    "spread": lambda random: signed(random) * fmpq(6) ** random.randint(-2, 2),
    "large": lambda random: signed(random) * 10 ** random.randint(1, 3),
    "tiny": lambda random: signed(random) / 10 ** random.randint(1, 4),
    "huge": lambda random: signed(random) * 10 ** random.choice((4, 6, 12, 30, 60, 60)),
    "minute": lambda random: signed(random) / 10 ** random.choice((6, 12, 30, 60, 60)),
}


def draw_real(random: Random, regime: Regime, allowed: Allowed, proposal: Scalar | None = None) -> Scalar:
    if proposal is None:
        proposal = random.choice(regime.pool) if regime.pool else _STYLES[regime.style](random)
    lower, upper = allowed.lower, allowed.upper
    if lower is None and upper is None:
        return proposal
    if allowed.admits(proposal) and (regime.pool or lower is None or upper is None):
        return proposal
    for size in (abs(proposal), generic(random)):
        if lower is None or upper is None:
            value = upper - size if lower is None else lower + size
        else:
            start, end = (lower, upper) if random.getrandbits(1) else (upper, lower)
            value = start + (end - start) * size / (1 + size)
        if allowed.admits(value):
            break
    return value


def draw_integer(random: Random, size: int, regime: Regime, allowed: Allowed) -> Scalar:
    """`size` is the regime's proposal for a number with no upper bound."""
    lower, upper = integer_ends(allowed)
    if lower is not None and upper is not None and upper - lower < 16:
        return fmpq(random.randint(lower, max(lower, upper)))
    if not regime.is_generic and random.random() < 0.3:
        size = random.choice([end for end in (lower, upper) if end is not None] or [0, -1, 1])
    elif lower is None and upper is None:
        size = random.randint(1, size)
    if lower is not None and size < lower:
        return fmpq(lower + random.randint(0, min(size, 2)) * random.getrandbits(1))
    return fmpq(size if upper is None or size <= upper else upper - random.randint(0, 2))


def integer_ends(allowed: Allowed) -> tuple[int | None, int | None]:
    lower, upper = allowed.lower, allowed.upper
    return (
        None if lower is None else int(lower.ceil() if allowed.lower_closed else lower.floor() + 1),
        None if upper is None else int(upper.floor() if allowed.upper_closed else upper.ceil() - 1),
    )
