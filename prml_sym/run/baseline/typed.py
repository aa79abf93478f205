"""Steps as they are typed. One that was deleted is gone from the source; one that is not read is not.

This looks at the raw text on purpose: it is a check on the reading of the file.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import accumulate

from prml_sym.results import Place, Step

# To comment a step out is to delete it.
_COMMENT = re.compile(
    r"(?<![\\\d])%[^\n]*|<!--(?:(?!<!--).)*?-->|\\iffalse\b(?:(?!\\iffalse\b).)*?\\fi\b"
    r"|\\begin\{comment\}(?:(?!\\begin\{comment\}).)*?\\end\{comment\}",
    re.DOTALL,
)
_KEPT = re.compile(r"[^\s$]")
_SHORTEST = 12
"""A row such as `= 0` is known by what stands before it too."""


class TypedText:
    """One file or cell, without its comments, spaces and dollar signs."""

    def __init__(self, path: str, cell: int | None, source: str) -> None:
        self._path, self._cell = path, cell
        self._line_starts = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        live = _COMMENT.sub(lambda comment: " " * len(comment[0]), source)
        self._offsets = [kept.start() for kept in _KEPT.finditer(live)]
        self._text = "".join(live[offset] for offset in self._offsets)

    def index(self, place: Place) -> int:
        line = min(place.line, len(self._line_starts))
        return bisect_left(self._offsets, self._line_starts[line - 1] + place.column - 1)

    def place(self, index: int) -> Place:
        offset = self._offsets[index]
        line = bisect_left(self._line_starts, offset + 1)
        return Place(self._path, line, offset - self._line_starts[line - 1] + 1, self._cell)

    def of(self, step: Step) -> str:
        sign = self.index(step.place)
        start, end = map(self.index, step.span) if step.span else (sign, sign)
        if not start <= sign < end:
            start, end = (self.index(Place("", step.place.line + more)) for more in (0, 1))
        return self._text[max(0, min(start, end - _SHORTEST)) : end]

    def without(self, steps: Iterable[Step]) -> str:
        """The text with the signs of `steps` blotted out, so that a search finds only other copies."""
        characters = list(self._text)
        for index in (self.index(step.place) for step in steps if step.place.cell == self._cell):
            if index < len(characters):
                characters[index] = "\0"
        return "".join(characters)


def occurrences(part: str, text: str) -> Iterator[range]:
    start = text.find(part) if part else -1
    while start >= 0:
        yield range(start, start + len(part))
        start = text.find(part, start + len(part))
