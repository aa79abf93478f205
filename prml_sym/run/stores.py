"""Where the cache keeps its bytes: a database on disk, or a bounded table in memory. Either may forget."""

from __future__ import annotations

import hashlib
import os
import sqlite3
import time
from collections import OrderedDict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Protocol

VERSION = 2
_SECONDS_KEPT = 30 * 24 * 3600
_SECONDS_FOR_A_LOCK = 5.0
_BYTES_IN_MEMORY = 16 * 2**20
_BYTES_OF_AN_ENTRY = 200
"""What Python spends on one, beyond its value."""


class Store(Protocol):
    def get(self, key: bytes) -> bytes | None: ...

    def put(self, entries: Mapping[bytes, bytes]) -> None: ...

    def release(self) -> None:
        """Lets go of what must not cross a fork. The store can still be used."""


class Memory:
    """It forgets what was least recently used. A forked worker reads its own copy."""

    def __init__(self, capacity: int = _BYTES_IN_MEMORY) -> None:
        self._entries: OrderedDict[bytes, bytes] = OrderedDict()
        self._room = capacity

    def get(self, key: bytes) -> bytes | None:
        if key in self._entries:
            self._entries.move_to_end(key)
        return self._entries.get(key)

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        for key, value in entries.items():
            if self.get(key) is None:
                self._entries[key] = value
                self._room -= len(value) + _BYTES_OF_AN_ENTRY
        while self._room < 0:
            self._room += len(self._entries.popitem(last=False)[1]) + _BYTES_OF_AN_ENTRY

    def release(self) -> None:
        pass


def cache_folder() -> Path:
    """The user's and not the project's, where a pull request could plant verdicts."""
    if chosen := os.environ.get("PRML_SYM_CACHE_DIR"):
        return Path(chosen, f"v{VERSION}")
    return Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "prml-sym", f"v{VERSION}")


def _checksum(key: bytes, value: bytes) -> bytes:
    return hashlib.blake2b(key + value, digest_size=16).digest()


class Disk:
    """One SQLite file, which runs may share. A damaged entry is a miss, and a damaged file is replaced."""

    def __init__(self) -> None:
        self._file = cache_folder().absolute() / "cache.sqlite"
        self._connection: sqlite3.Connection | None = None
        self._is_usable = True

    def get(self, key: bytes) -> bytes | None:
        with self._forgiving():
            query = "SELECT CAST(value AS BLOB), CAST(checksum AS BLOB) FROM entries WHERE key = ?"
            for value, checksum in self._open().execute(query, (key,)).fetchall() if self._is_usable else ():
                return bytes(value) if value and checksum == _checksum(key, value) else None
        return None

    def put(self, entries: Mapping[bytes, bytes]) -> None:
        if not (entries and self._is_usable):
            return
        now = int(time.time())
        rows = [(key, value, _checksum(key, value), now) for key, value in entries.items()]
        with self._forgiving(), self._open() as connection:
            connection.executemany("REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)
            # Rows are numbered in the order of their storing.
            first_kept = "SELECT rowid FROM entries WHERE stored > ? ORDER BY rowid LIMIT 1"
            connection.execute(f"DELETE FROM entries WHERE rowid < ({first_kept})", (now - _SECONDS_KEPT,))

    def release(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def _open(self) -> sqlite3.Connection:
        if self._connection is None:
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(self._file, _SECONDS_FOR_A_LOCK)
            self._connection.executescript(
                "PRAGMA synchronous = OFF;"
                "CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, value, checksum, stored);"
            )
        return self._connection

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.OperationalError):  # Locked, full or forbidden: the run does without.
            self._is_usable = False
        except sqlite3.DatabaseError:
            self.release()
            with suppress(OSError):
                self._file.unlink()
