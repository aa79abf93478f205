"""Files that the user names for output. One may replace only an earlier output of its kind."""

from __future__ import annotations

import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from prml_sym.run.errors import UsageError
from prml_sym.run.files import write_atomically

_DESCRIPTOR = re.compile(r"/(?:dev|proc/self)/fd/(\d+)")
_STANDARD = {"/dev/stdout": 1, "/dev/stderr": 2}


@contextmanager
def writing(file: Path | str) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"{file}: cannot be written: {error.strerror}") from error


@dataclass(frozen=True)
class Destination:
    path: Path
    kind: str
    is_of_kind: Callable[[str], bool]

    @property
    def _descriptor(self) -> int | None:
        """One that is open already. It may lead to a log, which must be added to and not replaced."""
        name = os.path.abspath(self.path)
        return int(found[1]) if (found := _DESCRIPTOR.fullmatch(name)) else _STANDARD.get(name)

    @property
    def is_stream(self) -> bool:
        return self._descriptor is not None or self.path.is_fifo() or self.path.is_char_device()

    def earlier(self) -> str:
        """The text that writing would replace."""
        with writing(self.path):
            try:
                if self.is_stream:
                    return ""
                if not stat.S_ISREG(self.path.stat().st_mode):
                    raise UsageError(
                        f"{self.path}: this is not a file, so no {self.kind} can be written to it"
                    )
                return self.path.read_text("utf-8-sig", "replace").strip()
            except FileNotFoundError:
                return ""

    def spare(self, inputs: Iterable[Path]) -> None:
        """Raises unless writing would lose nothing."""
        if any(self.is_same_as(path) for path in inputs):
            raise UsageError(f"{self.path}: this is an input, and will not be overwritten")
        if (text := self.earlier()) and not self.is_of_kind(text):
            message = f"this is not a {self.kind} of prml-sym, and will not be overwritten"
            raise UsageError(f"{self.path}: {message}; name another file, or remove this one")

    def is_same_as(self, other: Path) -> bool:
        try:
            if not self.path.exists():
                return os.path.realpath(self.path) == os.path.realpath(other)
            return self.path.is_file() and self.path.samefile(other)
        except OSError:
            return False

    def write(self, text: str) -> None:
        with writing(self.path):
            if not self.is_stream:
                write_atomically(self.path, text)
                return
            sys.stdout.flush()
            descriptor = self._descriptor
            with open(
                self.path if descriptor is None else os.dup(descriptor), "w", encoding="utf-8"
            ) as stream:
                stream.write(text)


def spare(destinations: Iterable[Destination | None], inputs: Iterable[Path | str]) -> None:
    """Call it before the first is written, so that a refusal leaves all as they were."""
    paths = list(map(Path, inputs))
    seen: list[Destination] = []
    for destination in filter(None, destinations):
        destination.spare(paths)
        if other := next((each for each in seen if destination.is_same_as(each.path)), None):
            raise UsageError(
                f"{destination.path}: it cannot hold both the {other.kind} and the {destination.kind}"
            )
        seen.append(destination)
