"""Where a directive for a step goes, and how it is typed there."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import NamedTuple

from prml_sym.documents.directives import as_comment
from prml_sym.documents.formats import format_of
from prml_sym.documents.model import Formula, Scope
from prml_sym.documents.rows import row_starts
from prml_sym.results import Fix, Place

_MARGIN = re.compile(r"[ \t>]*")


class Setting(NamedTuple):
    """A whole display, with all its parts, or an inline formula."""

    opening: Place
    last: tuple[int, int]
    """The line and column of its last token."""
    rows: Sequence[tuple[int, int]]
    """Where each row starts. An inline formula has none."""

    def holds(self, place: Place) -> bool:
        start = self.opening
        is_near = (place.path, place.cell) == (start.path, start.cell)
        return is_near and (start.line, start.column) <= (place.line, place.column) <= self.last

    def marking(self, kind: str, sign: Place) -> str:
        """The directive that marks only the row of this sign."""
        row = max(1, bisect_right(self.rows, (sign.line, sign.column)))
        return f"{kind} row {row}" if len(self.rows) > 1 else kind


def settings_in(scope: Scope) -> Iterator[Setting]:
    groups: list[list[Formula]] = []
    for formula in filter(lambda each: each.tokens, scope.formulas):
        if groups and _goes_on(formula):
            groups[-1].append(formula)
        else:
            groups.append([formula])
    for parts in groups:
        last = max(token[1:3] for token in parts[-1].tokens)
        yield Setting(parts[0].place, last, row_starts([part for part in parts if not part.inline]))


def _goes_on(formula: Formula) -> bool:
    """A later part of a display, as after \\intertext, has no delimiter of its own."""
    first = formula.tokens[0]
    return first[1:3] == (formula.place.line, formula.place.column) and first.text != r"\begin"


def insertion(directives: Sequence[str], opening: Place, lines: Sequence[str]) -> Fix:
    """The edit that puts the directives before the formula. `lines` are those of its file or cell."""
    comments = [as_comment(opening.path, directive) for directive in directives]
    before, kind = lines[opening.line - 1][: opening.column - 1], format_of(PurePath(opening.path))
    if kind == "rst":  # A comment is a block, so it goes before the paragraph.
        line = opening.line
        while before.strip() and line > 1 and lines[line - 2].strip():
            line -= 1
        indent = lines[line - 1].removesuffix(lines[line - 1].lstrip())
        place = replace(opening, line=line, column=1)
        return Fix(place, place, "".join(f"{indent}{comment}\n\n" for comment in comments))
    after = f"\n{before}" if _MARGIN.fullmatch(before) else "\n" if kind == "tex" else " "
    return Fix(opening, opening, "".join(comment + after for comment in comments))
