"""Finds and reads files. It reads nothing outside the project, whatever a link or a name says."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path

from prml_sym.input_limits import FILE_SIZE, NOTEBOOK_SIZE

ENDINGS = (".md", ".tex", ".ipynb")
_NAME_IT = "name its encoding with --encoding"
_NEVER_SEARCHED = ("node_modules", "__pycache__", "site-packages")


class Unreadable(Exception):
    def __init__(self, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.line = line


def real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def shown(path: Path) -> str:
    return Path(os.path.relpath(path)).as_posix()


class Files:
    """The project is its root, and the folder of each path that the user named outside the root."""

    def __init__(self, root: Path, named: Sequence[Path], encoding: str, exclude: Sequence[str]) -> None:
        self.root = real(root)
        self._encoding = encoding
        self._exclude = [pattern.removeprefix("./").strip("/") for pattern in exclude]
        self._folders = {self.root}
        for path in named:
            if not Path(os.path.abspath(path)).is_relative_to(self.root):
                self._folders.add(real(path if os.path.isdir(path) else path.parent))
        self._texts: dict[Path, str] = {}

    def holds(self, path: Path) -> bool:
        target = real(path)
        return ".git" not in target.parts and not self._folders.isdisjoint((target, *target.parents))

    def folders_above(self, path: Path) -> list[Path]:
        """Those of the project, from the file's own outwards."""
        return [folder for folder in real(path).parents if self.holds(folder)]

    def beside(self, folder: Path) -> list[Path]:
        try:
            return sorted(folder.iterdir())
        except OSError:
            return []

    def is_excluded(self, path: Path) -> bool:
        """A pattern matches the path from the root, or a folder above it, or any one name in it."""
        if not self._exclude:
            return False
        relative = Path(os.path.relpath(path, self.root))
        names = [*relative.parts, *(part.as_posix() for part in (relative, *relative.parents[:-1]))]
        patterns = [form for pattern in self._exclude for form in (pattern, pattern.replace("**/", ""))]
        return any(fnmatchcase(name, pattern) for name in names for pattern in patterns)

    def search(self, folder: Path) -> Iterator[Path]:
        """Write-ups in a fixed order. Hidden folders and links to folders are not entered."""
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(
                name
                for name in folders
                if name[0] != "." and name not in _NEVER_SEARCHED and not self.is_excluded(Path(parent, name))
            )
            for path in (Path(parent, name) for name in sorted(names) if name[0] != "."):
                if path.suffix.lower() in ENDINGS and not self.is_excluded(path):
                    yield path

    def read(self, path: Path) -> str:
        """With plain line ends, and without a byte-order mark."""
        if path not in self._texts:
            self._texts[path] = self._read(path)
        return self._texts[path]

    def _read(self, path: Path) -> str:
        is_notebook = path.suffix.lower() == ".ipynb"
        limit, encoding = (NOTEBOOK_SIZE, "utf-8") if is_notebook else (FILE_SIZE, self._encoding)
        advice = "a notebook is always saved as UTF-8" if is_notebook else _NAME_IT
        if not self.holds(path):
            raise Unreadable("this path leads outside the project, so it is not read")
        try:
            if path.stat().st_size > limit.most:
                raise Unreadable(f"this file is {limit.message}")
            if not path.is_file():
                raise Unreadable("this is not a regular file")
            text = path.read_text(encoding).removeprefix("\ufeff")
        except OSError as error:
            raise Unreadable(f"cannot read this file: {error.strerror}") from None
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
