"""What a noun phrase or a predicate says of its subject. One word that is not known makes it unknown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import get_args

from prml_sym.check.prose.marks import FORMULAS, SIZE
from prml_sym.check.prose.model import Property
from prml_sym.check.prose.words import Word

Found = dict[Property, bool]
"""Each property, and whether it is affirmed."""

PROPERTIES: tuple[Property, ...] = get_args(Property)
KINDS: tuple[Property, ...] = (
    *("vector", "row", "matrix", "rectangular", "random", "dependent", "function", "depends", "index"),
    *("complex", "operator", "set", "named", "signed", "distributed", "unknown"),
)
"""They say what a symbol is, so it is unsafe to forget one. The others confine it, and are unsafe to keep."""
OF_MATRICES: tuple[Property, ...] = (
    *(
        "square",
        "symmetric",
        "definite",
        "semidefinite",
        "orthogonal",
        "idempotent",
        "diagonal",
        "invertible",
    ),
)
OF_NUMBERS: tuple[Property, ...] = (
    *(
        "positive",
        "nonnegative",
        "negative",
        "nonpositive",
        "probability",
        "binary",
        "sign",
        "integer",
        "natural",
    ),
)
_OPPOSITES: dict[Property, Property] = {
    "negative": "nonnegative",
    "positive": "nonpositive",
    "nonnegative": "negative",
    "nonpositive": "positive",
}
NOUNS = ("noun", "named", "carrier")
_HARMLESS = ("filler", "determiner", "and", "negation", "negation_after", "carrier", "contrast", "possessive")


def is_descriptive(word: Word) -> bool:
    return word.has(*PROPERTIES, "carrier", "filler", "negation") or word.text == SIZE


def is_adjective(word: Word) -> bool:
    return word.has(*PROPERTIES, "negation") and not word.has("noun", "named")


def head_of(phrase: Sequence[Word]) -> Word | None:
    return next((word for word in reversed(phrase) if word.has(*NOUNS)), None)


def properties_of(phrase: Sequence[Word]) -> Found:
    if any(word.has("count") for word in phrase):
        return {"named": True}
    head = head_of(phrase)
    found: Found = {} if all(map(_is_known, phrase)) or _only_labels_head(phrase, head) else {"unknown": True}
    if (head is None or head.has("function", "shape")) and any(word.has("shape") for word in phrase):
        found["unknown"] = True
    negated = False
    for at, word in enumerate(phrase):
        negated = word.has("negation") or (negated and not word.has("contrast"))
        if word.text == SIZE and not (head and head.has("vector")):
            found["matrix"] = True
        for name in _properties(word, head):
            if name in KINDS:
                found[name] = True
            elif name == "arbitrary" or ("unknown" not in found and (word is head or _suits(name, head))):
                found[name] = not (negated or any(later.has("negation_after") for later in phrase[at:]))
            else:
                found["unknown"] = True
    if found.keys() - {"named"}:
        found.pop("named", None)
    if any(word.has("firm") for word in phrase):
        found = _firmly_denied(found, phrase)
    return found or ({"named": True} if head else {})


def _firmly_denied(found: Found, phrase: Sequence[Word]) -> Found:
    """What is not negative is nonnegative. What is not a square matrix may still be a matrix."""
    said = [word for word in phrase if not word.has("firm", "determiner")]
    is_simple = len(found) == 1 and all(word.has(*found, "carrier") for word in said)
    if is_simple and (name := next(iter(found))) not in ("named", "signed", "unknown"):
        return {_OPPOSITES[name]: True} if name in _OPPOSITES else {name: False}
    denies_sign = any(not found.get(name, True) for name in _OPPOSITES)
    is_hedged = any(word.has("negation", "negation_after") for word in said)
    return {**found, "unknown": True} if denies_sign and not is_hedged else found


def doubted(found: Found, keep_kinds: bool = True) -> Found:
    """What is left when it is not clear that a property is meant."""
    if found.keys() <= {"named", "signed"}:
        return found
    kept = KINDS if keep_kinds else ("random", "complex", "operator")
    return {**{name: found[name] for name in found if name in kept and name != "named"}, "unknown": True}


def with_tail(found: Found, phrase: Sequence[Word], tail: Sequence[Word]) -> Found:
    """The mean of x is defined by those words, and what is positive for large n is not positive."""
    head = head_of(phrase)
    if head is None:
        return doubted(found)
    if any(word.has("complex") for word in tail):
        return {**found, "complex": True}
    if "set" in found and phrase[0].has("the"):
        return {"unknown": True}  # "The set of all weights" is as often a vector.
    is_sized = head.has("matrix") and tail[-1].text == SIZE
    names_symbols = not is_sized and any(word.text in FORMULAS for word in tail)
    confines = any(is_adjective(word) and not word.has("real", "arbitrary") for word in tail)
    if head.has("named", "carrier") and not head.has("noun"):
        is_plain = not (confines or head.has("derived") or any(w.has("relative") for w in tail))
    else:
        is_plain = not (confines or names_symbols) and all(_is_known(w) or w.has("preposition") for w in tail)
    if is_plain or any(word.has("count") for word in phrase):
        return found
    return {**{name: found[name] for name in found if name != "named"}, "unknown": True}


def _properties(word: Word, head: Word | None) -> list[Property]:
    """A noun that qualifies another, as in "the matrix norm", says nothing of its own."""
    names = [name for name in PROPERTIES if name in word.classes]
    if word.has("noun", "signed") and word is not head and head is not None:
        return [name for name in names if name in ("complex", "unknown")]
    return names


def _is_known(word: Word) -> bool:
    is_mark = word.text in FORMULAS or word.text in ",、()" or word.text.isdigit()
    return not word.has("or") and (is_mark or word.has(*PROPERTIES, *_HARMLESS))


def _only_labels_head(phrase: Sequence[Word], head: Word | None) -> bool:
    """As "bin" does in "the bin width". Before "matrix" or "number", such a word is the meaning."""
    if head is not phrase[-1] or head is None or head.has("noun", "broad"):
        return False
    strange = [word for word in phrase if not _is_known(word)]
    return not any(word.has("or", "qualifying") or not word.text.isascii() for word in strange) and not any(
        is_adjective(word) and not word.has("arbitrary") for word in phrase
    )


def _suits(adjective: Property, head: Word | None) -> bool:
    """A diagonal element is not diagonal, nor is a negative example negative."""
    if head is None:
        return True
    if adjective in OF_MATRICES:
        return head.has("matrix", "square_role") and not (
            adjective == "orthogonal" and head.has("idempotent")
        )
    if adjective in OF_NUMBERS:
        return head.has("carrier") and not head.has("matrix", "vector")
    return adjective != "unit" or head.has("vector")
