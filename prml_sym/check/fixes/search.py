"""From ranked splices to edited links: each once, each readable, and none that says nothing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

from prml_sym.check.fixes.look_alikes import look_alikes
from prml_sym.check.fixes.ranking import Ranked, ranked
from prml_sym.check.fixes.side import side_of
from prml_sym.check.fixes.slips import OF_VALUE, Slip
from prml_sym.check.fixes.splice import Splice, insert
from prml_sym.latex.syntax import tree
from prml_sym.latex.syntax.cleaning import Tokens
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.layout import Link, Sign
from prml_sym.latex.syntax.parser import parse
from prml_sym.latex.syntax.spans import Span
from prml_sym.latex.syntax.vocabulary import SIGNS
from prml_sym.latex.tex.tokens import Token, retyped, spell, split
from prml_sym.results import Mend, Place

Part = Literal["left", "sign", "right"]
Sides = Literal["both", "left", "right"]

_LEFT_SIDE_ODDS = 0.12
"""The left side is mostly copied from the line before, so a slip is less often there."""
_STRANGER_ODDS = 30
_ROUND_A_NUMBER = ("{", "}", "/", r"\frac", r"\tfrac", r"\dfrac")
_MOST_NEARBY = 20
_REACH = 4
"""In tokens. A subscript or a closing brace may stand between a letter and an edit at it."""
_OTHER_SIGNS = {
    "<": (r"\le", ">"),
    ">": (r"\ge", "<"),
    "<=": (r"\ge",),
    ">=": (r"\le",),
    "succ": (r"\succeq",),
    "prec": (r"\preceq",),
}
_MIRRORED = {r"\leq": r"\geq", r"\geq": r"\leq", r"\leqslant": r"\geqslant", r"\geqslant": r"\leqslant"}


@dataclass(frozen=True)
class Edit:
    link: Link
    """As edited."""
    part: Part
    first: Token
    last: Token
    """`first` and `last` are the ends of the author's tokens that `text` replaces."""
    text: str
    change: str
    """It completes "... here, this is proved"."""
    kind: Slip
    deletes: bool
    """It only takes something away."""
    odds: float
    """Its prior, against the other edits of the link. The likeliest are near 1."""
    span: Span
    """Exactly what it takes out of its part, which for an insertion is nothing."""

    is_of_value: bool = False
    """It changes only a sign, a number or an operator, as no meaning or property of a symbol could."""

    @property
    def suggestion(self) -> str:
        return self.link.latex

    def as_mend(self, typed: Link, place_of: Callable[[Token], Place]) -> Mend:
        """The plain record that a report carries."""
        old, new = (
            link.sign.tokens if self.part == "sign" else getattr(link, self.part)
            for link in (typed, self.link)
        )
        put_in = new[self.span.start : len(new) - (len(old) - self.span.end)]
        side = tuple((token.text, place_of(token)) for token in old)
        return Mend(side, *self.span, tuple(token.text for token in put_in))


def edits(
    link: Link,
    *,
    sides: Sides = "both",
    nearby: Sequence[Tokens] = (),
    focus: Collection[str] = (),
    strangers: Collection[str] = (),
    transpose: str | None = None,
) -> Iterator[Edit]:
    """The likeliest first, and an inequality's other signs before all.

    `nearby` are formulas that a side may have been copied from, or whose symbols may be meant, the likeliest
    first. With `focus`, only edits that are at one of these letters, or bring one in, are kept. An edit is
    likelier for each of the `strangers`, the letters of one side alone, that it takes out or brings in.
    `transpose` is how to type one, where plain letters are known to be matrices.
    """
    left, right = side_of(link.left), side_of(link.right)
    if not focus:
        yield from _other_signs(link)
    others = list(map(side_of, nearby[:_MOST_NEARBY]))
    found: list[tuple[Part, Ranked]] = []
    if sides != "left":
        found += [("right", entry) for entry in ranked(right, [left, *others], transpose)]
        found += [("right", Ranked(1, Slip.STRAY_SYMBOL, one)) for one in look_alikes(right, left, strangers)]
    if sides != "right":
        odds = _LEFT_SIDE_ODDS if sides == "both" else 1
        found += [
            ("left", entry._replace(odds=entry.odds * odds))
            for entry in ranked(left, [right, *others], transpose)
        ]
    found = [(part, _weighed(getattr(link, part), entry, strangers)) for part, entry in found]
    seen = {(left.row, right.row)}
    for part, entry in sorted(found, key=lambda pair: -pair[1].odds):
        side = left if part == "left" else right
        if focus and not _touches(side.tokens, entry.splice, focus):
            continue
        edit = _applied(link, part, entry)
        try:
            row = parse(getattr(edit.link, part))
        except Unreadable:
            continue
        rows = (row, right.row) if part == "left" else (left.row, row)
        if (
            row
            and rows not in seen
            and rows[0] != rows[1]
            and _cancellations(row) <= _cancellations(side.row)
        ):
            seen.add(rows)
            yield edit


def with_term(link: Link, term: str) -> Edit:
    """At the end of the right side. `term` may open with a minus."""
    text = " - " + term[1:] if term.startswith("-") else " + " + term
    return _applied(link, "right", Ranked(1, Slip.LOST_TERM, insert(len(link.right), text)))


def _weighed(tokens: Tokens, entry: Ranked, strangers: Collection[str]) -> Ranked:
    if not strangers:
        return entry
    start, end = entry.splice.span
    typed = [token.text for token in tokens]
    changed = set(typed) ^ {*typed[:start], *split(entry.splice.text), *typed[end:]}
    return entry._replace(odds=entry.odds * _STRANGER_ODDS ** len(changed.intersection(strangers)))


def _other_signs(link: Link) -> Iterator[Edit]:
    typed = link.sign.tokens
    for other in _OTHER_SIGNS.get(link.sign.kind, ()):
        text = _MIRRORED.get(typed[0].text, other)
        edited = link._replace(sign=Sign(SIGNS[text], tuple(retyped(text, typed[0])), link.sign.note))
        kind, span = Slip.WRONG_RELATION, Span(0, len(typed))
        yield Edit(edited, "sign", typed[0], typed[-1], text, f"with {text}", kind, False, 1, span)


def _touches(tokens: Tokens, splice: Splice, letters: Collection[str]) -> bool:
    near = [token.text for token in tokens[max(splice.span.start - _REACH, 0) : splice.span.end]]
    return any(text in letters for text in (*near, *split(splice.text)))


def _applied(link: Link, part: Part, entry: Ranked) -> Edit:
    tokens: Tokens = getattr(link, part)
    splice = entry.splice
    start, end = splice.span
    first, last = _marked(tokens, splice.span)
    changed = (*tokens[:start], *retyped(splice.text, tokens[first]), *tokens[end:])
    text = spell(changed[first : len(changed) - (len(tokens) - last - 1)])
    edited = link._replace(left=changed) if part == "left" else link._replace(right=changed)
    return Edit(
        edited,
        part,
        tokens[first],
        tokens[last],
        text,
        splice.change,
        entry.kind,
        not splice.text,
        entry.odds,
        splice.span,
        _is_of_value(tokens, entry),
    )


def _is_of_value(tokens: Tokens, entry: Ranked) -> bool:
    """The minus of an inverse is no mere sign: a matrix may be its own inverse."""
    start, end = entry.splice.span
    if entry.kind is Slip.EXTRA_FACTOR:
        taken = Counter(token.text for token in tokens[start:end]) - Counter(split(entry.splice.text))
        return all(text.isdecimal() or text.isspace() or text in _ROUND_A_NUMBER for text in taken)
    is_inverse = spell(tokens[max(start - 2, 0) : end + 2]).replace(" ", "") == "^{-1}"
    return entry.kind in OF_VALUE and not is_inverse


def _marked(tokens: Tokens, span: Span) -> tuple[int, int]:
    """The positions of the first and the last token. An insertion marks the token beside it."""
    if span.end > span.start:
        return span.start, span.end - 1
    attaches_left = span.start == len(tokens) or tokens[span.start].text == " "
    beside = max(span.start - attaches_left, 0)
    return beside, beside


def _cancellations(side: tree.Row) -> int:
    """How often something is taken from itself, or divided by itself."""
    count = 0
    for row in tree.walk(side):
        for part in tree.split(row, (",", "|", r"\mid")) if len(row) > 2 else ():
            signs = [
                "+",
                *(item.text for item in part if isinstance(item, tree.Mark) and item.text in ("+", "-")),
            ]
            terms = [pair for pair in zip(signs, tree.split(part, ("+", "-")), strict=True) if pair[1]]
            count += sum(one[0] != other[0] and one[1] == other[1] for one, other in combinations(terms, 2))
            quotients = (tree.split(term, ("/",)) for _, term in terms)
            count += sum(len(pair) == 2 and pair[0] == pair[1] for pair in quotients)
        fractions = (item for item in map(tree.core, row) if isinstance(item, tree.Command))
        count += sum(item.name == r"\frac" and item.operands[0] == item.operands[1] for item in fractions)
    return count
