"""Finds the statements in a formula: chains of relations, with their tags, side conditions and prose.

It looks only at tokens, so it never fails, and the signs of a formula that cannot be read are still found.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.syntax.cleaning import Tokens, argument, skip_spaces, source_text, text_at, trimmed
from prml_sym.latex.syntax.pieces import OPERATORS, Piece, Sign, pieces, signs_within
from prml_sym.latex.tex.tokens import Token

__all__ = ["Chain", "Link", "Sign", "Tokens", "lay_out", "plus_constant", "source_text"]

_CONNECTIVES = {
    "subject to": r"subject to|s\.\s?t\b|such that",
    "where": r"\b(where|with|here)\b|ここで|ただし|但し|其中",
    "iff": r"\biff\b|if and only if",
    "if": r"\b(if|for|when|whenever|provided|unless|otherwise)\b|とき|場合|任意|当",
    "implies": r"\b(so|thus|hence|therefore|then|gives)\b|i\.e\.|よって|したがって|従って|ゆえに|所以|因此",
    "because": r"\b(since|because|as|by|using)\b|なぜなら|因为",
    "or": r"\bor\b|または|或",
}
_EVERY = re.compile(r"for (all|any|each|every)$|任意の?$|(すべ|全)ての$|所有的?$")
_RESTRICTIONS = ("!=", "<", "<=", ">", ">=", "in", "notin")
_DOTS = frozenset({r"\dots", *(typed for typed, meant in known.SYNONYMS.items() if meant == r"\dots")})

_OMISSION = re.compile("|".join((r"\?+", r"\.{3}", *map(re.escape, sorted(_DOTS)))))


class Link(NamedTuple):
    """One relation sign with two sides, which need not have been typed beside it."""

    left: Tokens
    sign: Sign
    right: Tokens
    conditions: tuple[Tokens, ...] = ()

    @property
    def latex(self) -> str:
        return " ".join(map(source_text, (self.left, self.sign.tokens, self.right))).strip()


@dataclass(frozen=True)
class Chain:
    """Sides with a sign between each two. An empty first side continues the chain of an earlier formula."""

    sides: tuple[Tokens, ...]
    signs: tuple[Sign, ...]
    tags: tuple[tuple[str, ...], ...]
    """For each sign, the tags and labels of its rows."""
    connective: str = ""
    conditions: tuple[Tokens, ...] = ()
    text: str = ""
    inner: tuple[Sign, ...] = ()
    """The signs in side conditions, in prose and in `cases`, and those that the next row repeats."""
    notes: tuple[Link, ...] = ()
    """What under-braces and over-braces say of the terms that they span."""
    remark: bool = False
    """It gives a reason in the middle of another chain's row, so no later formula goes on from it."""
    reasons: tuple[Chain, ...] = ()
    """What its bracketed remarks state, as in "(since A = B)" or "(where u = v)". The signs are `inner`."""

    @property
    def links(self) -> tuple[Link, ...]:
        pairs = zip(self.sides, self.signs, self.sides[1:], strict=False)
        return tuple(Link(left, sign, right, self.conditions) for left, sign, right in pairs)


@dataclass
class _Run:
    """Mathematics with no break in it, and the breaks before it."""

    breaks: list[Piece] = field(default_factory=list)
    parts: list[Piece] = field(default_factory=list)

    @property
    def kinds(self) -> list[str]:
        return [part.sign.kind for part in self.parts if part.sign]

    @property
    def tokens(self) -> Tokens:
        return trimmed([token for part in self.parts for token in part.tokens])

    def after(self, role: str) -> bool:
        return any(piece.role == role for piece in self.breaks)

    @property
    def connective(self) -> str:
        """Prose on an earlier row is a remark on that row."""
        rows = [at for at, piece in enumerate(self.breaks) if piece.role == "row"]
        for piece in reversed(self.breaks[rows[-1] if rows else 0 :]):
            if piece.role == "prose":
                for name, pattern in _CONNECTIVES.items():
                    if re.search(pattern, piece.text.lower()):
                        return name
        if self.after("label"):
            return "label"
        arrows = [piece.text for piece in self.breaks if piece.role == "arrow"]
        return arrows[-1] if arrows else "and" if self.breaks and not rows else ""


@dataclass
class _Draft:
    connective: str
    sides: list[list[Token]] = field(default_factory=lambda: [[]])
    signs: list[Sign] = field(default_factory=list)
    rows: list[list[int]] = field(default_factory=list)
    conditions: list[list[Token]] = field(default_factory=list)
    prose: list[Piece] = field(default_factory=list)
    repeated: list[Sign] = field(default_factory=list)
    remark: bool = False

    def extend(self, run: _Run) -> None:
        """A sign or an operator that ends one row and opens the next counts once."""
        first = run.parts[0]
        ending = trimmed(self.sides[-1][-8:])
        if self.signs and first.sign and not ending and first.sign.kind == self.signs[-1].kind:
            self.repeated.append(self.signs.pop())
            del self.sides[-1], self.rows[-1]
        elif ending and ending[-1].text in OPERATORS and ending[-1].text == run.tokens[0].text:
            self.sides[-1] = list(trimmed(self.sides[-1])[:-1])
        if self.sides[-1]:
            self.sides[-1].append(self.sides[-1][-1]._replace(text=" "))
        for part in run.parts:
            if part.sign:
                self.signs.append(part.sign)
                self.sides.append([])
                self.rows.append([])
            else:
                self.sides[-1] += part.tokens
            if self.rows and part.row not in self.rows[-1][-1:]:
                self.rows[-1].append(part.row)

    def _skip_omissions(self) -> None:
        """Dots or a question mark for a side claim nothing. Dots between like signs join their neighbours."""
        for at in reversed(range(1, len(self.sides))):
            if not _OMISSION.fullmatch(source_text(trimmed(self.sides[at]))):
                continue
            if at == len(self.signs) and self.signs[-1].kind == "=":
                self.repeated.append(self.signs.pop())
                del self.sides[at], self.rows[-1]
            elif at < len(self.signs) and self.signs[at - 1].kind == self.signs[at].kind:
                self.repeated.append(self.signs.pop(at - 1))
                self.signs[at - 1] = self.signs[at - 1]._replace(skips=True)
                del self.sides[at], self.rows[at - 1]

    def finished(self, tags: dict[int, list[str]], with_reasons: bool) -> Chain:
        self._skip_omissions()
        sides = tuple(map(trimmed, self.sides))
        asides = [*self.conditions, *(piece.tokens for piece in self.prose)]
        inner = [*self.repeated, *(sign for aside in asides for sign in signs_within(aside))]
        inner += [sign for side in sides for sign in signs_within(side, only_in_grids=True)]
        spoken = (piece.tokens for piece in self.prose if re.match(_CONNECTIVES["if"], piece.text))
        remarks = (piece for piece in self.prose if piece.aside and with_reasons)
        return Chain(
            sides,
            tuple(self.signs),
            tuple(tuple(tag for row in rows for tag in tags.get(row, ())) for rows in self.rows),
            self.connective,
            (*map(trimmed, self.conditions), *(said for said in spoken if any(signs_within(said)))),
            " ".join(piece.text for piece in self.prose),
            tuple(sorted(inner, key=lambda sign: sign.token[1:])),
            tuple(note for side in sides for note in _notes(side)),
            self.remark,
            tuple(chain for piece in remarks for chain in lay_out(piece.tokens, with_reasons=False)),
        )


def lay_out(tokens: Sequence[Token], *, with_reasons: bool = True) -> tuple[Chain, ...]:
    tags: dict[int, list[str]] = {}
    runs = [_Run()]
    for piece in pieces(tokens):
        if piece.role == "tag":
            tags.setdefault(piece.row, []).append(piece.text)
        elif piece.role not in ("math", "sign"):
            runs += [_Run()] * bool(runs[-1].parts)
            runs[-1].breaks.append(piece)
        elif runs[-1].parts or trimmed(piece.tokens):
            runs[-1].parts.append(piece)
    drafts = _drafts([part for run in runs for part in _split_at_implication(run)])
    used = {row for draft in drafts for rows in draft.rows for row in rows}
    for row in sorted(tags.keys() - used):  # A tag after the last row break belongs to the row before.
        tags.setdefault(
            max((other for other in used if other < row), default=min(used, default=0)), []
        ).extend(tags.pop(row))
    return tuple(draft.finished(tags, with_reasons) for draft in drafts)


def _split_at_implication(run: _Run) -> Iterator[_Run]:
    """A plain arrow between two relations, or before one, is an implication."""
    kinds = run.kinds
    current, seen = _Run(run.breaks), 0
    for part in run.parts:
        seen += bool(part.sign)
        is_arrow = part.sign is not None and part.sign.kind == "to"
        if is_arrow and (seen > 1 or not current.parts) and kinds[seen : seen + 1] not in ([], ["to"]):
            arrow = part._replace(role="arrow", text="implies", sign=None)
            if current.parts:
                yield current
                current = _Run()
            current.breaks.append(arrow)
        elif current.parts or trimmed(part.tokens):
            current.parts.append(part)
    yield current


def _drafts(runs: list[_Run]) -> list[_Draft]:
    drafts: list[_Draft] = []
    in_condition = False
    quantifier: list[Token] = []
    for at, run in enumerate(runs):
        last = drafts[-1] if drafts else None
        prose = [piece for piece in run.breaks if piece.role == "prose"]
        comma = [token for piece in run.breaks if piece.role == "comma" for token in piece.tokens]
        if last:
            last.prose += prose
        if not run.parts:
            continue
        if _quantifies(run, last, quantifier, runs[at + 1 :]):
            quantifier += [*[run.tokens[0]._replace(text=",")] * bool(quantifier), *run.tokens]
            continue
        if quantifier:
            drafts.append(_Draft("", conditions=[quantifier]))
            drafts[-1].extend(run)
            quantifier, in_condition = [], False
            continue
        if run.after("row") and (run.parts[0].sign or run.tokens[0].text in OPERATORS):
            last = next((draft for draft in reversed(drafts) if not draft.remark), last)
        following = runs[at + 1 : at + 2]
        if last and last.signs and (_is_remark(run, following) or _omits_steps(run, last, following)):
            continue
        listed = run.after("comma") and not run.after("row") and not prose
        if last and in_condition and listed and (not run.kinds or not any(signs_within(last.conditions[-1]))):
            last.conditions[-1] += [*comma, *run.tokens]
        elif last and (
            _is_condition(run, last, runs[at + 1 : at + 4])
            or (in_condition and _joins_a_condition(run, last))
        ):
            every = (
                [run.tokens[0]._replace(text=r"\forall")] if prose and _EVERY.search(prose[-1].text) else []
            )
            last.conditions.append([*every, *run.tokens])
            in_condition = True
        elif last and listed and _continues_list(run, last):
            last.sides[-1] += comma
            last.extend(run)
        elif last and _continues(run, last):
            last.extend(run)
            in_condition = False
        else:
            drafts.append(_Draft(run.connective if last or run.connective != "and" else ""))
            drafts[-1].remark = (
                bool(last) and not run.after("row") and run.connective in ("because", "impliedby", "where")
            )
            drafts[-1].prose += [] if last else prose
            drafts[-1].extend(run)
            in_condition = False
    return drafts


def _quantifies(run: _Run, last: _Draft | None, before: list[Token], following: list[_Run]) -> bool:
    """It is a "for all x > 0" ahead of the relation that it governs, or goes on with the one `before` it."""
    row = takewhile(lambda later: not later.after("row") and not later.after("arrow"), following)
    if run.tokens[0].text != r"\forall" and not before or not any(later.kinds for later in row):
        return False
    if run.tokens[0].text == r"\forall":
        return bool(before) or last is None or (run.after("row") and not run.connective)
    subject = trimmed(run.parts[0].tokens)
    is_letter = len(subject) == 1 and not subject[0].text.isdigit()
    shares_range = not any(signs_within(before)) and not run.after("gap") and "=" not in run.kinds
    return is_letter and (shares_range or run.kinds == ["in"])


def _has_dots(tokens: Sequence[Token]) -> bool:
    return any(token.text in _DOTS for token in tokens) or ".." in source_text(tokens)


def _is_remark(run: _Run, following: list[_Run]) -> bool:
    """Symbols with no relation, among the words that are set off at the end of a row."""
    if run.kinds or run.after("row") or run.parts[0].aside or run.tokens[0].text in (*OPERATORS, r"\forall"):
        return False
    next_breaks = [piece.role for later in following for piece in later.breaks[:1]]
    if run.after("prose"):
        joins = run.connective in ("if", "where", "or") or any(piece.text == "and" for piece in run.breaks)
        return not joins and next_breaks in ([], ["row"], ["prose"])
    return run.after("gap") and next_breaks == ["prose"] and len(run.tokens) < 8


def _omits_steps(run: _Run, last: _Draft, following: list[_Run]) -> bool:
    """A row of dots between two like signs of a chain. Between unlike ones it could hide either."""
    is_dots = run.after("row") and len(run.tokens) == 1 and run.tokens[0].text in _DOTS
    signs = [later.parts[0].sign for later in following if later.parts and later.after("row")]
    return is_dots and any(sign and sign.kind == last.signs[-1].kind for sign in signs)


def _is_condition(run: _Run, last: _Draft, following: list[_Run]) -> bool:
    if not last.signs or run.parts[0].sign or run.connective in ("iff", "implies", "subject to"):
        return False
    if run.parts[0].aside or run.tokens[0].text == r"\forall" or run.connective == "if":
        return True
    if run.after("row") or run.connective not in ("and", "where") or not run.kinds:
        return False
    subject = [token for token in run.parts[0].tokens if token.text not in known.SPACES]
    if len(subject) > 1:
        return False
    if run.kinds == ["="]:
        listed = [later for later in following if later.after("comma") and later.parts and not later.kinds]
        return following[:1] == listed[:1] != [] or _has_dots(run.tokens[:6])
    return last.signs[-1].kind not in _RESTRICTIONS and all(kind in _RESTRICTIONS for kind in run.kinds)


def _joins_a_condition(run: _Run, last: _Draft) -> bool:
    """As the second bound of "if a < 1 and b > 2 - a" does."""
    words = [piece.text.lower().strip(" ,") for piece in last.prose[-2:]]
    is_joined = words[1:] == ["and"] and re.search(_CONNECTIVES["if"], words[0]) and run.after("prose")
    return bool(is_joined and run.kinds and not run.after("row") and set(run.kinds) <= set(_RESTRICTIONS))


def _continues_list(run: _Run, last: _Draft) -> bool:
    """As in "a, b > 0" and "n = 1, 2, ..., N"."""
    if not last.signs:
        return not run.after("gap") and len(last.sides[0]) < 40 and not run.parts[0].sign
    return not run.kinds and (_has_dots(run.tokens[:3]) or not run.after("gap"))


def _continues(run: _Run, last: _Draft) -> bool:
    if run.after("arrow") or run.after("label"):
        return False
    if run.parts[0].sign:
        return True
    ending = trimmed(last.sides[-1][-8:])
    if (last.signs and not ending and not run.after("prose")) or (ending and ending[-1].text in OPERATORS):
        return True
    if run.after("comma") or run.after("prose"):
        return False
    first = run.tokens[0].text
    if not run.kinds:
        return first in OPERATORS or (bool(last.signs) and not _has_dots(run.tokens[:1]))
    if not last.signs:
        return first in OPERATORS
    indented = run.after("row") and run.breaks[-1].role == "gap" and not any(p.aligned for p in run.parts)
    return first in OPERATORS and (first != "-" or indented)


def _notes(side: Tokens) -> Iterator[Link]:
    for at, token in enumerate(side):
        if token.text not in (r"\underbrace", r"\overbrace"):
            continue
        spanned, end = argument(side, at + 1)
        if text_at(side, end) not in ("_", "^"):
            continue
        note = trimmed(argument(side, skip_spaces(side, end) + 1)[0])
        sign = next(signs_within(note), None)
        if sign and sign.token == note[0] and len(note) > len(sign.tokens):
            sign = sign._replace(kind="=:") if sign.kind == ":=" else sign
            yield Link(trimmed(spanned), sign, trimmed(note[len(sign.tokens) :]))


def plus_constant(side: Sequence[Token]) -> bool:
    """It ends in, or holds, "+ const"."""
    letters = "".join(token.text if len(token.text) == 1 else " " for token in side)
    found = re.findall(r"[^\W\d_]+", letters)
    return not known.CONSTANT_WORDS.isdisjoint(found) or bool(known.INDEPENDENCE.search(" ".join(found)))
