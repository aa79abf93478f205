"""Searches for the one-token edit that makes a refuted link hold.

Edits are of the author's own tokens, likeliest first, under a counted budget. None is offered unless the
caller's trial accepts it at full effort. An edit that makes the link empty, as x = x or a - a is, is never
offered, and an equation never becomes an inequality.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from prml_sym.claims import Effort
from prml_sym.latex.tex.tokens import Token, retyped, spell, split
from prml_sym.referee.mend_copies import Copy
from prml_sym.referee.mend_edits import SLIPS, Edit
from prml_sym.referee.mend_outline import Outline, Span
from prml_sym.referee.mend_vocabulary import vocabulary
from prml_sym.results import Outcome

Part = Literal["left", "sign", "right"]
Sides = Literal["both", "left", "right"]

_HOLDS = ("proved", "tested")
_MOST_CONFIRMATIONS = 5
_LONGEST_SIDE = 1500
_LEFT_SIDE_ODDS = 0.2
"""The left side is mostly copied from the line before, so a slip is less often there."""
_COPIED_ODDS = 0.3
"""So is a stretch that both sides have."""
_MISCOPIED = 12
_MOST_SOURCES = 3
_OTHER_SIGNS = {
    "<": (r"\le", ">"),
    ">": (r"\ge", "<"),
    r"\le": (r"\ge",),
    r"\ge": (r"\le",),
    r"\leq": (r"\geq",),
    r"\geq": (r"\leq",),
    r"\leqslant": (r"\geqslant",),
    r"\geqslant": (r"\leqslant",),
    r"\succ": (r"\succeq",),
}


class Written(NamedTuple):
    """One link as typed. Its sides may come from different rows or displays."""

    left: tuple[Token, ...]
    sign: tuple[Token, ...]
    right: tuple[Token, ...]


Trial = Callable[[Written, Effort], Outcome]
"""Reads an edited link as the original was read, and judges it in the same context."""


@dataclass(frozen=True)
class Mend:
    link: Written
    suggestion: str
    side: Part
    first: Token
    last: Token
    """`first` and `last` are the ends of what was edited or, for an insertion, the token beside it."""
    outcome: Outcome
    help: str
    deletes: bool


def mend(
    link: Written,
    trial: Trial,
    *,
    budget: int = 150,
    sides: Sides = "both",
    others: Sequence[Sequence[Token]] = (),
    free_sizes: Sequence[str] = (),
    focus: Collection[str] = (),
) -> Mend | None:
    """`budget` counts probes. `others` are nearby formulas, whose symbols may be swapped in.

    `free_sizes` are the sizes that the context leaves open, for the words "for every M". With
    `focus`, only edits at one of these letters are tried.
    """
    confirmations = 0
    candidates = (c for c in _candidates(link, sides, others) if _touches(getattr(link, c[0]), c[1], focus))
    for part, edit, edited in islice(candidates, budget):
        if trial(edited, "probe") not in _HOLDS:
            continue
        if _cancellations(getattr(edited, part)) > _cancellations(getattr(link, part)):
            continue
        if (outcome := trial(edited, "full")) in _HOLDS:
            suggestion = " ".join(" ".join(map(spell, edited)).split())
            first, last = _marked(getattr(link, part), edit.span)
            advice = _help(edit, outcome, free_sizes)
            return Mend(edited, suggestion, part, first, last, outcome, advice, deletes=not edit.text)
        confirmations += 1
        if confirmations == _MOST_CONFIRMATIONS:
            break
    return None


def _touches(tokens: Sequence[Token], edit: Edit, letters: Collection[str]) -> bool:
    """A subscript, or a closing brace, may stand between the letter and the edit."""
    near = [token.text for token in tokens[max(edit.span.start - 4, 0) : edit.span.end]]
    return not letters or any(text in letters for text in (*near, *split(edit.text)))


def _help(edit: Edit, outcome: Outcome, free_sizes: Sequence[str]) -> str:
    if outcome != "proved":
        return f"{edit.change} here, this holds at every sampled point"
    return (
        f"{edit.change} here, this is proved" + (" for every " if free_sizes else "") + ", ".join(free_sizes)
    )


def _candidates(
    link: Written, sides: Sides, others: Sequence[Sequence[Token]]
) -> Iterator[tuple[Part, Edit, Written]]:
    seen = {_essence(link)}
    for part, edit in _likeliest_first(link, sides, others):
        tokens = getattr(link, part)
        start, end = edit.span
        changed = (*tokens[:start], *retyped(edit.text, _marked(tokens, edit.span)[0]), *tokens[end:])
        edited = link._replace(**{part: changed})
        essence = _essence(edited)
        if essence not in seen and essence[0] != essence[2]:
            seen.add(essence)
            yield part, edit, edited


def _likeliest_first(
    link: Written, sides: Sides, others: Sequence[Sequence[Token]]
) -> list[tuple[Part, Edit]]:
    """A kind's share of all slips is split evenly between the edits of that kind."""
    if max(len(link.left), len(link.right)) > _LONGEST_SIDE:
        return []
    left, right = Outline(link.left), Outline(link.right)
    nearby = [Outline(other) for other in others[:20] if len(other) <= _LONGEST_SIDE]
    words = vocabulary([right, left, *nearby])
    ranked: list[tuple[float, Part, Edit]] = []
    editable: tuple[tuple[Part, Outline, float], ...] = (("right", right, 1), ("left", left, _LEFT_SIDE_ODDS))
    for part, outline, odds in editable:
        if sides in ("both", part):
            opposite = left if part == "right" else right
            copies = [Copy(outline, source) for source in (opposite, *nearby[:_MOST_SOURCES])]
            kinds = [(list(slip(outline, words)), share) for slip, share in SLIPS]
            kinds.append(([edit for copy in copies for edit in copy.repairs()], _MISCOPIED))
            ranked += [
                (odds * share / (len(edits) + 1) * (_COPIED_ODDS if copies[0].holds(edit) else 1), part, edit)
                for edits, share in kinds
                for edit in edits
            ]
    ranked.sort(key=lambda entry: -entry[0])
    signs = _OTHER_SIGNS.get(spell(link.sign).strip(), ()) if sides == "both" else ()
    first: list[tuple[Part, Edit]] = [
        ("sign", Edit(Span(0, len(link.sign)), sign, f"with {sign}")) for sign in signs
    ]
    return first + [(part, edit) for _, part, edit in ranked]


def _marked(tokens: Sequence[Token], span: Span) -> tuple[Token, Token]:
    if span.end > span.start:
        return tokens[span.start], tokens[span.end - 1]
    attaches_left = span.start == len(tokens) or tokens[span.start].text == " "
    beside = tokens[max(span.start - attaches_left, 0)]
    return beside, beside


def _bare(text: str) -> str:
    return text.replace(" ", "").replace("{", "").replace("}", "")


def _essence(link: Written) -> tuple[str, ...]:
    return tuple(spell(part).replace(" ", "") for part in link)


def _cancellations(tokens: Sequence[Token]) -> int:
    """How often something is taken from itself, or divided by itself."""
    outline = Outline(tokens)
    count = 0
    for group in outline.groups:
        for first, second in pairwise(group.terms):
            signs = [term.sign is not None and outline.texts[term.sign] == "-" for term in (first, second)]
            same = _bare(outline.text(first.span)) == _bare(outline.text(second.span))
            count += same and not second.leading and signs[0] != signs[1]
        for factor in (
            factor for term in group.terms for factor in term.factors if factor.kind == "fraction"
        ):
            count += len({_bare(outline.text(part.span)) for part in factor.parts}) == 1
    return count
