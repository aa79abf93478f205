"""The editor's texts, and the way from a place in a report to a position in one of them."""

from __future__ import annotations

import json
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from prml_sym.documents.stored import LINE_END, StoredText
from prml_sym.results import Place

_TOKEN = re.compile(r"\\+[a-zA-Z]+|.?")


@dataclass(frozen=True)
class Buffer:
    """One version of a text. pygls has its own, which also ends a line at a form feed, as no editor does."""

    uri: str
    version: int
    text: str
    codec: PositionCodec
    is_notebook: bool = False
    """It is a notebook's JSON."""

    @cached_property
    def stored(self) -> StoredText:
        return StoredText(self.text, self.is_notebook)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(found.end() for found in LINE_END.finditer(self.text))]

    def position(self, offset: int) -> lsp.Position:
        line = bisect_right(self._line_starts, offset) - 1
        before = self.text[self._line_starts[line] : offset]
        return lsp.Position(line, len(before) if before.isascii() else self.codec.client_num_units(before))

    def offset(self, position: lsp.Position) -> int:
        if position.line >= len(self._line_starts):
            return len(self.text)
        offset, units = self._line_starts[position.line], 0
        while units < position.character and offset < len(self.text) and self.text[offset] not in "\r\n":
            units += self.codec.client_num_units(self.text[offset])
            offset += 1
        return offset

    def changed(self, version: int, changes: Sequence[lsp.TextDocumentContentChangeEvent]) -> Buffer:
        buffer = replace(self, version=version)
        for change in changes:
            text = change.text
            if isinstance(change, lsp.TextDocumentContentChangePartial):
                start, end = buffer.offset(change.range.start), buffer.offset(change.range.end)
                text = buffer.text[:start] + text + buffer.text[end:]
            buffer = replace(buffer, text=text)
        return buffer


@dataclass(frozen=True, eq=False)
class Writeup:
    """One version of a file: a single buffer, or a buffer for each Markdown cell of a notebook."""

    path: Path
    folder: Path
    buffers: Mapping[int | None, Buffer]
    line: int = 1
    """Where it was last edited."""

    @cached_property
    def text(self) -> str:
        if None in self.buffers:
            return self.buffers[None].text
        cells = [
            {"cell_type": "markdown", "source": self.buffers[number].text}
            if number in self.buffers
            else {"cell_type": "code"}
            for number in range(1, max(filter(None, self.buffers), default=0) + 1)
        ]
        return json.dumps({"cells": cells})

    def buffer_at(self, place: Place) -> Buffer:
        return self.buffers.get(place.cell) or next(iter(self.buffers.values()))

    def offset(self, place: Place) -> int:
        buffer = self.buffer_at(place)
        return buffer.stored.offset(place if buffer.is_notebook else replace(place, cell=None))

    def range(self, start: Place, end: Place | None = None) -> lsp.Range:
        """With no end, it is that of the one token."""
        buffer, first = self.buffer_at(start), self.offset(start)
        token = _TOKEN.match(buffer.text, first)
        last = max(first, self.offset(end)) if end else token.end() if token else first
        return lsp.Range(buffer.position(first), buffer.position(last))
