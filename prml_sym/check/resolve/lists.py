"""The symbols that inline formulas name. A list with dots, as x_1, ..., x_n is, names one family."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from os.path import commonprefix

from prml_sym.check.outline import Outline
from prml_sym.check.resolve.words import names_in
from prml_sym.latex.notation.usage import INDEX_LETTERS
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Tokens
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Letter, Row, core, opener
from prml_sym.latex.tex.tokens import retyped, spell

_DOTS = {r"\dots", r"\ldots", r"\cdots", r"\dotsc", ".", "…"}
_NOISE = {" ", r"\left", r"\right", r"\,", r"\;", r"\ ", "~"}
_OPEN, _CLOSE = (r"\{", r"\lbrace"), (r"\}", r"\rbrace")


@dataclass(frozen=True)
class Named:
    tokens: Tokens
    """For a family, a member with a letter for its index."""
    last: str | None = None
    """For a list that starts at 1, where it ends."""

    @property
    def text(self) -> str:
        return spell(self.tokens)

    @cached_property
    def _row(self) -> Row:
        with suppress(Unreadable):
            return parse(self.tokens)
        return ()

    @property
    def _letter(self) -> str:
        return core(self._row[0]).latex if self._row and isinstance(core(self._row[0]), Letter) else ""

    @property
    def is_symbol(self) -> bool:
        return len(self._row) == 1 and bool(self._letter)

    @property
    def is_call(self) -> bool:
        return len(self._row) == 2 and opener(self._row[1]) == "("

    @property
    def is_capital(self) -> bool:
        return bool(self._letter) and names.is_capital(self._letter)

    @property
    def is_bold(self) -> bool:
        return bool(self._letter) and names.is_bold(self._letter)

    @property
    def _index_places(self) -> list[int]:
        texts = [token.text for token in self.tokens]
        scripts = next((at for at, text in enumerate(texts) if text in "_^"), len(texts))
        return [at for at in range(scripts, len(texts)) if texts[at] in INDEX_LETTERS]

    @property
    def indices(self) -> list[str]:
        return list(dict.fromkeys(self.tokens[at].text for at in self._index_places))

    def member(self, index: str) -> str | None:
        """With another index, if it has just one."""
        texts, places = [token.text for token in self.tokens], self._index_places
        if len(places) != 1:
            return None
        return spell(retyped(" ".join([*texts[: places[0]], index, *texts[places[0] + 1 :]]), self.tokens[0]))


def named_in(outline: Outline, numbers: tuple[int, ...]) -> tuple[Named, ...]:
    parts = [part for number in numbers for part in _parts(outline, number) if part]
    dots = next((at for at, part in enumerate(parts) if part[0].text in _DOTS), None)
    if dots is None:
        return tuple(map(Named, parts))
    last = tuple(token for token in parts[-1] if token.text not in _DOTS)
    family = _family(parts[0], last) if dots and last else None
    return (family,) if family else ()


def _parts(outline: Outline, number: int) -> Iterator[Tokens]:
    """Without the braces of a set, and the range after them."""
    parts = [tuple(t for t in name if t.text not in _NOISE) for name in names_in(outline, (number,))]
    is_set = bool(parts and parts[0]) and parts[0][0].text in _OPEN
    for place, part in enumerate(parts):
        texts = [token.text for token in part]
        end = next((at for at, text in enumerate(texts) if is_set and text in _CLOSE), len(part))
        end -= end > 1 and texts[end - 1] in ".;"
        yield part[is_set and place == 0 : end]


def _family(first: Tokens, last: Tokens) -> Named | None:
    """The first and the last member differ only where the first has a 1."""
    ones, ends = ([token.text for token in each] for each in (first, last))
    if ones.count("1") != 1:
        return None
    at = ones.index("1")
    start = at - (ones[at - 1 : at + 2] == ["{", "1", "}"])
    before, after = ones[:start], ones[2 * at - start + 1 :]
    if commonprefix([before, ends]) != before or ends[len(ends) - len(after) :] != after:
        return None
    end = last[len(before) : len(last) - len(after)]
    index = next(letter for letter in "ikjl" if letter not in ends[len(before) :] + before)
    is_alone = before[-1:] in (["_"], ["^"])
    member = (
        *first[:start],
        *retyped(f"{{{index}}}" if is_alone else index, first[at]),
        *first[len(first) - len(after) :],
    )
    return Named(member, spell(end)) if end else None
