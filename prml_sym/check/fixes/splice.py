"""What a kind of slip proposes: other text in the place of a span."""

from __future__ import annotations

from typing import NamedTuple

from prml_sym.check.fixes.side import Side, Sum
from prml_sym.latex.syntax.spans import Span
from prml_sym.latex.tex.tokens import join, spell, split


class Splice(NamedTuple):
    span: Span
    text: str
    change: str
    """It completes "... here, this is proved"."""
    weight: float = 1
    """How likely it is, against the others of its kind."""


def replace(span: Span, text: str, weight: float = 1) -> Splice:
    return Splice(span, text, f"with {text}", weight)


def insert(position: int, text: str, what: str = "", weight: float = 1) -> Splice:
    return Splice(Span(position, position), text, f"with {what or text.strip()}", weight)


def drop(side: Side, span: Span, weight: float = 1) -> Splice:
    return Splice(span, "", f"without the {side.text(span)}", weight)


def exchange(side: Side, first: Span, second: Span, weight: float = 1) -> Splice:
    between = spell(side.tokens[first.end : second.start])
    text = joined(side.text(second), between, side.text(first))
    return Splice(Span(first.start, second.end), text, "with the two exchanged", weight)


def joined(*parts: str) -> str:
    return join(text for part in parts for text in split(part))


def within(side: Side, row: Sum, splice: Splice) -> Splice:
    """An argument that had no braces needs them once it is more than one token."""
    if not row.bare or (splice.span == row.span and len(split(splice.text)) == 1):
        return splice
    before, after = Span(row.span.start, splice.span.start), Span(splice.span.end, row.span.end)
    return splice._replace(
        span=row.span, text=joined("{", side.text(before), splice.text, side.text(after), "}")
    )
