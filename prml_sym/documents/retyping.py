r"""Turns a mend, which is made of expanded tokens, into an edit of the text that the author typed.

A token from a macro's body stands at the macro's use. So an edit may take or leave a whole use, or change an
argument, but there is no text for a change inside the body. What is put in is spelt as the formula spells it
elsewhere: with its macros, its Unicode letters and its Markdown escapes.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, product
from typing import NamedTuple

from prml_sym.documents.source import Source
from prml_sym.latex.tex.tokens import Token, join, split
from prml_sym.results import Fix, Mend

_LEXEME = re.compile(r"\\\\?(?:[a-zA-Z@]+|.)|&[a-z]+;|.", re.DOTALL)
_PIECE = re.compile(r"\\\\?[a-zA-Z@]+|\\.|\s+|.", re.DOTALL)
_CLOSER = re.compile(r"\s*[})\]]")
_NOT_MATHEMATICS = re.compile(r"(?<!\\)%|\n[ \t]*>")
_ENDS_IN_COMMAND = re.compile(r"\\[a-zA-Z@]+\Z")
_WIDEST = 30
"""How many tokens an edit may grow by at each end, to take in a whole macro."""


class _Typed(NamedTuple):
    """A token, and the offsets of what was typed for it."""

    text: str
    start: int
    end: int


def as_fix(mend: Mend, tokens: Sequence[Token], source: Source) -> Fix | None:
    """`tokens` are those of the formula that holds the mended side. None if no edit of its text would do."""
    formula = _Formula(tokens, source)
    old = [formula.typed(text, place.line, place.column) for text, place in mend.side]
    cut = formula.macros_in([*old[: mend.first], *old[mend.end :]])
    for first, end, new in _widenings(old, mend):
        extent = formula.extent(old[first:end]) if end > first else formula.gap(old, first)
        if extent is None:
            continue
        text = formula.spelt(new)
        if any(extent[0] <= start < extent[1] and name not in split(text) for start, name in cut):
            return None  # The macro would have to be written out.
        if not formula.is_bare_argument(extent[0]) or (len(split(text)) == 1 and end == first + 1):
            return _least_edit(source, *extent, text)
    return None


def _widenings(old: Sequence[_Typed], mend: Mend) -> Iterator[tuple[int, int, list[str]]]:
    """The same mend, told with more and more of the tokens round it."""
    before, after = range(min(mend.first, _WIDEST) + 1), range(min(len(old) - mend.end, _WIDEST) + 1)
    texts = [each.text for each in old]
    for left, right in sorted(product(before, after), key=sum):
        first, end = mend.first - left, mend.end + right
        yield first, end, [*texts[first : mend.first], *mend.tokens, *texts[mend.end : end]]


def _depths(texts: Sequence[str]) -> list[int]:
    return [texts.count(opening) - texts.count(closing) for opening, closing in ("{}", "()", "[]")]


class _Formula:
    def __init__(self, tokens: Sequence[Token], source: Source) -> None:
        self._source, self._text = source, source.text
        self._tokens = [self.typed(each.text, each.line, each.column) for each in tokens if each.text != " "]
        self._spellings = dict(self._find_spellings())
        self._doubles = any(re.match(r"\\\\[a-zA-Z]", self._text[t.start : t.end]) for t in self._tokens)

    def typed(self, text: str, line: int, column: int) -> _Typed:
        start = self._source.line_starts[line - 1] + column - 1
        found = _PIECE.match(self._text, start)
        if not found or not (found[0] == text or (text == " " and found[0].isspace())):
            found = _LEXEME.match(self._text, start)
        return _Typed(text, start, found.end() if found else start)

    def _is_literal(self, token: _Typed) -> bool:
        return self._text[token.start : token.end].strip() == token.text.strip()

    def macros_in(self, run: Sequence[_Typed]) -> set[tuple[int, str]]:
        """The offset and the name of each use that gave one of these tokens."""
        uses = {(each.start, self._text[each.start : each.end]) for each in run if not self._is_literal(each)}
        return {use for use in uses if _ENDS_IN_COMMAND.match(use[1])}

    def extent(self, run: Sequence[_Typed]) -> tuple[int, int] | None:
        """The text that stands for these tokens and for no others."""
        start, end = min(each.start for each in run), max(each.end for each in run)
        texts = [each.text for each in run]
        # The brace that closes a macro's argument is no token.
        while self._is_open(start, end, texts):
            if not (closer := _CLOSER.match(self._text, end)):
                return None
            end = closer.end()
        inside, typed = [each for each in self._tokens if start <= each.start < end], self._text[start:end]
        if inside != [each for each in run if each.text != " "] or _NOT_MATHEMATICS.search(typed):
            return None
        pieces = [piece for piece in split(typed) if not piece.isspace()]
        depths = [0, *accumulate((piece == "{") - (piece == "}") for piece in pieces)]
        is_group = min(depths) == depths[-1] == 0 and _depths(pieces) == _depths(texts)
        return (start, end) if is_group or pieces == [each.text for each in inside] else None

    def _is_open(self, start: int, end: int, texts: Sequence[str]) -> bool:
        typed = _depths(split(self._text[start:end]))
        return any(mine > theirs for mine, theirs in zip(typed, _depths(texts), strict=True))

    def gap(self, side: Sequence[_Typed], position: int) -> tuple[int, int] | None:
        """The place between two tokens, if one of them was typed as it stands."""
        for token, after in ((side[position - 1 : position], True), (side[position : position + 1], False)):
            if token and self._is_literal(token[0]) and (extent := self.extent(token)):
                return extent[after], extent[after]
        return None

    def is_bare_argument(self, offset: int) -> bool:
        """Whether the text there is a macro's argument without braces, which must stay one token."""
        reached = [number for number, each in enumerate(self._tokens) if each.end >= offset]
        later = self._tokens[reached[0] + 1 :] if reached else []
        uses = (each for each in later if each.end < offset and not self._is_literal(each))
        return any(max(_depths(split(self._text[use.end : offset]))) <= 0 for use in uses)

    def _find_spellings(self) -> Iterator[tuple[tuple[str, ...], str]]:
        uses: dict[int, list[int]] = {}
        for number, token in enumerate(self._tokens):
            if not self._is_literal(token):
                uses.setdefault(token.start, []).append(number)
        for start, numbers in uses.items():
            end = numbers[-1] + 1
            while end < len(self._tokens) and self._is_argument(start, self._tokens[end]):
                end += 1
            run = self._tokens[numbers[0] : end]
            if extent := self.extent(run):
                yield tuple(each.text for each in run), self._text[extent[0] : extent[1]]

    def _is_argument(self, use: int, token: _Typed) -> bool:
        return token.start > use and _depths(split(self._text[use : token.start]))[0] > 0

    def spelt(self, texts: Sequence[str]) -> str:
        pieces, at = [], 0
        longest_first = sorted(self._spellings, key=len, reverse=True)
        while at < len(texts):
            shown = [number for number in range(at, len(texts)) if texts[number] != " "]
            rest = tuple(texts[number] for number in shown) if texts[at] != " " else ()
            if known := next((each for each in longest_first if rest[: len(each)] == each), None):
                pieces.append(self._spellings[known])
                at = shown[len(known) - 1] + 1
            else:
                pieces.append("\\" * (self._doubles and texts[at].startswith("\\")) + texts[at])
                at += 1
        return join(pieces)


def _with_own_spaces(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """`new`, with the author's white space and line breaks wherever it has room for them."""
    spaced = list(new)
    own, gaps = [each for each in old if each.isspace()], [n for n, each in enumerate(new) if each.isspace()]
    if len(own) == len(gaps):
        for gap, space in zip(gaps, own, strict=True):
            spaced[gap] = space
        return spaced
    alike = SequenceMatcher(None, [each.strip() for each in old], [each.strip() for each in new], False)
    for in_old, in_new, size in alike.get_matching_blocks():
        spaced[in_new : in_new + size] = old[in_old : in_old + size]
    return spaced


def _least_edit(source: Source, start: int, end: int, text: str) -> Fix:
    """What is the same at both ends is left out."""
    old = _PIECE.findall(source.text[start:end])
    new = _with_own_spaces(old, _PIECE.findall(text))
    while old and new and old[0] == new[0]:
        start += len(old.pop(0))
        del new[0]
    while old and new and old[-1] == new[-1]:
        end -= len(old.pop())
        del new[-1]
    before, text, after = source.text[max(0, start - 40) : start], "".join(new), source.text[end : end + 1]
    # No space is doubled, and none is left just inside a dollar, where Markdown allows none.
    text = text.lstrip(" ") if before.endswith(("$", " ", "\n")) else text
    text = text.rstrip(" ") if after in ("$", " ", "\n") else text
    if not text and after == " " and before.endswith(("$", " ")):
        end += 1
    elif not text and after in ("$", "\n"):
        start -= len(before) - len(before.rstrip(" "))
    elif _ENDS_IN_COMMAND.search(before) and (text or after)[:1].isalpha():
        text = " " + text
    if _ENDS_IN_COMMAND.search(text) and after.isalpha():
        text += " "
    return Fix(source.place(start), source.place(end), text)
