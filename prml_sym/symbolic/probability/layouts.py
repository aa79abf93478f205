"""The finitely many ways in which the ends of a claim's runs can lie.

Every index is a letter plus a number. The ends cut each family into blocks, and a block of any length acts as
one variable. Two choices of the letters that order the ends alike, and give blocks of the same lengths up to
`cap`, pose the same problem, so one of each kind is proved.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from operator import eq, ge, gt, le, lt, ne
from typing import NamedTuple

from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node

_MOST_LETTERS, _MOST_LAYOUTS, _MOST_CHOICES = 3, 400, 200_000
_ORDERS = {"=": eq, "!=": ne, "<": lt, "<=": le, ">": gt, ">=": ge}


class OutOfReach(Exception):
    """The claim is outside what this prover decides."""


class Linear(NamedTuple):
    letter: str | None
    offset: int

    def shifted(self, by: int) -> Linear:
        return Linear(self.letter, self.offset + by)


class Block(NamedTuple):
    name: str
    start: int | None = None


def linear(term: t.Term) -> Linear:
    match term:
        case t.Number(value) if value.denominator == 1:
            return Linear(None, int(value))
        case t.Symbol(name) if q.is_plain(term):
            return Linear(name, 0)
        case t.Neg(t.Number(value)) if value.denominator == 1:
            return Linear(None, -int(value))
        case t.Add(terms):
            parts = [linear(each) for each in terms]
            letters = [part.letter for part in parts if part.letter]
            if len(letters) <= 1:
                return Linear(next(iter(letters), None), sum(part.offset for part in parts))
    raise OutOfReach("an index that is not a letter plus a number")


@dataclass(frozen=True)
class Layout:
    values: Mapping[str, int]
    cuts: tuple[int, ...]
    """Where blocks start."""

    def at(self, term: t.Term, bound: Mapping[str, int] | None = None) -> int:
        letter, offset = linear(term)
        known = {**self.values, **bound} if bound else self.values
        if letter is not None and letter not in known:
            raise OutOfReach("a state as an index")
        return offset + (known[letter] if letter else 0)

    def block_of(self, name: str, index: int) -> Block:
        return Block(name, max((cut for cut in self.cuts if cut <= index), default=-(10**6)))

    def touched(self, name: str, ends: Sequence[int]) -> list[Block]:
        """The blocks that hold the members from the first of `ends` to the last."""
        if not ends:
            return [Block(name)]
        return list(dict.fromkeys(self.block_of(name, at) for at in range(ends[0], ends[-1] + 1)))

    def blocks(self, name: str, ends: Sequence[int]) -> list[Block]:
        """The same, for members that make up whole blocks."""
        if ends and ends[0] <= ends[-1] and not {ends[0], ends[-1] + 1} <= set(self.cuts):
            raise OutOfReach("a member inside a block")
        return self.touched(name, ends)

    def segments(self, first: int, last: int) -> Iterator[tuple[int, int]]:
        starts = [first, *(cut for cut in self.cuts if first < cut <= last), last + 1]
        return ((start, end - 1) for start, end in pairwise(starts) if start < end)


def layouts(trees: Sequence[Node], assumptions: Sequence[t.Fact]) -> list[Layout]:
    """An assumption that is no comparison of two indices is passed over, which only adds layouts."""
    ends: set[Linear] = set()
    lags = [0]
    runs: set[tuple[str, Linear, Linear]] = set()
    for tree in trees:
        _collect(tree, {}, ends, lags, runs)
    letters = sorted({end.letter for end in ends if end.letter})
    demands = [*runs, *(found for fact in assumptions for found in _comparisons(fact, letters))]
    ends.update(side for _, *sides in demands for side in sides)
    cap = max(lags) - min(lags) + 2
    offsets = [end.offset for end in ends] or [0]
    reach = len(letters) * (max(offsets) - min(offsets) + cap) + max(map(abs, offsets))
    if len(letters) > _MOST_LETTERS:
        raise OutOfReach("so many indices")
    choices = [_choices(letter, demands, reach) for letter in letters]
    if len(letters) > 2 and len(choices[0]) * len(choices[1]) * len(choices[2]) > _MOST_CHOICES:
        raise OutOfReach("so many orders of the indices")
    listed = sorted(ends, key=str)
    found: dict[tuple[int, ...], Layout] = {}
    for chosen in product(*choices):
        values: dict[str | None, int] = {None: 0, **dict(zip(letters, chosen, strict=True))}
        if all(_ORDERS[sign](values[a] + i, values[b] + j) for sign, (a, i), (b, j) in demands):
            places = [values[letter] + offset for letter, offset in listed]
            cuts = sorted(set(places))
            kind = (*map(cuts.index, places), *(min(b - a, cap) for a, b in pairwise(cuts)))
            if kind not in found:
                found[kind] = Layout(dict(zip(letters, chosen, strict=True)), tuple(cuts))
    if len(found) > _MOST_LAYOUTS or not found:
        raise OutOfReach("so many orders of the indices, or none")
    return list(found.values())


def _choices(letter: str, demands: Sequence[tuple[str, Linear, Linear]], reach: int) -> list[int]:
    own = [(sign, a, b) for sign, a, b in demands if {a.letter, b.letter} == {letter, None}]
    return [
        value
        for value in range(-reach, reach + 1)
        if all(
            _ORDERS[s](a.offset + value * bool(a.letter), b.offset + value * bool(b.letter))
            for s, a, b in own
        )
    ]


def _collect(
    tree: Node,
    loops: dict[str, list[Linear]],
    ends: set[Linear],
    lags: list[int],
    runs: set[tuple[str, Linear, Linear]],
) -> None:
    """The ends of its members and ranges, and how far from a running index its members lie."""
    if isinstance(tree, t.Sum | t.Product | t.ForAll):
        if not isinstance(span := tree.domain, t.Range):
            raise OutOfReach("a sum that is not over a range")
        limits = [linear(span.lower), *([] if span.upper == t.INFINITY else [linear(span.upper).shifted(1)])]
        if any(limit.letter in loops for limit in limits):
            raise OutOfReach("a range that depends on a running index")
        ends.update(limits)
        _collect(tree.body, {**loops, tree.variable.name: limits}, ends, lags, runs)
        return
    places = tree.span if isinstance(tree, pr.Variable) else tree.children if isinstance(tree, pr.Run) else ()
    spans = [(index, index) for index in tree.indices] if isinstance(tree, t.Symbol) else []
    for first, last in [(places[0], places[-1])] if places else spans:
        assert isinstance(first, t.Term) and isinstance(last, t.Term)
        start, stop = linear(first), linear(last).shifted(1)
        for end, own in ((start, start), (stop, stop.shifted(-1))):
            if end.letter in loops:
                lags.append(own.offset)
                ends.update(limit.shifted(own.offset) for limit in loops[end.letter])
            else:
                ends.add(end)
        if start.letter not in loops and stop.letter not in loops and first != last:
            runs.add(("<=", start, stop))
    for child in tree.children:
        _collect(child, loops, ends, lags, runs)


def _comparisons(fact: t.Fact, letters: Sequence[str]) -> list[tuple[str, Linear, Linear]]:
    pairs: list[tuple[str, t.Term, t.Term]] = []
    if isinstance(fact, t.Relation):
        pairs = [(fact.sign, fact.left, fact.right)]
    elif isinstance(fact, t.Member) and isinstance(fact.domain, t.Range):
        pairs = [("<=", fact.domain.lower, fact.element), ("<=", fact.element, fact.domain.upper)]
    found = []
    for sign, left, right in pairs:
        try:
            sides = linear(left), linear(right)
        except OutOfReach:
            continue
        if all(side.letter is None or side.letter in letters for side in sides):
            found.append((sign, *sides))
    return found
