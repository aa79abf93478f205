"""What a scope's words speak of, wherever they do: a rate or a scale, the normal distribution function."""

from __future__ import annotations

import re
from collections.abc import Sequence

from prml_sym.check.prose import marks
from prml_sym.check.prose.words import words_for
from prml_sym.documents.model import Formula

_MARKUP = re.compile(r"\]\([^()\s]*\)|[\[\]*_{}]|\\[a-z]+")


def plain(text: str) -> str:
    """In lower case, on one line, with no emphasis and no targets of links."""
    return " ".join(_MARKUP.sub("", text.lower()).replace("~", " ").split())


def mentions(formulas: Sequence[Formula]) -> frozenset[str]:
    parts = [*(formula.before for formula in formulas), *(formula.after for formula in formulas[-1:])]
    text = plain(marks.NAME.join(parts))
    words = words_for(text)
    return frozenset(key for key in words.keys("mention") if words[f"mention.{key}"].search(text))
