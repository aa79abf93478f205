"""What a rule looks at, and what it reports."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal

from prml_sym.latex.syntax.cleaning import Tokens
from prml_sym.latex.syntax.layout import Link
from prml_sym.latex.syntax.names import letter_of
from prml_sym.latex.tex.tokens import Token
from prml_sym.results import Place
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

Rule = Literal[
    "dangling-sign",
    "escaped-variable",
    "idle-sum",
    "odd-sign",
    "one-sided-index",
    "product-of-logarithms",
    "stray-subscript",
    "swallowed-power",
    "two-ranges",
    "unbalanced-bracket",
    "unused-parameter",
]
Certainty = Literal["sure", "likely", "possible"]


@dataclass(frozen=True)
class Flaw:
    rule: Rule
    message: str
    """It stands alone, in the author's notation."""
    certainty: Certainty
    """`sure`: no hypothesis or convention could explain it. `likely`: one could, but few authors mean it."""
    letters: frozenset[str] = frozenset()
    """As typed: where to look for an edit."""
    token: Token | None = None
    witness: Place | None = None
    """Another formula that shows it."""

    @property
    def sure(self) -> bool:
        return self.certainty == "sure"


@dataclass(frozen=True)
class Side:
    name: Literal["left", "right"]
    tokens: Tokens
    term: t.Term

    def first(self, symbol: t.Symbol) -> Token | None:
        return next((token for token in self.tokens if token.text == letter_of(symbol.name)), None)

    def last(self, symbol: t.Symbol) -> Token | None:
        return next((token for token in reversed(self.tokens) if token.text == letter_of(symbol.name)), None)

    def types(self, symbol: t.Symbol) -> bool:
        """Its letter is there, perhaps in a name or a label where the term does not show it."""
        return self.first(symbol) is not None


@dataclass(frozen=True)
class Subject:
    link: Link
    fact: t.Fact | None
    defines: bool
    known: Collection[Key]
    may_continue: bool
    met: Collection[Key] = ()
    """The symbols of the displays before it."""
    in_scope: Collection[Key] = ()
    """The symbols of all the scope's relations."""
    ends_its_chain: bool = False

    @property
    def pairs(self) -> tuple[tuple[Side, Side], ...]:
        """The right side with the left, and the left with the right. Empty if the fact has no two sides."""
        if not isinstance(self.fact, t.Relation | t.UpTo):
            return ()
        left, right = (
            Side("left", self.link.left, self.fact.left),
            Side("right", self.link.right, self.fact.right),
        )
        return (right, left), (left, right)

    @property
    def is_equation(self) -> bool:
        return isinstance(self.fact, t.Relation) and self.fact.sign == "="

    def is_quantified(self, symbol: t.Symbol) -> bool:
        """A side condition speaks of it."""
        return any(token.text == letter_of(symbol.name) for said in self.link.conditions for token in said)


def letters(*symbols: t.Symbol) -> frozenset[str]:
    return frozenset(letter_of(symbol.name) for symbol in symbols)
