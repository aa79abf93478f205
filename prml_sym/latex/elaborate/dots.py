"""Turns a sum, product or list written with dots into one over an index.

The terms on either side of the dots differ only in one count, or else the last is a formula for the others.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from prml_sym.latex.elaborate import progressions
from prml_sym.latex.notation.sizes import unknown
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.errors import Unsupported
from prml_sym.latex.tex.tokens import Token
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import ONE, ZERO, Term
from prml_sym.terms.shapes import same_size
from prml_sym.terms.substitution import fresh

_MOST_SHOWN = 12


class Series(NamedTuple):
    body: Term
    variable: t.Symbol
    counts: t.Range
    before: list[Term]
    """The earlier terms that are not of the pattern."""


class NoPattern(Unsupported):
    """The dots are well placed, but what they leave out cannot be told."""


class _Mismatch(Exception):
    pass


def shifted(count: Term, step: int) -> Term:
    if isinstance(count, t.Number):
        return t.Number(count.value + step)
    if (
        step
        and isinstance(count, t.Add)
        and len(count.terms) == 2
        and same_size(count + step, count.terms[0])
    ):
        return count.terms[0]
    return count + step if step > 0 else count - (-step) if step else count


class _Pattern:
    """What two terms have in common, with `index` where they differ."""

    def __init__(self, first: Term, last: Term, index: t.Symbol) -> None:
        self.index = index
        self.ends: tuple[Term, Term] | None = None
        self.body: Term = self._common(first, last, counted=False)

    def _common(self, first: Any, last: Any, *, counted: bool) -> Any:
        if first == last:
            return first
        if counted or isinstance(first, t.Number) or isinstance(last, t.Number):
            return self._count(first, last)
        if isinstance(last, t.Power) and not isinstance(first, t.Power):
            first = t.Power(first, ONE)
        if first.map(lambda _: ZERO) != last.map(lambda _: ZERO):
            raise _Mismatch
        places = (*getattr(first, "indices", ()), *(first.children[1:] if isinstance(first, t.Entry) else ()))
        others = iter(last.children)
        return first.map(lambda part: self._common(part, next(others), counted=part in places))

    def _count(self, first: Node, last: Node) -> Term:
        if not all(isinstance(end, t.Number | t.Symbol | t.Add) and end.scalar for end in (first, last)):
            raise _Mismatch
        assert isinstance(first, Term) and isinstance(last, Term)
        self.ends = self.ends or (first, last)
        for step in range(-3, 4):
            if all(
                same_size(shifted(end, step), now) for end, now in zip(self.ends, (first, last), strict=True)
            ):
                return shifted(self.index, step)
        raise _Mismatch


def series(
    state: State, before: Sequence[Term], last: Term, token: Token, among: Sequence[Term] = ()
) -> Series:
    near = [state.sizes.resolved(term) for term in before[-_MOST_SHOWN:]]
    before, last = [*before[:-_MOST_SHOWN], *near], state.sizes.resolved(last)
    taken = {part.key for part in t.Add((*near, last)).walk() if isinstance(part, t.Symbol)}
    taken |= {Key(name) for name in state.bound}
    index = fresh(t.Symbol("i"), taken | {key for term in among for key in term.free})
    try:
        return _alike(state, before, last, index, token)
    except NoPattern:
        general = progressions.up_to(before[-_MOST_SHOWN:], last, index) if len(before) > 1 else None
        if general is None:
            raise
    body, counts, shown = general
    state.count(counts.upper)
    return Series(body, index, counts, list(before[:-shown]))


def endless(state: State, terms: Sequence[Term]) -> list[Term] | None:
    """The terms of a sum that ends in dots, with a series for those that show a pattern."""
    taken = {key for term in terms for key in term.free} | set(map(Key, state.bound))
    index = fresh(t.Symbol("k"), taken)
    found = progressions.endless([state.sizes.resolved(term) for term in terms[-_MOST_SHOWN:]], index)
    if found is None:
        return None
    state.doubt("other", "the dots are taken to go on for ever")
    return [*terms[: -found[1]], t.Sum(found[0], index, t.Range(ZERO, t.INFINITY))]


def _alike(state: State, before: Sequence[Term], last: Term, index: t.Symbol, token: Token) -> Series:
    found = _ends(before[-1], last, index) if before else None
    if found is None and (stepped := _by_steps(before, last, index)):
        return stepped
    if found is None:
        raise NoPattern("the terms on either side of the dots follow no pattern that is known", token)
    body, (lower, upper) = found
    step = 1 if isinstance(upper, t.Number) and not isinstance(lower, t.Number) else -1
    earlier = list(before[:-1])
    while earlier and (previous := _ends(earlier[-1], last, index)) and previous[0] == body:
        if not same_size(previous[1][0], shifted(lower, step)):
            raise NoPattern("the terms before the dots do not go in steps of 1", token)
        lower = previous[1][0]
        earlier.pop()
    if step == 1 or (
        isinstance(lower, t.Number) and isinstance(upper, t.Number) and lower.value > upper.value
    ):
        lower, upper = upper, lower
    state.count(upper)
    if upper.free.isdisjoint(map(Key, state.usage.running)):
        _fix_sizes(state, body, index, upper)
    return Series(body, index, t.Range(lower, upper), earlier)


def apart_from(state: State, found: Series, exceptions: Sequence[Term], token: Token) -> t.Domain:
    """The counts of a product, less the places of the scalar factors that stand among its dots."""
    counts: t.Domain = found.counts
    places: list[t.Symbol] = []
    for factor in exceptions:
        own = factor.free - found.body.free - found.counts.free
        indices = [t.Symbol(key.name) for key in own if state.lexicon.is_index(key.name)]
        if len(indices) != 1 or indices[0] in places or not (factor.scalar and found.body.scalar):
            raise NoPattern("a factor among the dots has no place of its own", token)
        state.premises += [t.Member(indices[0], found.counts)] * (indices[0].name not in state.bound)
        state.premises += [t.Relation("!=", other, indices[0]) for other in places]
        places += indices
        counts = t.Without(counts, indices[0])
    return counts


def _by_steps(before: Sequence[Term], last: Term, index: t.Symbol) -> Series | None:
    """As in N(N - 1)...(N - m + 1), where each term is one more, or one less, than the term before."""
    if len(before) < 2 or not last.scalar or not isinstance(last, t.Add | t.Symbol | t.Number):
        return None
    first, second = before[-2:]
    if same_size(first + 1, second):
        return Series(first + index, index, t.Range(ZERO, last - first), list(before[:-2]))
    if same_size(first - 1, second):
        return Series(first - index, index, t.Range(ZERO, first - last), list(before[:-2]))
    return None


def _ends(first: Term, last: Term, index: t.Symbol) -> tuple[Term, tuple[Term, Term]] | None:
    try:
        pattern = _Pattern(first, last, index)
    except _Mismatch:
        return None
    return (pattern.body, pattern.ends) if pattern.ends else None


def _fix_sizes(state: State, body: Term, index: t.Symbol, upper: Term) -> None:
    for part in body.walk():
        if isinstance(part, t.Entry) and index in (part.row, part.column):
            state.sizes.unify(part.matrix.shape[part.row != index], upper)
        elif isinstance(part, t.Symbol) and part.indices == (index,) and isinstance(upper, t.Symbol):
            state.sizes.unify(unknown(f"extent {part.name} 1 0"), upper)
