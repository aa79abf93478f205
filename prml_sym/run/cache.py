"""Findings from earlier runs, one entry for each job. `verdicts` keeps single claims, in the same store.

An entry's key is a digest of everything that its findings depend on, so a stale one is never asked for.
"""

from __future__ import annotations

import functools
import hashlib
import json
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from prml_sym.results import Mend, Mutant, Place, Problem, Step
from prml_sym.run.jobs import Findings, Job
from prml_sym.run.stores import Store

_RECORDS = {record.__name__: record for record in (Findings, Step, Mend, Problem, Mutant)}


def _origin(module: str) -> Path:
    spec = find_spec(module)
    return Path(spec.origin) if spec and spec.origin else Path(__file__)


@functools.cache
def engine_version() -> str:
    """A digest of our own source and data, the shipped scripts, and our libraries' versions."""
    folders = (_origin("prml_sym").parent, _origin("prml_sym.derivations").parent)
    found = (file for folder in folders for file in sorted(folder.rglob("*.*")))
    sources = [file for file in found if file.parent.name != "__pycache__" and file.is_file()]
    digest = hashlib.sha256()
    for file in (*sources, _origin("sympy").with_name("release.py"), _origin("flint")):
        digest.update(file.read_bytes())
    return digest.hexdigest()


def is_shipped(script: Path) -> bool:
    return script.resolve().is_relative_to(_origin("prml_sym.derivations").parent.resolve())


class Unanchored(ValueError):
    """A place in the write-up that could not be found again once its lines had moved."""


class Entry:
    """Where one job's findings are kept. Lines are stored by their rank in the scope, so they may move."""

    def __init__(self, job: Job, seed: int, store: Store) -> None:
        identity, self._anchors = job.identity()
        # Findings name a script relative to the working directory.
        folder = os.getcwd() if job.script else None
        self._key = hashlib.sha256(ascii((engine_version(), identity, seed, folder)).encode()).digest()
        self._store = store

    def load(self) -> Findings | None:
        kept = self._store.get(self._key)
        findings: Findings | None = self._decode(json.loads(zlib.decompress(kept))) if kept else None
        return findings

    def store(self, findings: Findings) -> None:
        with suppress(Unanchored):
            text = json.dumps(findings, default=self._encoder())
            self._store.put({self._key: zlib.compress(text.encode())})

    def _encoder(self) -> Callable[[Any], object]:
        ranks = {(each.path, each.cell, each.line): rank for rank, each in enumerate(self._anchors)}
        paths = {anchor.path for anchor in self._anchors}

        def encode(value: Any) -> object:
            if not isinstance(value, Place):
                return {type(value).__name__: list(vars(value).values())}
            if (rank := ranks.get((value.path, value.cell, value.line))) is not None:
                return {"anchored": [rank, value.column]}
            if value.path in paths:
                raise Unanchored
            return {"Place": list(vars(value).values())}

        return encode

    def _decode(self, value: Any) -> Any:
        if isinstance(value, list):
            return tuple(map(self._decode, value))
        if not isinstance(value, dict):
            return value
        [(kind, fields)] = value.items()
        if kind == "anchored":
            anchor = self._anchors[fields[0]]
            return Place(anchor.path, anchor.line, fields[1], anchor.cell)
        return Place(*fields) if kind == "Place" else _RECORDS[kind](*self._decode(fields))


def entry_for(job: Job, seed: int, store: Store) -> Entry | None:
    """None for a job that runs a user's own script: that is code, and may depend on anything."""
    return Entry(job, seed, store) if job.script is None or is_shipped(job.script.path) else None
