"""The syntax tree of a side, with the stretch of the author's tokens that each node was typed as.

The parser drops fonts, sizes and unseen braces. A node's span takes back those that belong to it alone, so
that the span can be cut out, replaced or copied.
"""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.syntax.cleaning import Tokens
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.tree import Command, Letter, Row, Scripted, Syntax, core
from prml_sym.latex.tex.tokens import Token

_WRAPPERS = frozenset((*known.FONTS, *known.ACCENTS))
_SWITCHES = frozenset((*known.FONT_SWITCHES, "$", " "))
_SIZES = known.SIZES | {r"\left", r"\right", r"\middle"}


class Span(NamedTuple):
    """Positions in a side's tokens. `end` is not included."""

    start: int
    end: int


class SpannedRow(NamedTuple):
    items: tuple[Spanned, ...]
    span: Span
    bare: bool = False
    """It is an argument with no braces, as in x^2."""


class Spanned(NamedTuple):
    node: Syntax
    span: Span
    rows: tuple[SpannedRow, ...]
    """One for each of the node's `rows`."""
    scripts: dict[str, Span]
    """Each of _, ^ and ' that it has, with its argument."""


@lru_cache(maxsize=256)
def spanned(tokens: Tokens) -> SpannedRow:
    """Raises `Unreadable` where `parse` does."""
    # A macro's tokens all have one place, so each gets its position as its column.
    numbered = tuple(Token(token.text, 0, at) for at, token in enumerate(tokens))
    return _Locator([token.text for token in tokens]).row(parse(numbered), Span(0, len(tokens)))


class _Locator:
    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.partners: dict[int, int] = {}
        opened: list[int] = []
        for at, text in enumerate(texts):
            if text == "{":
                opened.append(at)
            elif text == "}" and opened:
                self.partners[at] = opened.pop()
                self.partners[self.partners[at]] = at

    def row(self, row: Row, within: Span, bare: bool = False) -> SpannedRow:
        items = tuple(self._item(node, within) for node in row)
        span = _hull([item.span for item in items]) if items else Span(within.start, within.start)
        return SpannedRow(items, self._balanced(span), bare)

    def _item(self, node: Syntax, within: Span) -> Spanned:
        scripts: dict[str, Span] = {}
        rows: list[SpannedRow] = []
        if isinstance(node, Scripted):
            for first, last in node.typed:
                sign = "'" if first.text == "^" and not node.above else first.text
                scripts[sign] = _hull([self._typed(first, last), *filter(None, [scripts.get(sign)])])
            rows.append(self.row((node.base,), within))
            for sign, row in (("_", node.below), ("^", node.above)):
                typed = scripts.get(sign)
                rows.append(self._argument(row, typed.start + 1, within) if typed else self.row(row, within))
        elif (
            isinstance(node, Command)
            and node.end is not None
            and len(node.operands) == 2 - (node.name == r"\sqrt")
        ):
            at = node.token.column + 1
            for operand in node.operands:
                rows.append(self._argument(operand, at, within))
                at = rows[-1].span.end if rows[-1].bare else self.partners[self._next(at)] + 1
        else:
            rows = [self.row(row, within) for row in node.rows]
        own = self._typed(node.token, node.end or node.token)
        hull = _hull([own, *scripts.values(), *(row.span for row in rows if row.items)])
        return Spanned(node, self._dressed(node, self._balanced(hull), within), tuple(rows), scripts)

    def _typed(self, first: Token, last: Token) -> Span:
        """The parser puts a bracket in the place of the command that gives its size."""
        end = self._next(last.column + 1) if self.texts[last.column] in _SIZES else last.column
        return Span(first.column, end + 1)

    def _argument(self, row: Row, at: int, within: Span) -> SpannedRow:
        at = self._next(at)
        if self.partners.get(at, at) > at:
            return self.row(row, Span(at + 1, self.partners[at]))
        return self.row(row, Span(at, within.end), bare=True)

    def _next(self, at: int, step: int = 1, passing: frozenset[str] = frozenset(" ")) -> int:
        while 0 <= at < len(self.texts) and self.texts[at] in passing:
            at += step
        return at

    def _balanced(self, span: Span) -> Span:
        partners = [self.partners[at] for at in range(*span) if at in self.partners]
        return Span(min([span.start, *partners]), max([span.end - 1, *partners]) + 1)

    def _dressed(self, node: Syntax, span: Span, within: Span) -> Span:
        """With the fonts and accents that hold nothing else."""
        base = core(node)
        wrappers = _WRAPPERS.union(base.accents) if isinstance(base, Letter) else _WRAPPERS
        while (before := self._next(span.start - 1, -1)) >= within.start:
            if self.texts[before] in wrappers:
                span = Span(before, span.end)
                continue
            opening, closing = self._next(before, -1, _SWITCHES), self._next(span.end, 1, _SWITCHES)
            if opening < within.start or self.partners.get(opening) != closing:
                break
            owner = self._next(opening - 1, -1)
            if opening == before and (owner < within.start or self.texts[owner] not in wrappers):
                break
            span = Span(opening, closing + 1)
        return span


def _hull(spans: list[Span]) -> Span:
    return Span(min(span.start for span in spans), max(span.end for span in spans))
