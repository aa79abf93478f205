"""A side is mostly copied from the one before it, so the few tokens in which they differ are suspect."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from prml_sym.latex.tex.tokens import join
from prml_sym.referee.mend_edits import Edit
from prml_sym.referee.mend_outline import Outline, Span

_LONGEST_SLIP, _LEAST_SURROUNDINGS, _LONG_STRETCH = 5, 7, 16
_LONGEST_COMPARED = 600
_GROUPING = frozenset(("{", "}", "(", ")", "[", "]", r"\{", r"\}", r"\left", r"\right", r"\frac"))


class Copy:
    def __init__(self, side: Outline, source: Outline) -> None:
        self._places = [place for place, text in enumerate(side.texts) if text != " "][:_LONGEST_COMPARED]
        self._ours = [side.texts[place] for place in self._places]
        self._theirs = [text for text in source.texts if text != " "][:_LONGEST_COMPARED]
        self._blocks = SequenceMatcher(None, self._ours, self._theirs, autojunk=False).get_matching_blocks()

    def holds(self, edit: Edit) -> bool:
        """The edit lies within a long stretch that the source has too."""
        return any(
            self._places[block.a + 2] < edit.span.start
            and edit.span.end < self._places[block.a + block.size - 2]
            for block in self._blocks
            if block.size >= _LONG_STRETCH
        )

    def repairs(self) -> Iterator[Edit]:
        """Each short difference, put back as the source has it."""
        for before, after in pairwise(self._blocks):
            start = before.a + before.size
            ours, theirs = self._ours[start : after.a], self._theirs[before.b + before.size : after.b]
            is_short = 0 < max(len(ours), len(theirs)) <= _LONGEST_SLIP
            if is_short and before.size + after.size >= _LEAST_SURROUNDINGS and _is_whole(ours + theirs):
                first = self._places[start] if ours else self._places[start - 1] + 1
                span = Span(first, self._places[after.a - 1] + 1 if ours else first)
                yield Edit(
                    span, join(theirs), f"with {join(theirs)}" if theirs else f"without the {join(ours)}"
                )


def _is_whole(texts: list[str]) -> bool:
    grouping = [text for text in texts if text in _GROUPING]
    return grouping == ["{", "}"] * (len(grouping) // 2)
