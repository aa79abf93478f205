"""Finding scripts by exercise, chapter or path, without running any."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

_FILE_NAME = re.compile(r"ex_(\d+)_(\d+)")
_MAKES_EXERCISE = re.compile(rb"^\w+ *= *(\w+\.)*Exercise\(", re.MULTILINE)
_ID = re.compile(r"(\d+)(?:\.(\d+))?")


class UnknownScript(ValueError):
    pass


@dataclass(frozen=True)
class ScriptFile:
    path: Path
    exercise: str
    """`7.3` for ex_7_03.py, and for any other name the name itself."""


@cache
def shipped() -> tuple[ScriptFile, ...]:
    return _in_book_order(Path(str(files("prml_sym.derivations"))).glob("ch*/ex_*.py"))


def find(what: str) -> tuple[ScriptFile, ...]:
    """The scripts that an exercise id, a chapter number, a file or a folder names."""
    path = Path(what)
    if number := _ID.fullmatch(what):
        wanted = [str(int(part)) for part in number.groups() if part]
        found = tuple(script for script in shipped() if script.exercise.split(".")[: len(wanted)] == wanted)
        if found:
            return found
        if not path.exists():
            kind = "exercise" if number[2] else "chapter"
            raise UnknownScript(
                f"there is no script for {kind} {what}; `prml-sym list` shows those there are"
            )
    if path.is_dir():
        found = _in_book_order(
            file for file in path.rglob("*.py") if _is_script(file.relative_to(path), file)
        )
        if not found:
            raise UnknownScript(f"{what} holds no script: no .py file there makes an Exercise")
        return found
    if not path.exists():
        raise UnknownScript(
            f"{what} is not an exercise such as 7.3, a chapter, or an existing file or folder"
        )
    if path.suffix != ".py":
        raise UnknownScript(f"{what} is not a Python script; `prml-sym check` reads write-ups")
    return (script_file(path),)


def script_file(path: Path) -> ScriptFile:
    number = _FILE_NAME.fullmatch(path.stem)
    return ScriptFile(path, f"{int(number[1])}.{int(number[2])}" if number else path.stem)


def _is_script(relative: Path, file: Path) -> bool:
    """A folder may hold other Python, which must not be run."""
    hidden = any(part.startswith((".", "_")) for part in relative.parts)
    return not hidden and bool(_FILE_NAME.fullmatch(file.stem) or _MAKES_EXERCISE.search(file.read_bytes()))


def _in_book_order(paths: Iterable[Path]) -> tuple[ScriptFile, ...]:
    def order(script: ScriptFile) -> tuple[list[int], Path]:
        return [int(part) for part in re.findall(r"\d+", script.exercise)], script.path

    return tuple(sorted(map(script_file, paths), key=order))
