"""Reads files. It reads nothing outside the project, whatever a link or a name says."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from prml_sym.documents.formats import format_of
from prml_sym.documents.ignoring import Rules
from prml_sym.input_limits import FILE_SIZE, NOTEBOOK_SIZE, Limit

_NAME_IT = "name its encoding with --encoding"


class Unreadable(Exception):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def shown(path: Path) -> str:
    return Path(os.path.relpath(path)).as_posix()


def plain_text(text: str) -> str:
    """With plain line ends, and without a byte-order mark."""
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff"))


class Files:
    """The project is its root, and the folder of each path that the user named outside the root."""

    def __init__(
        self,
        root: Path,
        named: Sequence[Path],
        encoding: str,
        exclude: Sequence[str],
        unsaved: Mapping[Path, str] | None = None,
    ) -> None:
        self._unsaved = unsaved or {}
        self.root = real(root)
        self._encoding = encoding
        self._folders = {self.root}
        for path in named:
            if not Path(os.path.abspath(path)).is_relative_to(self.root):
                self._folders.add(real(path if os.path.isdir(path) else path.parent))
        patterns = [re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in exclude]
        self._exclude = {folder: Rules(folder, patterns) for folder in self._folders if patterns}
        self._texts: dict[Path, str] = {}

    def holds(self, path: Path) -> bool:
        target = real(path)
        return ".git" not in target.parts and not self._folders.isdisjoint((target, *target.parents))

    def has(self, path: Path) -> bool:
        return self.holds(path) and (os.path.isfile(path) or real(path) in self._unsaved)

    def folders_above(self, path: Path) -> list[Path]:
        """Those of the project, from the file's own outwards."""
        parents = real(path).parents
        if self.root in parents:
            return list(parents[: parents.index(self.root) + 1])
        return [folder for folder in parents if self.holds(folder)]

    def beside(self, folder: Path) -> list[Path]:
        try:
            return sorted(folder.iterdir())
        except OSError:
            return []

    def is_excluded(self, path: Path) -> bool:
        """Whether the `exclude` setting leaves out the path, or a folder above it."""
        if not self._exclude:
            return False
        path = real(path.parent) / path.name
        folders = self.folders_above(path.parent / "_")
        if not folders:
            return False
        rules = self._exclude[folders[-1]]
        in_excluded = any(rules.ignores(folder, is_folder=True) for folder in folders[:-1])
        return in_excluded or bool(rules.ignores(path, os.path.isdir(path)))

    def read(self, path: Path) -> str:
        if path not in self._texts:
            self._texts[path] = self._read(path)
        return self._texts[path]

    def read_bytes(self, path: Path, limit: Limit) -> bytes:
        if not self.holds(path):
            raise Unreadable("this path leads outside the project, so it is not read")
        try:
            if path.stat().st_size > limit.most:
                raise Unreadable(f"this file is {limit.message}")
            if not path.is_file():
                raise Unreadable("this is not a regular file")
            return path.read_bytes()
        except OSError as error:
            raise Unreadable(f"cannot read this file: {error.strerror}") from None

    def _read(self, path: Path) -> str:
        is_notebook = format_of(path) == "notebook"
        limit, encoding = (NOTEBOOK_SIZE, "utf-8") if is_notebook else (FILE_SIZE, self._encoding)
        advice = "a notebook is always saved as UTF-8" if is_notebook else _NAME_IT
        unsaved = self._unsaved.get(real(path)) if self._unsaved and self.holds(path) else None
        if unsaved is not None and len(unsaved) > limit.most:
            raise Unreadable(f"this file is {limit.message}")
        try:
            text = plain_text(self.read_bytes(path, limit).decode(encoding) if unsaved is None else unsaved)
        except LookupError:
            raise Unreadable(f"--encoding {encoding} is not a known text encoding") from None
        except UnicodeError as error:
            line = (
                error.object.count(b"\n", 0, error.start) + 1 if isinstance(error, UnicodeDecodeError) else 1
            )
            raise Unreadable(f"this file is not {encoding} text; {advice}", line) from None
        if "\0" in text:
            cause = f"this file holds a NUL character, so it is damaged or is not {encoding} text"
            raise Unreadable(f"{cause}; {advice}", text.count("\n", 0, text.index("\0")) + 1)
        return text
