"""A side is mostly copied from formulas nearby, so what they have is likelier to be what was meant."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from prml_sym.check.fixes.side import Side
from prml_sym.check.fixes.splice import Splice, drop, replace
from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.syntax.cleaning import Tokens
from prml_sym.latex.syntax.spans import Span
from prml_sym.latex.syntax.tree import spelled
from prml_sym.latex.tex.tokens import split

UNSEEN = known.SPACES | known.SIZES | known.INVISIBLE | {*known.FONTS, *known.FONT_SWITCHES}
UNSEEN |= {"{", "}", r"\left", r"\right", r"\cdot"}
_WINDOWS = ((1, 0), (0, 1), (1, 1), (3, 0), (0, 3), (3, 1), (1, 3), (3, 3), (6, 1), (1, 6))
"""How many tokens before and after a place are compared."""
_EDGE = "\0"
_LONGEST_SLIP, _LEAST_SURROUNDINGS, _LONGEST_COMPARED = 3, 2, 200


class Precedents:
    """How much of a side's wording, round one place, is found again in it or in other formulas."""

    def __init__(self, side: Side, others: Sequence[Tokens]) -> None:
        self._codes: dict[str, str] = {}
        self._places = [at for at, token in enumerate(side.tokens) if token.text not in UNSEEN]
        self._own = _EDGE + self._coded(token.text for token in side.tokens) + _EDGE
        self._others = _EDGE.join(["", *(self._coded(token.text for token in other) for other in others), ""])

    def _coded(self, texts: Iterable[str]) -> str:
        """One character for each token that shows, so that a stretch is found by a search for a substring."""
        codes = self._codes
        return "".join([codes.setdefault(text, chr(len(codes) + 1)) for text in texts if text not in UNSEEN])

    def support(self, splice: Splice) -> tuple[float, float]:
        """The share of the windows round the splice that have a precedent: as typed, and as edited."""
        start, end = (bisect_left(self._places, at) + 1 for at in splice.span)
        before, after = self._own[:start], self._own[end:]
        sources = f"{self._others}{before[:-1]}\uffff{after[1:]}"
        typed, edited = (
            sum(
                before[max(start - left, 0) :] + middle + after[:right] in sources
                for left, right in _WINDOWS
                if (left and right) or middle
            )
            / (len(_WINDOWS) if middle else sum(map(all, _WINDOWS)))
            for middle in (self._own[start:end], self._coded(split(splice.text)))
        )
        return typed, edited


def miscopied(side: Side, source: Side) -> Iterator[Splice]:
    """Each short difference between two like stretches, put back as the source has it."""
    ours, theirs = _atoms(side), _atoms(source)
    matcher = SequenceMatcher(None, [name for name, _ in ours], [name for name, _ in theirs], autojunk=False)
    for before, after in pairwise(matcher.get_matching_blocks()):
        old = ours[before.a + before.size : after.a]
        new = theirs[before.b + before.size : after.b]
        is_short = 0 < max(len(old), len(new)) <= _LONGEST_SLIP
        if not is_short or before.size + after.size < _LEAST_SURROUNDINGS:
            continue
        end = ours[before.a + before.size - 1][1].end
        span = Span(old[0][1].start, old[-1][1].end) if old else Span(end, end)
        weight = min(before.size + after.size, 10) / 10
        if new:
            yield replace(span, source.text(Span(new[0][1].start, new[-1][1].end)), weight)
        else:
            yield drop(side, span, weight)


def _atoms(side: Side) -> list[tuple[str, Span]]:
    """The signs, letters, numbers and whole scripts of a side, in the order in which they are typed."""
    found: list[tuple[str, Span]] = []
    for _, term in side.terms("side", "bracket", "numerator", "denominator", "argument"):
        found += [(term.mark, term.before.span)] if term.before else []
        for factor in term.factors:
            node, base = factor.node, factor.base
            if factor.parts:
                found.append(("(", Span(base.start, factor.parts[0].span.start)))
                found.append((")", Span(factor.parts[-1].span.end, base.end)))
            else:
                found.append((factor.name, base))
            scripts = {"_": spelled(node.below), "^": spelled(node.above)}
            found += [(sign + scripts.get(sign, ""), span) for sign, span in factor.scripts.items()]
    return sorted(found, key=lambda atom: atom[1])[:_LONGEST_COMPARED]
