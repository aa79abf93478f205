"""Where a formula goes, in the sentence or on display, and how it is broken into rows."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import reduce

from prml_sym.script.export.book_style import BookStyle
from prml_sym.script.export.solution import Formula
from prml_sym.terms import nodes as t
from prml_sym.terms.queries import is_zero

ROW_WIDTH = 64
"""Roughly how many glyphs fit on a line of the document."""
_INLINE_WIDTH, _GAP = 24, 4
_TALL = re.compile(
    r"\\(sum|prod|int|begin|lim|left[(\[.]|left\\\{|partial|binom)|\\frac\{[^{}]*\{|\\frac.*\\frac"
)
_SILENT = re.compile(
    r"\\(left|right|math[a-z]+|boldsymbol|operatorname|frac|wide[a-z]+|overline|[,;])|[{}_^ ]"
)


def width(latex: str) -> int:
    """A guess at the number of glyphs. A sign takes the room of two, and a big operator of three."""
    spelt = re.sub(r"\\(exp|ln|sin|cos|tanh|max|min|mid|int|quad)\b", lambda word: word[1][:3], latex)
    spelt = re.sub(r"\\(sum|prod)_\{[^{}]*\}\^\{[^{}]*\}", "xxx", spelt)
    bare = re.sub(r"\\[A-Za-z]+|\\.", "x", _SILENT.sub("", spelt))
    return len(bare) + len(re.findall(r" [-+=<>] ", latex))


def _ranges(formula: Formula, style: BookStyle) -> str:
    stub: t.Fact = t.Relation("=", t.ZERO, t.ZERO)
    quantified = reduce(
        lambda body, each: t.ForAll(body, each.variable, each.domain), formula.ranges[::-1], stub
    )
    return style(quantified).removeprefix(style(stub))


def in_one_row(formula: Formula, style: BookStyle) -> str:
    links = "".join(f" {sign} {style(term)}" for sign, term in formula.links)
    return style(formula.first) + links + _ranges(formula, style)


def is_short(formula: Formula, style: BookStyle) -> bool:
    latex = in_one_row(formula, style)
    return not formula.tag and width(latex) <= _INLINE_WIDTH and not _TALL.search(latex)


def share_a_row(formulas: Sequence[Formula], style: BookStyle) -> bool:
    """Small formulas stand side by side, if one mark serves them all and none has a number or a range."""
    if any(each.tag or each.ranges or each.mark != formulas[0].mark for each in formulas):
        return False
    return sum(width(in_one_row(each, style)) + _GAP for each in formulas) <= ROW_WIDTH * 3 // 4


def displayed(formula: Formula, style: BookStyle, punctuation: str) -> str:
    """A chain is aligned at its signs, and a long member is broken between its terms."""
    whole = in_one_row(formula, style)
    if not formula.links or width(whole) <= ROW_WIDTH // (2 if len(formula.links) > 2 else 1):
        return whole + punctuation
    first = style(formula.first)
    stands_beside = width(first) < ROW_WIDTH // 3
    room = ROW_WIDTH - (width(first) if stands_beside else 4)
    indent = "" if stands_beside else r"\quad "
    rows = [] if stands_beside else list(_rows("", formula.first, style, ROW_WIDTH))
    for sign, term in formula.links:
        if term != formula.links[0][1] and is_zero(term) and width(rows[-1]) < room:
            rows[-1] += f" {sign} {style(term)}"
        else:
            rows += _rows(f"{indent}{sign} ", term, style, room)
    body = (f"{first} " if stands_beside else "") + r" \\ ".join(f"&{row}" for row in rows)
    return rf"\begin{{aligned}}[b]{body}{_ranges(formula, style)}{punctuation}\end{{aligned}}"


def _rows(opening: str, member: t.Term, style: BookStyle, room: int) -> Iterator[str]:
    rows: list[tuple[t.Term, ...]] = [()]
    for term in member.terms if isinstance(member, t.Add) else (member,):
        if rows[-1] and width(style(t.Add((*rows[-1], term)))) > room:
            rows.append(())
        rows[-1] += (term,)
    first, *later = (style(t.Add(row)) for row in rows)
    yield opening + first
    yield from (rf"\qquad {{}}{'' if row.startswith('-') else '+ '}{row}" for row in later)
