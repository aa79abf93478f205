"""The conventions that an introduction or a section on notation lays down for the sections after it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from prml_sym.check.prose.conventions import standing_conventions
from prml_sym.check.prose.model import Convention
from prml_sym.check.prose.text import Text
from prml_sym.documents.model import Formula
from prml_sym.latex.tex.tokens import tokenize
from prml_sym.results import Place


def preface_conventions(preface: Sequence[str]) -> Iterator[Convention]:
    for section in preface:
        yield from _conventions_of(section)


@lru_cache(maxsize=32)
def _conventions_of(section: str) -> tuple[Convention, ...]:
    pieces = f"{section}\n\n$0$".split("$")
    formulas = [
        Formula(Place("", 1, 1), tokenize(latex), True, before)
        for before, latex in zip(pieces[::2], pieces[1::2], strict=False)
    ]
    return tuple(standing_conventions(Text(formulas, "")))
