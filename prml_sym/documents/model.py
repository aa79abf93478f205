"""A write-up as the check sees it, whatever kind of file it came from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from prml_sym.latex.tex.tokens import Token
from prml_sym.results import Place


@dataclass(frozen=True)
class Formula:
    """One display or inline span, without its delimiters and outermost display environment.

    Comments are gone, macros (the user's and the `physics` package's) are expanded, Markdown's escapes are
    undone and Unicode look-alikes are plain LaTeX. Tags, labels, `&` and row breaks are still there.
    """

    place: Place
    tokens: tuple[Token, ...]
    inline: bool
    before: str = ""
    """The prose since the previous formula. In any format a reference is a \\ref or \\eqref, and a theorem,
    proof or the like has a \\begin and an \\end with its plain English name."""
    after: str = ""
    """The prose up to the next formula."""
    statement: bool = False
    """It stands in the problem's statement, before a heading or environment that opens the solution."""
    fault: str | None = None
    """Why it could not be expanded or is past a limit. `tokens` are then as typed, perhaps cut short."""
    row_marks: tuple[tuple[Literal["claim", "given", "skip"], int, int], ...] = ()
    """Directives for single rows, each with the numbers of the row's first token and of the one after it."""


@dataclass(frozen=True)
class Directive:
    place: Place
    kind: Literal["assume", "define", "claim", "given", "skip"]
    tokens: tuple[Token, ...] = ()


@dataclass(frozen=True)
class Scope:
    """One exercise or section. It is judged alone, so the file's standing directives open `items`."""

    title: str
    exercise: str | None
    """The id that a directive, a heading, the file's name or its first words give. It may have no script."""
    items: tuple[Formula | Directive, ...]
    quoted: tuple[Formula, ...] = ()
    """Tagged or labelled displays of other scopes that this one refers to. They are not reported here."""
    earlier: tuple[Formula, ...] = ()
    """Formulas of earlier sections that may define its symbols, the latest first. They are not reported."""
    preface: tuple[str, ...] = ()
    """The opening words of each section that it stands in, and of a section on notation before it.

    Inline formulas are between dollars, and displays are left out.
    """
    named_at: Place | None = None
    """The `exercise` directive that named the exercise, if a heading did not."""
    profile: str | None = None
    """As a flag, a setting, a directive or the book's name chooses it; else left to the formulas."""
    unreported: frozenset[str] = frozenset()
    """The files whose formulas are checked only as the context of the others. No verdict depends on this."""

    @property
    def formulas(self) -> list[Formula]:
        return [item for item in self.items if isinstance(item, Formula)]

    def formula_at(self, place: Place) -> Formula | None:
        """The one that has a token there, or that opens there."""
        spot = (place.line, place.column)
        for formula in self.formulas:
            is_near = (formula.place.path, formula.place.cell) == (place.path, place.cell)
            if is_near and (formula.place == place or any(token[1:3] == spot for token in formula.tokens)):
                return formula
        return None
