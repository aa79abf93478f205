"""The letter by which the words give the dimension of a space, without naming a vector in it."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.check.prose import marks
from prml_sym.check.prose.mentions import plain
from prml_sym.check.prose.words import words_for
from prml_sym.documents.model import Formula

_SPACE = r"\mathbbR^"


def dimension(formulas: Sequence[Formula]) -> str:
    """As in "on $R^d$" and "where $k$ is the dimension". Nothing if there are several."""
    found = set()
    for formula in (one for one in formulas if one.inline):
        texts = [token.text for token in formula.tokens if token.text.strip("{} ")]
        if not texts or not texts[-1].isalpha() or len(texts[-1]) > 1:
            continue
        around = f"{plain(formula.before[-60:])} {marks.NAME} {plain(formula.after[:60])}"
        if "".join(texts[:-1]) == _SPACE or (
            len(texts) == 1 and words_for(around)["passage.dimension"].search(around)
        ):
            found.add(texts[-1])
    return found.pop() if len(found) == 1 else ""
