"""The last scan of each LaTeX file, so that an edit of one chapter does not cost reading all the others."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from prml_sym.documents.events import Event, Include
from prml_sym.documents.source import Source
from prml_sym.documents.tex import TexScanner
from prml_sym.latex.tex.macros import Macros

_MOST_FILES = 500


class _Scan(NamedTuple):
    text: str
    macros: object
    events: list[Event]


class Scans:
    """A scan is kept only if it can be skipped: its file includes no other, and changes no macro."""

    def __init__(self) -> None:
        self._kept: dict[str, _Scan] = {}

    def of(self, source: Source, macros: Macros) -> Iterator[Event]:
        before, scan = macros.state(), self._kept.pop(source.path, None)
        if scan and (scan.text, scan.macros) == (source.text, before):
            yield from scan.events
        else:
            scan = _Scan(source.text, before, [])
            for event in TexScanner(source, macros).scan():
                scan.events.append(event)
                yield event
            if macros.state() != before or any(isinstance(event, Include) for event in scan.events):
                return
        self._kept[source.path] = scan
        if len(self._kept) > _MOST_FILES:
            del self._kept[next(iter(self._kept))]
