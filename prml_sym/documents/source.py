"""Text that knows where each of its characters was typed."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate

from prml_sym.latex.tex.tokens import Token, split, tokenize
from prml_sym.results import Place

GAP = "\0"
"""Stands for a character that is gone, such as a comment's, so that the others keep their columns."""

_BRACE = re.compile(r"\\.|%.*|[{}]")


class Source:
    """A file, or a cell of a notebook."""

    def __init__(self, text: str, path: str, cell: int | None = None) -> None:
        self.text = text
        self.path = path
        self.cell = cell

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n"))]

    def line_around(self, offset: int) -> tuple[int, int]:
        """The offsets of the line's first character and of its end."""
        line = bisect_right(self.line_starts, offset)
        return self.line_starts[line - 1], self.line_starts[line] - 1

    def place(self, offset: int) -> Place:
        line = bisect_right(self.line_starts, offset)
        return Place(self.path, line, offset - self.line_starts[line - 1] + 1, self.cell)

    def tokens(self, text: str, start: int) -> Sequence[Token]:
        """The tokens of `text`, which is this source from `start` on, perhaps with gaps."""
        place = self.place(start)
        tokens = tokenize(text, place.line, place.column)
        return [token for token in tokens if token.text != GAP] if GAP in text else tokens

    def group_end(self, offset: int) -> int | None:
        """The offset after the brace that closes the one at `offset`."""
        return self._group_ends.get(offset)

    @cached_property
    def _group_ends(self) -> dict[int, int]:
        ends, opened = {}, []
        for match in _BRACE.finditer(self.text):
            if match[0] == "{":
                opened.append(match.start())
            elif match[0] == "}" and opened:
                ends[opened.pop()] = match.end()
        return ends


class Expansion(Source):
    """What a macro in the prose stands for. `origins` holds each character's offset in `parent`."""

    _origins: Sequence[int]

    def __init__(self, text: str, parent: Source, origins: Sequence[int]) -> None:
        super().__init__(text, parent.path, parent.cell)
        if isinstance(parent, Expansion):
            origins = [parent._origins[offset] for offset in origins]
        self._file: Source = parent._file if isinstance(parent, Expansion) else parent
        self._origins = origins

    def place(self, offset: int) -> Place:
        return self._file.place(self._origins[min(offset, len(self._origins) - 1)])

    def tokens(self, text: str, start: int) -> Sequence[Token]:
        tokens = []
        for piece in split(text):
            if piece != GAP:
                place = self.place(start)
                tokens.append(Token(" " if piece.isspace() else piece, place.line, place.column, len(piece)))
            start += len(piece)
        return tokens
