"""What a reading had to guess, by the way in which the guess could mislead."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

DoubtKind = Literal[
    "constant",
    "random",
    "given",
    "size",
    "dependence",
    "upstream",
    "range",
    "values",
    "inexact",
    "gap",
    "other",
]
OF_AN_ARRAY = "is a function of a vector or a matrix"
LOG_BASE = r"the base of \log may be 2"


@dataclass(frozen=True)
class Doubt:
    """A guess that could make a right step fail.

    A "gap" is one that no context removes: something with a meaning of its own is read as arbitrary.
    """

    kind: DoubtKind
    text: str


@dataclass(frozen=True)
class Guess:
    """A guess that could make a wrong step hold."""

    text: str
    directive: str | None = None
    """One that would state it."""
