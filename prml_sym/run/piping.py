"""`check -`: a write-up on standard input."""

from __future__ import annotations

import sys
from collections.abc import Sequence
from pathlib import Path

from prml_sym.documents.files import real, shown
from prml_sym.input_limits import NOTEBOOK_SIZE
from prml_sym.run.errors import UsageError
from prml_sym.run.fixing import File


def piped_name(paths: Sequence[str], name: str | None) -> Path | None:
    """The file that standard input stands for, if it is to be read."""
    if "-" not in paths and name is None:
        return None
    if set(paths) - {"-"}:
        raise UsageError("standard input is checked alone, so no other path can be given with it")
    if name is not None and (not name or Path(name).is_dir()):
        raise UsageError(f"--stdin-filename: expected the name of a file, not `{name}`")
    return Path(name or "<stdin>")


def read_piped(path: Path, encoding: str) -> File:
    if sys.stdin is None:
        raise UsageError("standard input is closed")
    content = sys.stdin.buffer.read(NOTEBOOK_SIZE.most + 1)
    if len(content) > NOTEBOOK_SIZE.most:
        raise UsageError(f"standard input is {NOTEBOOK_SIZE.message}")
    try:
        return File.decoded(shown(real(path)), content, encoding)
    except UnicodeError as error:
        raise UsageError(
            f"standard input is not {encoding} text; name its encoding with --encoding"
        ) from error
