"""A formula is mostly typed more than once, so its other copies bear witness for or against a spelling."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import count
from os.path import commonprefix

from prml_sym.check.fixes.copies import UNSEEN
from prml_sym.latex.syntax.cleaning import Tokens

_ALIKE = {"[": "(", r"\{": "(", "]": ")", r"\}": ")"}
_EDGE = "\0"
_SHORTEST_ECHO, _ON_EACH_SIDE, _LEAD = 10, 2, 4
"""In tokens that show: round the place, on each side of it, and beyond any copy of the other spelling."""
_NUMBERS = count(1)


def prefers(typed: Tokens, edited: Tokens, others: Iterable[Tokens]) -> Tokens | None:
    """The other formula that has a long stretch round the edit as it is edited, if none has it as typed."""
    old, new, sources = _coded(typed), _coded(edited), {other: _coded(other) for other in others}
    start = len(commonprefix([old, new]))
    end = len(commonprefix([old[start:][::-1], new[start:][::-1]]))
    before, after = old[:start], old[len(old) - end :]

    def longest(side: str, other: Tokens) -> int:
        return max(_echoes(before, side[start : len(side) - end], after, sources[other]), default=0)

    best = max(sources, key=lambda other: longest(new, other), default=None)
    if best is None or (length := longest(new, best)) < _SHORTEST_ECHO:
        return None
    if max(_echoes(before, new[start : len(new) - end], after, old), default=0) >= _SHORTEST_ECHO:
        return None  # It has both spellings itself, as (a + b)^2 - (a - b)^2 does.
    return best if all(longest(old, other) + _LEAD <= length for other in sources) else None


def is_same_term(side: Tokens, start: int, end: int, copy: Tokens) -> bool:
    """The copy has the sign and the factors in that span, and not in a sum that it negates as a whole."""
    before, term = _coded(side[:start])[:-1], _coded(side[start:end])[1:-1][:_SHORTEST_ECHO]
    source, minus, at = _coded(copy), _code("-"), -1
    while (at := source.find(before[-_ON_EACH_SIDE:] + term, at + 1)) >= 0:
        theirs = source[: at + len(before[-_ON_EACH_SIDE:])]
        shared = len(commonprefix([before[::-1], theirs[::-1]]))
        if before[: len(before) - shared].endswith(minus) == theirs[: len(theirs) - shared].endswith(minus):
            return True
    return False


def _echoes(before: str, middle: str, after: str, source: str) -> Iterator[int]:
    """For each place where `source` has `middle`: how much of what stands round it is there too."""
    head = before[-_ON_EACH_SIDE:]
    anchor, at = head + middle + after[:_ON_EACH_SIDE], -1
    while (at := source.find(anchor, at + 1)) >= 0:
        start = at + len(head)
        left = commonprefix([before[::-1], source[:start][::-1]])
        yield len(left) + len(commonprefix([after, source[start + len(middle) :]]))


@lru_cache(maxsize=512)
def _coded(side: Tokens) -> str:
    """One character for each token that shows."""
    return _EDGE + "".join(_code(token.text) for token in side if token.text not in UNSEEN) + _EDGE


@cache
def _code(text: str) -> str:
    return _code(_ALIKE[text]) if text in _ALIKE else chr(next(_NUMBERS))
