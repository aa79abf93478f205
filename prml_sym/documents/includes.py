"""Which file an include means, and which document a chapter belongs to."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from prml_sym.documents import markdown, tex
from prml_sym.documents.events import Heading, Include
from prml_sym.documents.files import Files, Unreadable, real
from prml_sym.documents.model import Formula
from prml_sym.documents.source import Source
from prml_sym.latex.tex.macros import Macros

_COMMENT = re.compile(r"(?<!\\)%.*")
_DOCUMENT_CLASS = re.compile(r"\\document(?:class|style)(?!\[[^\]]*\]\{subfiles\})")
_DEFINER = re.compile(r"\\(?:(?:re)?newcommand|providecommand|DeclareMathOperator|def)(?![a-zA-Z])")


def is_tex(path: Path) -> bool:
    return path.suffix.lower() in (".tex", ".sty", ".cls")


def locate(name: str, including: Path, document: Path, files: Files) -> Path | None:
    """LaTeX looks beside the document, and mdBook beside the including file.

    A name that leads out of the project is returned without a look at whether it exists.
    """
    if is_tex(including):
        folders = [document.parent, including.parent, files.root]
        names = [name] if is_tex(Path(name)) else [name + ".tex", name]
    else:
        folders, names = [including.parent], [name]
    candidates = [folder / name for folder in folders for name in names]
    found = next((path for path in candidates if files.holds(path) and os.path.isfile(path)), None)
    return real(found) if found else None if files.holds(candidates[0]) else candidates[0]


def _only_defines(text: str) -> bool:
    if not _DEFINER.search(text):
        return False
    events = tex.TexScanner(Source(text, ""), Macros()).scan()
    return not any(
        isinstance(event, Heading)
        or (isinstance(event, Formula) and not event.inline)
        or (isinstance(event, Include) and event.kind != "package")
        for event in events
    )


class Documents:
    """Finds roots by a quick look for includes, which may miss some: every file left over is read alone."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._parts = cache(self._find_parts)
        self._roots_in = cache(self._find_roots)
        self._macro_files_in = cache(self._find_macro_files)

    def in_order(self, paths: Sequence[Path]) -> list[Path]:
        """The documents that hold `paths`, each before the files that it includes."""
        roots = list(dict.fromkeys(self._root_of(path) for path in paths))
        included = {part for root in roots for part in self._parts(root)}
        return list(dict.fromkeys([*(root for root in roots if root not in included), *roots, *paths]))

    def macro_files(self, document: Path) -> list[Path]:
        """For a chapter whose root is missing: the files beside it that hold nothing but definitions."""
        if not is_tex(document) or self._is_root(document) or not self._files.holds(document.parent):
            return []
        return [path for path in self._macro_files_in(document.parent) if path != document]

    def _find_macro_files(self, folder: Path) -> list[Path]:
        paths = sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in (".tex", ".sty"))
        return [
            real(path)
            for path in paths
            if not (self._files.is_excluded(path) or self._is_root(path)) and _only_defines(self._text(path))
        ]

    def _root_of(self, path: Path) -> Path:
        if not is_tex(path) or self._is_root(path):
            return path
        for folder in path.parents:
            if not self._files.holds(folder):
                break
            if root := self._roots_in(folder).get(path):
                return root
        return path

    def _find_roots(self, folder: Path) -> dict[Path, Path]:
        """The root in `folder` of each file that one includes."""
        roots = [path for path in sorted(folder.glob("*.tex"), reverse=True) if self._is_root(path)]
        return {part: real(root) for root in roots for part in self._parts(real(root))}

    def _is_root(self, path: Path) -> bool:
        return bool(_DOCUMENT_CLASS.search(self._text(path)))

    def _find_parts(self, document: Path) -> set[Path]:
        parts: set[Path] = set()
        pending = [document]
        while pending:
            including = pending.pop()
            for name in dict.fromkeys(self._names(including)):
                part = locate(name, including, document, self._files)
                if part is not None and part not in parts and part != document:
                    parts.add(part)
                    pending.append(part)
        return parts

    def _names(self, path: Path) -> Iterator[str]:
        if is_tex(path):
            return map(tex.included_name, tex.INCLUDE.finditer(self._text(path)))
        return (include["file"] for include in markdown.INCLUDE.finditer(self._text(path)))

    def _text(self, path: Path) -> str:
        try:
            text = "" if path.suffix.lower() == ".ipynb" else self._files.read(path)
        except Unreadable:
            return ""
        return _COMMENT.sub("", text) if is_tex(path) and "%" in text else text
