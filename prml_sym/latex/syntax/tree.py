"""A formula as it looks on the page, before anything is known of what its letters mean.

Brackets, scripts and fractions nest. Everything else stays side by side in a `Row`, because how far a sum, a
logarithm or a slash reaches, and whether a bracket is an argument, is a matter of meaning.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import TypeAlias

from prml_sym.latex.syntax.vocabulary import SIGN_KINDS, SIGNS
from prml_sym.latex.tex.tokens import Token
from prml_sym.terms.node import remembered

Row: TypeAlias = "tuple[Syntax, ...]"
_NO_LETTERS: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Syntax:
    token: Token = field(compare=False)
    end: Token | None = field(default=None, compare=False, repr=False, kw_only=True)
    """Its last token, where that is not `token`. Fonts, accents and scripts are left to `spans`."""

    @property
    def rows(self) -> tuple[Row, ...]:
        """The rows directly inside."""
        return ()

    @remembered
    def latex(self) -> str:
        """One spelling for all the ways of typing it."""
        raise NotImplementedError

    @remembered
    def letters(self) -> frozenset[str]:
        return _NO_LETTERS.union(*[item.letters for row in self.rows for item in row])

    @remembered
    def with_no_scripts(self) -> Scripted:
        return Scripted(self.token, self)


@dataclass(frozen=True)
class Numeral(Syntax):
    digits: str
    bold: bool = False

    @remembered
    def latex(self) -> str:
        return self.digits


@dataclass(frozen=True)
class Letter(Syntax):
    letter: str
    font: str = ""
    accents: tuple[str, ...] = ()

    @remembered
    def latex(self) -> str:
        command = self.font
        if command == "bold":
            command = r"\boldsymbol" if self.letter.startswith("\\") else r"\mathbf"
        name = f"{command}{{{self.letter}}}" if command.startswith("\\") else self.letter
        for accent in self.accents:
            name = f"{accent}{{{name}}}"
        return name

    @remembered
    def letters(self) -> frozenset[str]:
        return frozenset((self.latex,))


@dataclass(frozen=True)
class Word(Syntax):
    text: str

    @remembered
    def latex(self) -> str:
        return rf"\mathrm{{{self.text}}}"


_SIGN_SPELLINGS = {kind: spelling for spelling, kind in reversed(SIGNS.items())}


@dataclass(frozen=True)
class Mark(Syntax):
    """An operator, a separator, or the kind of a relation sign."""

    text: str

    @remembered
    def latex(self) -> str:
        return _SIGN_SPELLINGS.get(self.text, self.text)


@dataclass(frozen=True)
class Group(Syntax):
    """In brackets or between bars. The opener is "{" for the unseen braces round a function's argument."""

    opener: str
    items: Row
    closer: str

    @property
    def rows(self) -> tuple[Row, ...]:
        return (self.items,)

    @remembered
    def latex(self) -> str:
        return _joined([self.opener, spelled(self.items), self.closer])


@dataclass(frozen=True)
class Scripted(Syntax):
    base: Syntax
    below: Row = ()
    above: Row = ()
    primes: int = 0
    typed: tuple[tuple[Token, Token], ...] = field(default=(), compare=False, repr=False, kw_only=True)
    """The first and the last token of each script and prime."""

    @property
    def rows(self) -> tuple[Row, ...]:
        return ((self.base,), self.below, self.above)

    @remembered
    def latex(self) -> str:
        below = f"_{{{spelled(self.below)}}}" if self.below else ""
        above = f"^{{{spelled(self.above)}}}" if self.above else ""
        return self.base.latex + below + "'" * self.primes + above


@dataclass(frozen=True)
class Command(Syntax):
    """A fraction, a binomial, a root (with its degree last, if it has one) or an accent over a term."""

    name: str
    operands: tuple[Row, ...]

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.operands

    @remembered
    def latex(self) -> str:
        return self.name + "".join(f"{{{spelled(operand)}}}" for operand in self.operands)


@dataclass(frozen=True)
class Grid(Syntax):
    environment: str
    cells: tuple[tuple[Row, ...], ...]

    @property
    def rows(self) -> tuple[Row, ...]:
        return tuple(cell for line in self.cells for cell in line)

    @remembered
    def latex(self) -> str:
        lines = r" \\ ".join(" & ".join(map(spelled, line)) for line in self.cells)
        return rf"\begin{{{self.environment}}} {lines} \end{{{self.environment}}}"


def _joined(parts: list[str]) -> str:
    text = ""
    for part in parts:
        ends_in_command = text.rstrip("abcdefghijklmnopqrstuvwxyzDGLOPSTUX").endswith("\\")
        text += " " * (ends_in_command and text[-1].isalpha() and part[:1].isalpha()) + part
    return text


def spelled(row: Row) -> str:
    return row[0].latex if len(row) == 1 else _joined([item.latex for item in row]) if row else ""


def walk(row: Row) -> Iterator[Row]:
    """This row and every row inside it."""
    pending = [row]
    while pending:
        current = pending.pop()
        yield current
        pending.extend(inner for item in reversed(current) for inner in reversed(item.rows))


def letters(row: Row) -> frozenset[str]:
    if len(row) == 1:
        return row[0].letters
    return _NO_LETTERS.union(*[item.letters for item in row])


def core(item: Syntax) -> Syntax:
    """Without its scripts."""
    while type(item) is Scripted:
        item = item.base
    return item


def scripted(item: Syntax) -> Scripted:
    return item if type(item) is Scripted else item.with_no_scripts


def mark(item: Syntax) -> str:
    """The text of a mark, with or without scripts, or nothing for any other item."""
    while type(item) is Scripted:  # `core`, unrolled: every reader asks these three of every item.
        item = item.base
    return item.text if type(item) is Mark else ""


def word(item: Syntax) -> str:
    while type(item) is Scripted:
        item = item.base
    return item.text if type(item) is Word else ""


def opener(item: Syntax) -> str:
    while type(item) is Scripted:
        item = item.base
    return item.opener if type(item) is Group else ""


def split(row: Row, separators: Collection[str] = (",",)) -> list[Row]:
    parts: list[list[Syntax]] = [[]]
    for item in row:
        if isinstance(item, Mark) and item.text in separators:
            parts.append([])
        else:
            parts[-1].append(item)
    return [tuple(part) for part in parts]


def has(row: Row, marks: Collection[str]) -> bool:
    return any(map(marks.__contains__, filter(None, map(mark, row))))


def relations(row: Row) -> tuple[list[Row], list[str]]:
    """The sides, and the kinds of the signs between them."""
    kinds = [item.text for item in row if isinstance(item, Mark) and item.text in SIGN_KINDS]
    return split(row, SIGN_KINDS), kinds


def is_transposed(item: Syntax) -> bool:
    above = item.above if isinstance(item, Scripted) else ()
    return len(above) == 1 and (
        mark(above[0]) == r"\top" or (isinstance(above[0], Letter) and above[0].letter == "T")
    )
