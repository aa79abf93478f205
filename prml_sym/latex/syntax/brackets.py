"""Pairs brackets and bars in a flat list of items, and hangs scripts on what they follow.

Brackets pair by their look and not by \\left and \\right, so they may span rows. A bar closes if one is
open and a value stands before it; a bar that has no partner before the next comma is a separator.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from prml_sym.input_limits import NESTING
from prml_sym.latex.syntax import vocabulary as known
from prml_sym.latex.syntax.cleaning import Tokens, skip_spaces, text_at
from prml_sym.latex.syntax.errors import Unbalanced, Unreadable
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Mark,
    Row,
    Scripted,
    Syntax,
    Word,
    core,
    has,
    letters,
    mark,
    opener,
    scripted,
    spelled,
)
from prml_sym.latex.tex.tokens import Token

EVALUATION, SYSTEM = r"\left.", r"\left\{"
PAIRS = {
    **known.CLOSERS,
    r"\lvert": r"\rvert",
    r"\lVert": r"\rVert",
    EVALUATION: r"\right|",
    SYSTEM: r"\right.",
}
DELIMITERS = frozenset((*PAIRS, *PAIRS.values()))
_BARS = {"|": "|", r"\mid": "|", r"\|": r"\|"}
_SIDED_BARS = {"|": r"\lvert", r"\|": r"\lVert", r"\lvert": r"\lvert", r"\lVert": r"\lVert"}
_OPERATOR_LETTERS = {r"\Sigma": r"\sum", r"\Pi": r"\prod"}
_TRANSPOSES = ("T", r"\top")
_AFTER_A_TRANSPOSE = known.words("* (i) (j) (k) (l) (n) (t)")
_ANGLES = {"<": r"\langle", ">": r"\rangle"}
_SHOWN = {r"\lvert": "|", r"\rvert": "|", r"\lVert": r"\|", r"\rVert": r"\|"}


@dataclass(frozen=True)
class Script(Syntax):
    """A subscript, a superscript or a prime that has yet to find its base."""

    sign: str
    row: Row = ()


def unsized(tokens: Sequence[Token]) -> Tokens:
    """In one spelling and without size commands, but keeping what \\left and \\right say of bars and dots."""
    kept: list[Token] = []
    lefts: list[tuple[int, bool]] = []
    at = 0
    while at < len(tokens):
        token, at = tokens[at], at + 1
        if token.text not in (r"\left", r"\right", r"\middle") and token.text not in known.SIZES:
            kept.append(
                token._replace(text=known.SYNONYMS[token.text]) if token.text in known.SYNONYMS else token
            )
            continue
        shown = text_at(tokens, at)
        if shown in ("", "{"):
            continue
        at = skip_spaces(tokens, at) + 1
        kept.append(token._replace(text=_ANGLES.get(shown) or known.SYNONYMS.get(shown, shown)))
        if token.text == r"\left":
            lefts.append((len(kept) - 1, r"\begin" in (text_at(tokens, at), text_at(tokens, at + 1))))
        elif token.text == r"\right" and lefts:
            _pair(kept, *lefts.pop())
        elif shown == ".":
            kept.pop()
    for position, _ in lefts:
        if kept[position].text == ".":
            kept[position] = kept[position]._replace(text=" ")
    return tuple(kept)


def _pair(kept: list[Token], start: int, before_grid: bool) -> None:
    left, right = kept[start].text, kept[-1].text
    if left in _SIDED_BARS and _SHOWN.get(right, right) == _SHOWN.get(left, left):
        left = _SIDED_BARS[left]
        right = PAIRS[left]
    elif left == "." and _SHOWN.get(right, right) == "|":
        left, right = EVALUATION, PAIRS[EVALUATION]
    elif left == r"\{" and right == "." and before_grid:
        left, right = SYSTEM, PAIRS[SYSTEM]
    kept[start] = kept[start]._replace(text=" " if left == "." else left)
    kept[-1] = kept[-1]._replace(text=" " if right == "." else right)


def nested(items: Sequence[Syntax]) -> Row:
    levels: list[list[Syntax]] = [[]]
    opened: list[Mark] = []
    for item in items:
        if isinstance(item, Mark) and item.text in PAIRS:
            NESTING.check(len(levels))
            opened.append(item)
            levels.append([])
        elif isinstance(item, Mark) and item.text in DELIMITERS:
            if not opened and item.text == r"\rvert":
                levels[-1].append(Mark(item.token, "|"))
                continue
            if not opened:
                raise Unbalanced("", item.text, item.token)
            inside = _with_bars(levels.pop())
            levels[-1] += _closed(opened.pop(), inside, item)
        else:
            levels[-1].append(item)
    if opened:
        raise Unbalanced(opened[-1].text, "", opened[-1].token)
    return _with_bars(levels[0])


def _closed(start: Mark, inside: Row, end: Mark) -> list[Syntax]:
    half_open = start.text in "([" and end.text in ")]" and has(inside, ",")
    if end.text != PAIRS[start.text] and not half_open:
        raise Unbalanced(start.text, end.text, end.token)
    if start.text == EVALUATION:
        return [Group(start.token, "{", inside, "}"), Mark(end.token, "|")]
    left, right = _SHOWN.get(start.text, start.text), _SHOWN.get(end.text, end.text)
    return [Group(start.token, left, inside, right, end=end.token)]


def _bar(items: Sequence[Syntax], at: int) -> str:
    item = items[at] if at < len(items) else None
    return _BARS.get(item.text, "") if isinstance(item, Mark) else ""


def _is_value(item: Syntax) -> bool:
    if isinstance(item, Word):
        return item.text not in known.FUNCTION_WORDS
    return not isinstance(item, Mark) or item.text in ("!", r"\infty", r"\dots", r"\cdot")


def _bars_ahead(items: Sequence[Syntax]) -> list[dict[str, int]]:
    """For each position, how many bars of each kind stand from there to the next comma."""
    counts = [{"|": 0, r"\|": 0}]
    for at in reversed(range(len(items))):
        item, bar = items[at], _bar(items, at)
        if isinstance(item, Mark) and item.text == ",":
            counts.append(counts[0])
        else:
            counts.append({**counts[-1], bar: counts[-1][bar] + 1} if bar else counts[-1])
    return counts[::-1]


def _with_bars(items: list[Syntax]) -> Row:
    """Two bars side by side are one double bar, if they can all be paired that way."""
    try:
        return _paired_bars(items, doubling=True)
    except Unreadable:
        return _paired_bars(items, doubling=False)


def _paired_bars(items: list[Syntax], *, doubling: bool) -> Row:
    if not any(isinstance(item, Mark) and item.text in _BARS for item in items):
        return _with_scripts(items)
    ahead = _bars_ahead(items)
    levels: list[list[Syntax]] = [[]]
    opened: list[Mark] = []
    at = 0
    while at < len(items):
        item, bar, start = items[at], _bar(items, at), at
        after_value = bool(levels[-1]) and _is_value(levels[-1][-1])
        closes_single = after_value and bool(opened) and opened[-1].text == "|"
        doubled = doubling and bar == "|" == _bar(items, at + 1) and not closes_single
        at += 1 + doubled
        kind = r"\|" if doubled else bar
        following = items[at] if at < len(items) else None
        if not bar:
            levels[-1].append(item)
        elif after_value and opened and opened[-1].text == kind:
            inside = _with_scripts(levels.pop())
            levels[-1].append(Group(opened.pop().token, kind, inside, kind, end=items[at - 1].token))
        elif isinstance(following, Script) or (
            after_value and not opened and ahead[start][bar] // (1 + doubled) % 2
        ):
            levels[-1].append(Mark(item.token, kind))
        else:
            NESTING.check(len(levels))
            opened.append(Mark(item.token, kind))
            levels.append([])
    if opened:
        raise Unreadable(f"the bar {opened[-1].text} is never closed", opened[-1].token)
    return _with_scripts(levels[0])


def _with_scripts(items: list[Syntax]) -> Row:
    row: list[Syntax] = []
    stacked = 0
    for item in items:
        stacked = stacked + 1 if isinstance(item, Script) else 0
        NESTING.check(stacked)
        if not isinstance(item, Script):
            if len(row) > 2 and isinstance(row[-1], Mark) and row[-1].text == r"\dots":
                _supply_sign(row, item)
            row.append(item)
        elif not row:
            raise Unreadable(f"nothing stands before this {item.sign}", item.token)
        elif item.row or item.sign == "'":
            row[-1] = _attached(row[-1], item)
    return tuple(_with_greek_operators(row))


def _supply_sign(row: list[Syntax], following: Syntax) -> None:
    """Dots that continue a sum may have a sign on one side only. `row` ends in them."""
    signs = {"+", "-"}.intersection(map(mark, row[1:]))
    if len(signs) != 1:  # With both, the signs may alternate.
        return
    before, after = mark(row[-2]), mark(following)
    if before in signs and not after:
        row.append(Mark(row[-1].token, before))
    elif after in signs and not before:
        row.insert(-1, Mark(row[-1].token, after))


def _with_greek_operators(row: list[Syntax]) -> Iterator[Syntax]:
    """A plain Delta before a letter names an increment, and a Sigma over n is a sum."""
    increment = False
    for at, item in enumerate(row):
        if not increment and getattr(core(item), "letter", "") not in (r"\Sigma", r"\Delta"):
            yield item
            continue
        whole, rest = scripted(item), row[at + 1 : at + 12]
        if increment and isinstance(whole.base, Letter):
            letter = replace(whole.base, accents=(*whole.base.accents, r"\Delta"))
            item = replace(item, base=letter) if isinstance(item, Scripted) else letter
        elif whole.base == Letter(item.token, r"\Sigma") and _is_sum(whole, tuple(rest)):
            item = replace(whole, base=Mark(item.token, r"\sum"))
        increment = (
            item == Letter(item.token, r"\Delta")
            and bool(rest)
            and isinstance(scripted(rest[0]).base, Letter)
            and core(rest[0]).latex not in ("p", "d", r"\Delta")
        )
        if not increment:
            yield item


def _is_sum(sigma: Scripted, rest: Row) -> bool:
    index, limit = spelled(sigma.below), spelled(sigma.above)
    runs = (index == "n" and not limit) or limit in ("N", "M", "D", "K")
    return runs and index in letters(rest) and not mark(rest[0])


def _attached(item: Syntax, script: Script) -> Scripted:
    base = scripted(item)
    if (script.sign == "_" and base.below) or (script.sign != "_" and base.above):
        base = Scripted(item.token, item)
    typed = (*base.typed, (script.token, script.end or script.token))
    if script.sign == "_":
        misspelt = _OPERATOR_LETTERS.get(base.base.latex) if has(script.row, ("=", "in")) else None
        below = tuple(map(_unbolded, script.row)) if isinstance(base.base, Letter) else script.row
        operator = Mark(item.token, misspelt) if misspelt else base.base
        return Scripted(base.token, operator, below, base.above, base.primes, typed=typed)
    if script.sign == "^":
        script = script if base.base.latex == "e" else replace(script, row=_unstacked(script.row))
        primes = next(
            (n for n, part in enumerate(script.row) if part != Mark(part.token, "'")), len(script.row)
        )
        return Scripted(
            base.token, base.base, base.below, script.row[primes:], base.primes + primes, typed=typed
        )
    return replace(base, primes=base.primes + 1, typed=typed)


def _unstacked(above: Row) -> Row:
    """With the transpose of x^{(i)^T}, A^{{-1}^T} and A^{T^{-1}} beside the other superscript."""
    if len(above) == 2 and above[0].latex in _TRANSPOSES and above[1].latex in _AFTER_A_TRANSPOSE:
        return above[::-1]
    last = above[-1] if above else None
    if not isinstance(last, Scripted) or last.below or last.primes:
        return above
    inner, outer = (*above[:-1], last.base), last.above
    if spelled(inner) in _TRANSPOSES and spelled(outer) == "-1":
        return (*outer, *inner)
    is_step = len(inner) == 1 and opener(inner[0]) == "("
    is_plain = is_step or spelled(inner) in ("-1", "*")
    return (*inner, *outer) if is_plain and spelled(outer) in _TRANSPOSES else above


def _unbolded(item: Syntax) -> Syntax:
    """An index or a count in a subscript is no vector, in whatever type it is set."""
    is_count = isinstance(item, Letter) and item.font == "bold" and item.letter in "ijknN"
    return replace(item, font="") if isinstance(item, Letter) and is_count else item
