"""Writing files whole or not at all, and naming them as reports do."""

from __future__ import annotations

import os
from pathlib import Path


def write_atomically(path: Path, content: str | bytes) -> None:
    """A reader sees the old file or the new one, even if this process is interrupted."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".prml-sym.{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(content.encode() if isinstance(content, str) else content)
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def relative_name(path: Path | str, folder: Path = Path()) -> str:
    return Path(os.path.relpath(path, folder)).as_posix()
