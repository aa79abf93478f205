"""Where the characters of a source stand in its file, behind line ends, a byte-order mark or JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property

from prml_sym.results import Fix, Place

Span = tuple[int, int]

LINE_END = re.compile(r"\r\n?|\n")
_BETWEEN_VALUES = re.compile(r"[\s,:]*")
_JSON_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u[dD][c-fC-F]..|\\u....|\\.|.", re.DOTALL)


class StoredText:
    """The text of a file exactly as it is stored, but decoded."""

    def __init__(self, text: str, is_notebook: bool) -> None:
        self.text = text
        self._is_notebook = is_notebook
        self._cells: dict[int, list[list[Span]]] = {}

    def offset(self, place: Place) -> int:
        """A place beyond its line, or beyond the text, is at the end."""
        if self._is_notebook and place.cell is None:
            return 0
        number = max(1, min(place.line, self._line_count(place.cell)))
        if place.cell is None:
            start, end, _ = self._plain_lines[number - 1]
            return min(start + place.column - 1, end)
        line = self._line(place.cell, number)
        return line[min(place.column, len(line)) - 1][0]

    def edited(self, fix: Fix) -> str:
        """Only the characters that differ are touched."""
        lines = (self._line(fix.start.cell, number) for number in range(fix.start.line, fix.end.line + 1))
        *whole, last = lines
        spans = [*(span for line in whole for span in line), *last[: fix.end.column]][fix.start.column - 1 :]
        old = "".join(self._character(span) for span in spans[:-1])
        text = self.text
        for change, first, end, new_first, new_end in SequenceMatcher(
            None, old, fix.text, False
        ).get_opcodes()[::-1]:
            if change != "equal":
                for start, stop in spans[first:end][::-1]:
                    text = text[:start] + text[stop:]
                at = spans[first][0]
                text = text[:at] + self.escaped(fix.text[new_first:new_end]) + text[at:]
        return text

    def escaped(self, text: str) -> str:
        """As the file would store it."""
        if self._is_notebook:
            return json.dumps(text, ensure_ascii=self.text.isascii())[1:-1]
        return text.replace("\n", found[0] if (found := LINE_END.search(self.text)) else "\n")

    def _character(self, span: Span) -> str:
        stored = self.text[span[0] : span[1]]
        if self._is_notebook:
            stored = self._decoded(stored)
        return "\n" if LINE_END.fullmatch(stored) else stored

    def _line_count(self, cell: int | None) -> int:
        return len(self._plain_lines) if cell is None else len(self._cell(cell))

    def _line(self, cell: int | None, number: int) -> list[Span]:
        """A span for each character, and one for the line's end, which is empty on the last line."""
        if cell is not None:
            return self._cell(cell)[number - 1]
        start, end, after = self._plain_lines[number - 1]
        return [*((at, at + 1) for at in range(start, end)), (end, after)]

    @cached_property
    def _plain_lines(self) -> list[tuple[int, int, int]]:
        ends = [*(found.span() for found in LINE_END.finditer(self.text)), (len(self.text),) * 2]
        starts = [int(self.text.startswith("\ufeff")), *(after for _, after in ends)]
        return [(start, end, after) for start, (end, after) in zip(starts, ends, strict=False)]

    def _cell(self, number: int) -> list[list[Span]]:
        if number not in self._cells:
            self._cells[number] = self._cell_lines(self._cell_starts[number - 1])
        return self._cells[number]

    def _cell_lines(self, cell: int) -> list[list[Span]]:
        source = self._member(cell, "source")
        is_list = self.text[source[0]] == "["
        lines: list[list[Span]] = [[]]
        last, previous = source[0] + 1, ""
        for start, end in self._values(source[0]) if is_list else [source]:
            for found in _JSON_CHARACTER.finditer(self.text, start + 1, end - 1):
                character = self._decoded(found[0])
                if previous + character == "\r\n":
                    carriage = lines[-2][-1]
                    if carriage[1] == found.start():
                        lines[-2][-1] = (carriage[0], found.end())
                else:
                    lines[-1].append(found.span())
                    lines += [[]] if character in "\r\n" else []
                previous = character
            last = end - 1
        lines[-1].append((last, last))
        return lines

    @staticmethod
    def _decoded(stored: str) -> str:
        return str(json.loads(f'"{stored}"')) if stored.startswith("\\") else stored

    @cached_property
    def _cell_starts(self) -> list[int]:
        return [start for start, _ in self._values(self._member(self.text.index("{"), "cells")[0])]

    def _member(self, start: int, name: str) -> Span:
        """Of two members with one name the last counts, as it does for `json`."""
        values = list(self._values(start))
        names = (json.loads(self.text[first:end]) for first, end in values[::2])
        return dict(zip(names, values[1::2], strict=True))[name]

    def _values(self, start: int) -> Iterator[Span]:
        """The items of the array that opens at `start`, or the names and values of the object."""
        decoder, at = json.JSONDecoder(), start + 1
        while (gap := _BETWEEN_VALUES.match(self.text, at)) and self.text[gap.end()] not in "]}":
            at = decoder.raw_decode(self.text, gap.end())[1]
            yield gap.end(), at
