"""What a baseline knows of a file. No line number is in it, so lines may move."""

from __future__ import annotations

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from prml_sym.results import Step

Status = Literal["verified", "refuted", "unverified"]
_SKETCHED_LINES = 24


@dataclass(frozen=True)
class Entry:
    status: Status
    latex: str
    typed: str = ""
    """A verified step as it stands in the source, by which to find it if it is no longer read."""
    copies: int = 0
    """How often that text also stood unjudged, as in a code block or a quotation."""

    @property
    def key(self) -> str:
        return "".join(self.latex.split())


def entry_of(step: Step) -> Entry:
    status: Status = "verified" if step.verified else "refuted" if step.verdict == "refuted" else "unverified"
    return Entry(status, step.latex)


@dataclass(frozen=True)
class Record:
    entries: tuple[Entry, ...]
    """Every step in order. The unverified ones tell an old `unknown` from a new one."""
    sketch: tuple[int, ...] = ()
    """By which to know the file under another name. Version 1 has none."""


Baseline = dict[str, Record]
"""By path, relative to the baseline's own folder."""


def sketch_of(texts: Iterable[str]) -> tuple[int, ...]:
    """The least hashes of the distinct lines: a bottom-k MinHash."""
    lines = ("".join(line.split()) for text in texts for line in text.split("\n"))
    hashes = {zlib.crc32(line.encode(errors="replace")) for line in lines if line}
    return tuple(sorted(hashes)[:_SKETCHED_LINES])


def resemblance(first: tuple[int, ...], second: tuple[int, ...]) -> float:
    """An estimate of the share of two files' lines that stand in both."""
    sample = sorted({*first, *second})[:_SKETCHED_LINES]
    return sum(each in first and each in second for each in sample) / max(1, len(sample))
