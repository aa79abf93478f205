"""Whether a write-up's formulas evidently are a script's. Many books have an exercise 3.3."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from prml_sym.claims import AnswerKey
from prml_sym.latex.syntax.names import letter_of
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node

_ALIKE = 0.75
_FEWEST_LETTERS, _FOR_A_TAG, _EVIDENT = 3, 3, 7
"""One short formula, such as a cross-entropy's gradient, is in every book. Two, or a tagged one, are not."""


def is_evident(key: AnswerKey, facts: Sequence[Node], tags: Collection[str]) -> bool:
    """`tags` are the equation numbers that the write-up gives or cites."""
    scripted = {_letters(stage.statement) for stage in key.stages}
    written = {_letters(fact) for fact in facts}
    shared = {
        ours & theirs
        for ours in scripted
        for theirs in written
        if len(ours & theirs) >= max(_ALIKE * len(ours | theirs), _FEWEST_LETTERS)
    }
    distinct = [letters for letters in shared if not any(letters < other for other in shared)]
    numbered = {stage.tag for stage in key.stages if stage.tag in tags and "." in (stage.tag or "")}
    return bool(distinct) and sum(map(len, distinct)) + _FOR_A_TAG * len(numbered) >= _EVIDENT


def _letters(fact: Node) -> frozenset[str]:
    """Authors agree on the letters more than on their fonts and labels."""
    return frozenset(letter_of(key.name) for key in q.subjects(fact))
