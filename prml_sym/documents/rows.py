"""Gives each directive for a row to that row, and each one for a display to all of its parts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from prml_sym.documents.delimiters import RELATION
from prml_sym.documents.events import RUN_IN_LEVEL, Content, Display, Heading, RowChoice
from prml_sym.documents.model import Directive, Formula
from prml_sym.latex.tex.tokens import Token, spell
from prml_sym.results import Place, Problem

_OF_ROWS = ("aligned", "alignedat", "gathered", "split", "multlined")
_LONGEST_NAME = 42


class _Row(NamedTuple):
    part: int
    first: int
    end: int
    tokens: Sequence[Token]
    """Those that show, and the break that ends it."""


def _rows(part: int, tokens: Sequence[Token]) -> Iterator[_Row]:
    """A break inside a matrix, `cases` or a group ends no row of the display."""
    opened: list[str] = []
    shown: list[Token] = []
    first = resume = 0
    for number, token in enumerate(tokens):
        if number < resume or token.text == " ":
            continue
        if token.text in (r"\begin", r"\end"):
            texts = [each.text for each in tokens[number + 1 : number + _LONGEST_NAME]]
            length = texts.index("}") if "}" in texts else 0
            name, resume = "".join(texts[:length]).strip(" {"), number + length + 2
            if token.text == r"\end":
                del opened[-1:]
            else:
                opened.append("rows" if name in _OF_ROWS or (name == "array" and not shown) else "grid")
        elif token.text == "{":
            opened.append("group")
        elif token.text == "}":
            del opened[-1:]
        elif token.text == "\\\\" and opened[-1:] != ["group"] and "grid" not in opened:
            if shown:
                yield _Row(part, first, number, [*shown, token])
            first, shown = number + 1, []
        else:
            shown.append(token)
    if shown:
        yield _Row(part, first, len(tokens), shown)


def _row_at(place: Place, rows: Sequence[_Row]) -> int:
    """The row on a comment's line, or else the one below it."""
    on_line = [n for n, row in enumerate(rows, 1) if row.tokens[0].line <= place.line <= row.tokens[-1].line]
    return on_line[-1] if on_line else 1 + sum(row.tokens[0].line < place.line for row in rows)


def row_starts(parts: Sequence[Formula]) -> list[tuple[int, int]]:
    """The line and column at which each row of a display starts, as directives count its rows."""
    return [row.tokens[0][1:3] for number, part in enumerate(parts) for row in _rows(number, part.tokens)]


def _marked(
    parts: Sequence[Formula | str], choices: Sequence[RowChoice], problems: list[Problem]
) -> list[Formula | str]:
    marked = list(parts)
    displays = {n: part for n, part in enumerate(parts) if isinstance(part, Formula) and not part.inline}
    if not (choices and displays) or any(display.fault for display in displays.values()):
        return marked
    rows = [row for number, display in displays.items() for row in _rows(number, display.tokens)]
    kinds: dict[int, str] = {}
    for choice in choices:
        for number in choice.rows or [_row_at(choice.place, rows)]:
            if not choice.rows and choice.place.line < min(each.place.line for each in displays.values()):
                complaint = "`this row` must stand inside a display"
            elif not 1 <= number <= len(rows):
                complaint = f"the display has no row {number}; it has {len(rows)}"
            elif not RELATION.search(spell(rows[number - 1].tokens)):
                complaint = f"row {number} has no relation sign; a step belongs to the row of its sign"
            elif kinds.setdefault(number, choice.kind) != choice.kind:
                complaint = f"row {number} is already marked `{kinds[number]}`"
            else:
                part, first, end, _ = rows[number - 1]
                marks = (*displays[part].row_marks, (choice.kind, first, end))
                marked[part] = displays[part] = replace(displays[part], row_marks=marks)
                continue
            problems.append(Problem(choice.place, complaint))
            break
    return marked


def with_row_marks(
    contents: Iterable[Content | Display | RowChoice], problems: list[Problem]
) -> Iterator[Content]:
    choices: list[RowChoice] = []
    whole: list[Directive] = []

    def give_up() -> None:
        problems.extend(Problem(each.place, "there is no such row: no display follows") for each in choices)
        choices.clear()
        whole.clear()

    for content in contents:
        if isinstance(content, RowChoice):
            choices.append(content)
        elif isinstance(content, Display) or (isinstance(content, Formula) and not content.inline):
            parts = content.parts if isinstance(content, Display) else [content]
            again: list[Directive] = []
            for part in _marked(parts, choices, problems):
                if isinstance(part, Formula) and not part.inline:
                    yield from again
                    again = whole
                yield part
            choices.clear()
            whole.clear()
        else:
            if isinstance(content, Heading) and content.level < RUN_IN_LEVEL:
                give_up()
            elif isinstance(content, Directive) and not content.tokens:
                whole.append(content)
            yield content
    give_up()
