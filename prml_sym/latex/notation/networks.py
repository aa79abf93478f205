"""What the syntax of a scope shows of the notation of networks."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
    Letter,
    Row,
    Scripted,
    Syntax,
    core,
    has,
    letters,
    mark,
    opener,
    scripted,
    split,
    walk,
    word,
)
from prml_sym.latex.syntax.vocabulary import HADAMARD_SIGNS

_STATES, _STAGES = ("a", "c", "h", "s", "z", "A", "H", "X", "Z"), ("t", "l", r"\ell")
_PREFIXES = ("d", r"\delta", r"\Delta")


def mapped_letters(row: Row) -> Iterator[str]:
    """A function whose derivative is a factor entry by entry, or fills a diagonal, acts on each entry."""
    for at, item in enumerate(row):
        if word(item) in ("diag", "Diag") and at + 1 < len(row) and opener(row[at + 1]):
            inside = core(row[at + 1]).rows[0]
            yield from [core(inside[0]).latex] if len(inside) == 2 and _is_primed_call(inside, 0) else ()
        elif _is_primed_call(row, at):
            beside = (*row[max(at - 1, 0) : at], *row[at + 2 : at + 3])
            yield from [core(item).latex] * any(mark(other) in HADAMARD_SIGNS for other in beside)


def stage_letters(row: Row) -> Iterator[str]:
    """For a derivative by a hidden state, the letter of its layer or its step."""
    variables = [each for item in row if mark(item) == r"\nabla" for each in scripted(item).below[:1]]
    variables += [after for item, after in pairwise(row) if mark(item) == r"\partial"]
    for variable in (each for each in variables if names.letter_of(core(each).latex) in _STATES):
        below = scripted(variable).below
        yield from [below[0].latex] if below and below[0].latex in _STAGES and not has(below, ",") else ()


def _is_primed_call(row: Row, at: int) -> bool:
    item = row[at]
    is_primed = isinstance(item, Scripted) and item.primes and isinstance(item.base, Letter)
    return bool(is_primed) and at + 1 < len(row) and opener(row[at + 1]) == "("


def defined_word(left: Row, right: Row) -> tuple[str, frozenset[str]] | None:
    """The word that the equation gives a formula, with the letters of that formula beyond its argument."""
    if len(left) != 2 or not word(left[0]) or not opener(left[1]) or scripted(left[0]).primes:
        return None
    name, argument = word(left[0]), core(left[1]).rows[0]
    items = [item for row in walk(right) for item in row]
    if len(argument) != 1 or not isinstance(core(argument[0]), Letter) or any(word(i) == name for i in items):
        return None
    scripts = (letters((*item.below, *(item.above if mark(item) else ()))) for item in map(scripted, items))
    own = {*map(names.letter_of, letters(left)), "e"}.union(*scripts)
    return name, frozenset(map(names.letter_of, letters(right))) - own


def pooling_letter(left: Row, right: Row) -> str:
    """The function of an equation such as s(z)_i = ..., whose formula mixes the entries of its argument."""
    is_call = len(left) == 2 and isinstance(core(left[0]), Letter) and opener(left[1]) == "("
    if not is_call or core(left[0]).latex in letters(right):
        return ""
    items = [item for row in walk(right) for item in row]
    mixes = any(mark(item) in (r"\sum", r"\top") or "softmax" in word(item).lower() for item in items)
    return core(left[0]).latex if mixes or scripted(left[1]).below else ""


def matrix_sides(row: Row) -> Iterator[str]:
    """On which side of a bold vector that is not transposed a bold matrix stands."""
    for first, second in pairwise(row):
        kinds = [
            names.kind_of(core(item).latex) if isinstance(core(item), Letter) else ""
            for item in (first, second)
        ]
        if kinds == ["matrix", "column"] and not _is_turned(second):
            yield "left"
        elif kinds == ["column", "matrix"]:
            yield "left" if _is_turned(first) else "right"


def _is_turned(item: Syntax) -> bool:
    return any(each.latex in (r"\top", "T", "t") for each in scripted(item).above[-1:]) or bool(
        scripted(item).primes
    )


class Adjoint(NamedTuple):
    """A way of marking a symbol so that it names the derivative of the loss by that symbol."""

    way: str
    """An accent, or "prefix" or "subscript"."""
    letter: str = ""

    def variable(self, row: Row, at: int) -> tuple[Syntax, int] | None:
        """The symbol that is so marked at `at`, and the position after."""
        item = scripted(row[at])
        base = item.base
        if not isinstance(base, Letter):
            return None
        if self.way == "prefix":
            is_marked = row[at].latex == self.letter and at + 1 < len(row)
            return (row[at + 1], at + 2) if is_marked and isinstance(core(row[at + 1]), Letter) else None
        if self.way == "subscript":
            is_marked = base.latex == self.letter and len(item.below) == 1
            inner = scripted(item.below[0]) if is_marked else None
            if inner is None or not isinstance(inner.base, Letter) or (inner.above and item.above):
                return None
            return _tidied(replace(inner, above=inner.above or item.above)), at + 1
        if base.accents[-1:] != (self.way,):
            return None
        return _tidied(replace(item, base=replace(base, accents=base.accents[:-1]))), at + 1


def _tidied(item: Scripted) -> Syntax:
    return item if item.below or item.above or item.primes else item.base


def adjoint_defined(left: Row, right: Row) -> tuple[Adjoint, Syntax] | None:
    """For an equation such as dY = dL/dY: the way of marking, and the loss."""
    slope = _slope(right)
    if slope is None or not left or not isinstance(first := core(left[0]), Letter):
        return None
    ways = [Adjoint(accent) for accent in first.accents[-1:]]
    ways += [Adjoint("prefix", first.latex)] * (first.latex in _PREFIXES)
    is_indexed = names.letter_of(core(slope[1]).latex) in ("i", "j", "k", "l", "m", "n", "t")
    ways += [Adjoint("subscript", first.latex)] * (names.letter_of(first.latex) in "gG" and not is_indexed)
    return next(((way, slope[0]) for way in ways if way.variable(left, 0) == (slope[1], len(left))), None)


def _slope(row: Row) -> tuple[Syntax, Syntax] | None:
    """The letter that is differentiated, and the variable, if that is all that the row holds."""
    if len(row) == 2 and mark(row[0]) == r"\nabla" and len(scripted(row[0]).below) == 1:
        return (row[1], scripted(row[0]).below[0]) if isinstance(core(row[1]), Letter) else None
    only = row[0] if len(row) == 1 else None
    parts = only.operands if isinstance(only, Command) and only.name == r"\frac" else split(row, "/")
    if len(parts) != 2 or not all(len(part) == 2 and part[0].latex in ("d", r"\partial") for part in parts):
        return None
    return parts[0][1], parts[1][1]


def is_mean(left: Row, right: Row) -> bool:
    """A barred letter is given as a sum or an expectation of the plain one."""
    first = core(left[0]) if len(left) == 1 else None
    if not isinstance(first, Letter) or not first.accents:
        return False
    rows = list(walk(right))
    is_marked = any(has(row, (r"\partial", r"\nabla")) for row in rows) or any(
        name.startswith(first.accents[-1]) for name in letters(right)
    )
    averages = any(has(row, (r"\sum",)) for row in rows) or r"\mathbb{E}" in letters(right)
    return averages and not is_marked and first.letter in map(names.letter_of, letters(right))
