"""Finds the write-ups in a folder."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from prml_sym.documents import formats
from prml_sym.documents.files import Files, Unreadable, real, shown
from prml_sym.documents.ignoring import Rules, is_ignored
from prml_sym.input_limits import FILE_SIZE
from prml_sym.results import Place, Problem

_INSTALLED = ("node_modules", "__pycache__", "site-packages")
_ENVIRONMENT_MARKS = ("pyvenv.cfg", "conda-meta")


@dataclass
class Found:
    writeups: list[Path] = field(default_factory=list)
    unread: list[Path] = field(default_factory=list)
    """Files with mathematics in a format that is not read."""
    problems: list[Problem] = field(default_factory=list)


def find_writeups(paths: Sequence[Path], files: Files) -> Found:
    """A file that is named is a write-up, whatever its ending and whatever would leave it out of a search."""
    found = Found()

    def complain(error: OSError) -> None:
        place = Place(shown(Path(error.filename)), 1)
        found.problems.append(Problem(place, f"cannot read this folder: {error.strerror}"))

    for path in paths:
        if not (os.path.isdir(path) and files.holds(path)):
            found.writeups.append(path)
            continue
        for listed in walk(real(path), files, complain):
            writeups = [file for file in listed if file.suffix.lower() in formats.WRITEUPS]
            found.writeups += writeups
            sources = {file.stem for file in writeups}  # Beside its source, a page is only the rendering.
            found.unread += (
                file for file in listed if file.stem not in sources and _holds_unread_mathematics(file, files)
            )
    found.writeups = list(dict.fromkeys(real(path) if files.holds(path) else path for path in found.writeups))
    return found


def walk(top: Path, files: Files, complain: Callable[[OSError], None] | None = None) -> Iterator[list[Path]]:
    """Each folder's files, in a fixed order, less what is hidden, installed, excluded or ignored by git."""
    above = (rules for folder in reversed(files.folders_above(top)) for rules in _gitignore(folder, files))
    inherited = {top: [rules for rules in above if not rules.ignores(top, is_folder=True)]}
    for parent, folders, names in os.walk(top, onerror=complain):
        here = Path(parent)
        nested = inherited.pop(here) + (_gitignore(here, files) if ".gitignore" in names else [])
        folders[:] = [
            path.name for path in _kept(here, folders, True, nested, files) if not _is_installed(path)
        ]
        inherited.update({here / name: nested for name in folders})
        yield _kept(here, [name for name in names if _may_hold_mathematics(name)], False, nested, files)


def _may_hold_mathematics(name: str) -> bool:
    ending = os.path.splitext(name)[1].lower()
    return ending in formats.WRITEUPS or ending in formats.NOT_READ


def _kept(folder: Path, names: list[str], are_folders: bool, nested: list[Rules], files: Files) -> list[Path]:
    paths = (folder / name for name in sorted(names) if not name.startswith("."))
    return [path for path in paths if not (is_ignored(path, are_folders, nested) or files.is_excluded(path))]


def _is_installed(folder: Path) -> bool:
    return folder.name in _INSTALLED or any(os.path.exists(folder / mark) for mark in _ENVIRONMENT_MARKS)


def _gitignore(folder: Path, files: Files) -> list[Rules]:
    try:
        text = files.read_bytes(folder / ".gitignore", FILE_SIZE).decode("utf-8-sig", "surrogateescape")
    except Unreadable:
        return []
    return [Rules(folder, text.splitlines())]


def _holds_unread_mathematics(path: Path, files: Files) -> bool:
    ending = path.suffix.lower()
    try:
        return ending in formats.NOT_READ and formats.holds_mathematics(
            ending, files.read_bytes(path, FILE_SIZE)
        )
    except Unreadable:
        return False
