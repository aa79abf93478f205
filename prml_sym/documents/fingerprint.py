"""A digest of all that the check sees of a scope. Moving the scope, or its file, does not change it."""

from __future__ import annotations

import hashlib
import marshal
from pathlib import PurePath

from prml_sym.documents.model import Directive, Formula, Scope
from prml_sym.results import Place

_WITHOUT_OBJECT_IDENTITY = 2
"""Later versions of marshal's format write equal values differently when they share an object."""

_Line = tuple[str, int | None, int]


def fingerprint(scope: Scope) -> tuple[str, tuple[Place, ...]]:
    """The digest, and the lines on which the scope stands. Scopes of one digest list matching lines.

    Every field counts unless it is named here, so that a new one cannot be forgotten.
    """
    anchors: dict[_Line, int] = {}
    content: list[object] = [
        _fields(scope, "items", "quoted", "earlier", "named_at", "unreported"),
        scope.named_at is None,
        [_placed(item, anchors) for item in scope.items],
        [_placed(item, anchors) for item in scope.quoted],
        [_placed(item, anchors) for item in scope.earlier],
        _arrangement(list(anchors)),
    ]
    digest = hashlib.sha256(marshal.dumps(content, _WITHOUT_OBJECT_IDENTITY)).hexdigest()
    return digest, tuple(Place(path, line, 1, cell) for path, cell, line in anchors)


def _fields(record: object, *left_out: str) -> list[tuple[str, object]]:
    return [(name, value) for name, value in vars(record).items() if name not in left_out]


def _placed(item: Formula | Directive, anchors: dict[_Line, int]) -> list[object]:
    """The item, with each of its lines as a number among `anchors`."""
    place = item.place
    texts, lines, columns, widths = zip(*item.tokens, strict=True) if item.tokens else ((),) * 4
    numbers = {
        line: anchors.setdefault((place.path, place.cell, line), len(anchors))
        for line in dict.fromkeys((place.line, *lines))
    }
    tokens = ["\0".join(texts), list(map(numbers.get, lines)), columns, widths]
    return [_fields(item, "place", "tokens"), tokens, numbers[place.line], place.column]


def _arrangement(lines: list[_Line]) -> list[object]:
    """Which lines share a file or a cell, their order there, and each file's ending."""
    paths = {path: rank for rank, path in enumerate(dict.fromkeys(line[0] for line in lines))}
    texts = {text: rank for rank, text in enumerate(dict.fromkeys(line[:2] for line in lines))}
    order = sorted((texts[line[:2]], line[2], paths[line[0]], rank) for rank, line in enumerate(lines))
    return [[(text, path, rank) for text, _, path, rank in order], [PurePath(path).suffix for path in paths]]
