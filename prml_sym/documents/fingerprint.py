"""A digest of all that a scope's verdicts depend on. Moving the scope, or its file, does not change it."""

from __future__ import annotations

import hashlib
import marshal

from prml_sym.documents.model import Formula, Scope
from prml_sym.results import Place

_WITHOUT_OBJECT_IDENTITY = 2
"""Later versions of marshal's format write equal values differently when they share an object."""


def fingerprint(scope: Scope) -> tuple[str, tuple[Place, ...]]:
    """The digest, and the lines on which the scope stands. Scopes of one digest list matching lines."""
    anchors: dict[tuple[str, int | None, int], int] = {}
    content: list[object] = [scope.title, scope.exercise, scope.profile, len(scope.items)]
    for item in (*scope.items, *scope.quoted):
        place = item.place
        texts, lines, columns, widths = zip(*item.tokens, strict=True) if item.tokens else ((),) * 4
        numbers = {
            line: anchors.setdefault((place.path, place.cell, line), len(anchors))
            for line in dict.fromkeys((place.line, *lines))
        }
        content += ["\0".join(texts), list(map(numbers.get, lines)), columns, widths]
        content += [numbers[place.line], place.column]
        if isinstance(item, Formula):
            content += [item.inline, item.statement, item.fault, item.before.split(), item.after.split()]
        else:
            content.append(item.kind)
    digest = hashlib.sha256(marshal.dumps(content, _WITHOUT_OBJECT_IDENTITY)).hexdigest()
    return digest, tuple(Place(path, line, 1, cell) for path, cell, line in anchors)
