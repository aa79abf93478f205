"""A premise with its origin. What a verdict says that it rests on is read from these."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from prml_sym.claims import Premise
from prml_sym.results import Place
from prml_sym.terms.nodes import Fact


class SymbolId(NamedTuple):
    """A symbol is not its spelling: each redefinition or update of a name starts a new generation."""

    name: str
    indices: int
    generation: int


@dataclass(frozen=True)
class Stated:
    """A directive, a setting, or a definition or hypothesis in the text."""

    place: Place


@dataclass(frozen=True, eq=False)
class Step:
    """An earlier step, or the links of a chain, that the kernel verified."""

    places: tuple[Place, ...]
    proved: bool
    rests_on: tuple[Hypothesis, ...]
    conditions: tuple[Fact, ...] = ()
    """It says nothing where these fail."""


@dataclass(frozen=True)
class Words:
    text: str


@dataclass(frozen=True)
class Profile:
    """A custom of the book, or of the field."""

    text: str = ""
    """What the custom is, where it is no fact."""


@dataclass(frozen=True)
class Script:
    """A line of the exercise's script."""


@dataclass(frozen=True)
class Notation:
    """What the notation itself says: the range of an index, or the rules of probability."""


@dataclass(frozen=True)
class Guess:
    """Something that the text does not establish. Whatever rests on it is not verified."""

    kind: Literal["unstated", "lapsed", "doubted", "unverified", "refuted"]
    place: Place | None = None
    text: str = ""
    """What is guessed, where the fact does not show it."""
    directive: str | None = None
    """What would state it, where that is not the fact itself."""


Origin = Stated | Step | Words | Profile | Script | Notation | Guess


@dataclass(frozen=True)
class Hypothesis:
    fact: Premise | None
    """None for what is assumed by reading a formula in one way rather than another."""
    origin: Origin
    about: frozenset[SymbolId] = frozenset()
    identity: bool = False
    """It holds at every value of its symbols, so it may be used under a derivative or an integral."""


def ancestry(hypotheses: tuple[Hypothesis, ...]) -> tuple[Hypothesis, ...]:
    """The hypotheses, and all that the steps among them rest on."""
    found: dict[int, Hypothesis] = {}
    pending = list(reversed(hypotheses))
    while pending:
        if id(current := pending.pop()) not in found:
            found[id(current)] = current
            pending += current.origin.rests_on if isinstance(current.origin, Step) else ()
    return tuple(found.values())
