"""The baseline's file: version 2, and version 1, which holds only refutations."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, get_args

from prml_sym.run.baseline.records import Baseline, Entry, Record, Status
from prml_sym.run.errors import UsageError

VERSION = 2
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class _Newer(ValueError):
    pass


def read_baseline(file: Path) -> Baseline:
    try:
        return _parse(file.read_text("utf-8-sig"))
    except OSError as error:
        raise UsageError(f"{file}: {error.strerror}; --write-baseline makes a baseline") from error
    except _Newer as error:
        raise UsageError(
            f"{file}: this prml-sym reads baselines up to version {VERSION}, not {error}"
        ) from error
    except _MALFORMED as error:
        raise UsageError(f"{file}: this is not a baseline; --write-baseline makes one") from error


def is_baseline(text: str) -> bool:
    try:
        _parse(text)
    except _MALFORMED:
        return False
    return True


def _parse(text: str) -> Baseline:
    match document := json.loads(text):
        case {"version": 1, "refuted": list(refuted)}:
            entries: dict[str, list[Entry]] = {}
            for each in refuted:
                entries.setdefault(_text(each["path"]), []).append(Entry("refuted", _text(each["latex"])))
            return {path: Record(tuple(own)) for path, own in entries.items()}
        case {"tool": "prml-sym", "version": 2, "files": dict(files)}:
            return {_text(path): _record(record) for path, record in files.items()}
        case {"tool": "prml-sym", "version": int(version)} if version > VERSION:
            raise _Newer(version)
    raise TypeError(type(document))


def _text(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise TypeError(value)
    return value


def _record(stored: Any) -> Record:
    return Record(
        tuple(map(_entry, stored["steps"])), tuple(int(each, 16) for each in stored["sketch"].split())
    )


def _entry(stored: Any) -> Entry:
    [status] = (status for status in get_args(Status) if status in stored)
    return Entry(status, _text(stored[status]), _text(stored.get("typed", "")), stored.get("copies", 0) + 0)


def _stored(entry: Entry) -> str:
    optional = {"typed": entry.typed, "copies": entry.copies}
    return json.dumps(
        {entry.status: entry.latex} | {name: value for name, value in optional.items() if value}
    )


def render_baseline(baseline: Baseline) -> str:
    """One step to a line, so that a diff shows what was won and what was given up."""
    files = []
    for path, record in sorted(baseline.items()):
        sketch = " ".join(f"{each:x}" for each in record.sketch)
        steps = ",".join(f"\n  {_stored(entry)}" for entry in record.entries)
        files.append(f'\n {json.dumps(path)}: {{"sketch": "{sketch}", "steps": [{steps}\n ]}}')
    return f'{{"tool": "prml-sym", "version": {VERSION}, "files": {{{",".join(files)}\n}}}}\n'
