"""What a noun phrase or a predicate says of its subject. One word that is not known makes it unknown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import get_args

from prml_sym.check.prose.marks import FORMULAS, SIZE
from prml_sym.check.prose.model import Property
from prml_sym.check.prose.words import Word

PROPERTIES: tuple[Property, ...] = get_args(Property)
KINDS: frozenset[Property] = frozenset(
    ["vector", "row", "matrix", "rectangular", "random", "dependent", "function", "depends"]
    + ["index", "complex", "operator", "set", "named", "unknown"]
)
"""They say what a symbol is, and to forget one is what would be unsafe. The others confine it."""
_SIGNS: frozenset[Property] = frozenset(["positive", "nonnegative", "negative", "nonpositive", "probability"])
_OF_MATRICES: frozenset[Property] = frozenset(
    ["square", "symmetric", "definite", "semidefinite", "orthogonal", "idempotent", "diagonal", "invertible"]
)
_NOUNS = ("noun", "named", "carrier")
_HARMLESS = ("filler", "determiner", "and", "negation", "carrier")


def is_descriptive(word: Word) -> bool:
    return word.has(*PROPERTIES, "carrier", "filler", "negation") or word.text == SIZE


def properties_of(phrase: Sequence[Word]) -> dict[Property, bool]:
    """Each property, and whether it is affirmed."""
    found: dict[Property, bool] = {}
    negated = False
    nouns = [word for word in phrase if word.has(*_NOUNS)]
    head = nouns[-1] if nouns else None
    is_clear = all(_is_known(word) for word in phrase)
    for at, word in enumerate(phrase):
        negated = word.has("negation") or (negated and not word.has("contrast"))
        if word.text == SIZE:
            found["matrix"] = True
        for name in PROPERTIES:
            if name not in word.classes or (word.has("noun") and word is not head and name not in _LASTING):
                continue
            if name in KINDS:
                found[name] = not (at and _is_negated_at(phrase, at)) or name in ("named", "unknown")
            elif name == "arbitrary" or (is_clear and (word is head or _suits(name, head))):
                found[name] = not negated and not any(later.has("negation_after") for later in phrase[at:])
            else:
                found["unknown"] = True
    if not is_clear:
        found["unknown"] = True
    if not found and head:
        found["named"] = True
    if len(found) > 1:
        found.pop("named", None)
    return found


_LASTING = ("complex", "unknown")


def _is_known(word: Word) -> bool:
    if word.has("or"):
        return False
    is_mark = word.text in FORMULAS or word.text in ",、()" or word.text.isdigit()
    return is_mark or word.has(*PROPERTIES, *_HARMLESS, "contrast", "negation_after")


def _is_negated_at(phrase: Sequence[Word], at: int) -> bool:
    """ "Not a matrix" denies a matrix, and "not a symmetric matrix" does not."""
    before = [word for word in phrase[:at] if not word.has("determiner", "filler")]
    return bool(before) and before[-1].has("negation")


def _suits(adjective: Property, head: Word | None) -> bool:
    """A diagonal element is not diagonal, nor is a negative example negative."""
    if head is None:
        return True
    if adjective in _OF_MATRICES:
        return head.has("matrix") and not (adjective == "orthogonal" and head.has("idempotent"))
    if adjective in _SIGNS or adjective in ("binary", "sign", "integer", "natural"):
        return head.has("carrier") and not head.has("matrix", "vector")
    if adjective == "unit":
        return head.has("vector")
    return adjective != "logistic" or head.has("function", "carrier")
