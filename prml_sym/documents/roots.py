"""Which document a file belongs to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import cache
from itertools import islice, product
from pathlib import Path

from prml_sym.documents import tex
from prml_sym.documents.document import Document
from prml_sym.documents.events import Display, Heading, Include
from prml_sym.documents.files import Files, Unreadable, real
from prml_sym.documents.formats import WRITEUPS, format_of
from prml_sym.documents.includes import locate
from prml_sym.documents.model import Formula
from prml_sym.documents.searching import walk
from prml_sym.documents.source import Source
from prml_sym.input_limits import ROOT_SEARCH
from prml_sym.latex.tex.macros import Macros

_COMMENT = re.compile(r"(?<!\\)%.*")
_DOCUMENT_CLASS = re.compile(r"\\document(?:class|style)(?!(?:\[[^\]]*\])?\{(?:subfiles|standalone)\})")
_DEFINER = re.compile(r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)(?![a-zA-Z])")
_MAY_INCLUDE = re.compile(
    r"(?:include(?:_relative|\}|::|\b)|child ?=|--8<--)[ \t]*+[\"']?([^\s:{}\"'>]+\.\w+)"
)

_Holders = dict[Path, list[Path]]
"""For each file, the documents that include it, at any remove."""


def _only_defines(text: str) -> bool:
    if not _DEFINER.search(text):
        return False
    events = tex.TexScanner(Source(text, ""), Macros()).scan()
    return not any(
        isinstance(event, Heading | Display)
        or (isinstance(event, Formula) and not event.inline)
        or (isinstance(event, Include) and event.kind != "package")
        for event in events
    )


class Roots:
    """Finds roots by a quick look for includes. One that proves not to include a file leaves it to itself."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._parts = cache(self._find_parts)
        self._parts_in_full = cache(self._read_parts)
        self._writeups_in = cache(self._find_writeups)
        self._holders_in = cache(self._find_holders)
        self._macro_files_in = cache(self._find_macro_files)

    def root_of(self, path: Path) -> Path:
        """Of several, the outermost; then one with a \\documentclass; then the nearest; then the first."""
        holders = self._holders(path, self._parts)
        if not holders and format_of(path) == "tex" and not self._is_main(path):
            holders = self._holders(path, self._parts_in_full)

        def rank(holder: Path) -> tuple[bool, bool, int, Path]:
            included = any(holder in self._parts(other) for other in holders)
            distance = path.parents.index(holder.parent) if holder.parent in path.parents else len(path.parts)
            return included, not self._is_main(holder), distance, holder

        return min(holders, key=rank, default=path)

    def macro_files(self, document: Path) -> list[Path]:
        """For a chapter whose root is missing: the files beside it that hold nothing but definitions."""
        if format_of(document) != "tex" or self._is_main(document) or not self._files.holds(document.parent):
            return []
        return [path for path in self._macro_files_in(document.parent) if path != document]

    def _find_macro_files(self, folder: Path) -> list[Path]:
        paths = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in (".tex", ".sty"))
        return [
            real(path)
            for path in paths
            if not (self._files.is_excluded(path) or self._is_main(path)) and _only_defines(self._text(path))
        ]

    def _holders(self, path: Path, parts: Callable[[Path], set[Path]]) -> list[Path]:
        # A file with no format of its own, such as a .txt, may be a part of either kind.
        in_tex = sorted({format_of(path) == "tex", format_of(path, "tex") == "tex"})
        searches = product(self._files.folders_above(path), in_tex, [parts])
        found = (holder for search in searches for holder in self._holders_in(*search).get(path, ()))
        # Of two files that include each other, the first is the root.
        return [holder for holder in dict.fromkeys(found) if holder < path or holder not in self._parts(path)]

    def _find_holders(self, folder: Path, is_tex: bool, parts: Callable[[Path], set[Path]]) -> _Holders:
        holders: _Holders = {}
        for document in self._writeups_in(folder):
            if (format_of(document) == "tex") == is_tex:
                for part in parts(document):
                    holders.setdefault(part, []).append(document)
        return holders

    def _find_writeups(self, folder: Path) -> list[Path]:
        """Those in the folder and, if it is the project's root, all below it."""
        below = islice(walk(folder, self._files), ROOT_SEARCH.most if folder == self._files.root else 0)
        paths = (*self._files.beside(folder), *(path for listed in below for path in listed))
        return list(dict.fromkeys(real(path) for path in paths if path.suffix.lower() in WRITEUPS))

    def _is_main(self, path: Path) -> bool:
        return format_of(path) == "tex" and bool(_DOCUMENT_CLASS.search(self._text(path)))

    def _read_parts(self, main: Path) -> set[Path]:
        """A macro may hide an include from the quick look."""
        document = Document(self._files)
        if self._is_main(main):
            list(document.read(main))
        return set(document.included_by) - {main}

    def _find_parts(self, document: Path) -> set[Path]:
        parts: set[Path] = set()
        pending = [document]
        while pending:
            including = pending.pop()
            for name in dict.fromkeys(self._names(including, document)):
                part = locate(name, including, document, self._files)
                if part is not None and part not in parts and part != document:
                    parts.add(part)
                    pending.append(part)
        return parts

    def _names(self, path: Path, document: Path) -> Iterable[str]:
        if format_of(path, format_of(document)) == "tex":
            return map(tex.included_name, tex.INCLUDE.finditer(self._text(path)))
        return _MAY_INCLUDE.findall(self._text(path))

    def _text(self, path: Path) -> str:
        try:
            text = "" if format_of(path) == "notebook" else self._files.read(path)
        except Unreadable:
            return ""
        return _COMMENT.sub("", text) if format_of(path) == "tex" and "%" in text else text
