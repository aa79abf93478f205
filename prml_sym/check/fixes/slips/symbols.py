"""One symbol, operator or function for another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise

from prml_sym.check.fixes.side import VALUES, Side
from prml_sym.check.fixes.splice import Splice, drop, exchange, insert, joined, replace, within
from prml_sym.check.fixes.vocabulary import Vocabulary
from prml_sym.latex.syntax import tree
from prml_sym.latex.syntax.spans import Span
from prml_sym.latex.tex.tokens import spell

_CONFUSED = {
    typed: other
    for pair in (
        (r"\sum", r"\prod"),
        (r"\sin", r"\cos"),
        (r"\sinh", r"\cosh"),
        (r"\max", r"\min"),
        (r"\cup", r"\cap"),
    )
    for typed, other in (pair, pair[::-1])
}


def wrong_symbol(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """Never the variable of an integral, whose loss would leave nothing to integrate."""
    integrated = {
        second.name
        for _, term in side.terms(*VALUES)
        if any(factor.name == r"\int" for factor in term.factors)
        for first, second in pairwise(term.factors)
        if first.name == "d"
    }
    for row, factor in side.factors(*VALUES, "argument", "exponent"):
        if (
            factor.kind == "symbol"
            and factor.name not in integrated
            and not (integrated and factor.name == "d")
        ):
            for other in (
                words.bold if factor.bold else words.called if side.is_called(factor) else words.plain
            ):
                if other != side.symbol(factor) and not (integrated and other == "d"):
                    yield within(side, row, replace(factor.base, other))


def stray_symbol(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """One letter for another, wherever it stands."""
    places: dict[str, list[Span]] = defaultdict(list)
    for _, factor in side.factors(*VALUES, "argument", "exponent"):
        if factor.kind == "symbol" and not factor.bold and factor.name != "d" and not side.is_called(factor):
            places[side.symbol(factor)].append(factor.base)
    for name, unsorted in places.items():
        spans = sorted(unsorted)
        gaps = [spell(side.tokens[first.end : second.start]) for first, second in pairwise(spans)]
        for other in (other for other in words.plain if gaps and other != name):
            text = joined(other, *(part for gap in gaps for part in (gap, other)))
            yield Splice(Span(spans[0].start, spans[-1].end), text, f"with {other} for each {name}")


def symbol_for_member(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for row, factor in side.factors(*VALUES, "argument"):
        if factor.kind == "symbol" and not factor.bold and "_" not in factor.scripts and factor.name != "d":
            yield from (within(side, row, replace(factor.base, member)) for member in words.members)


def exchanged_symbols(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for _, term in side.terms(*VALUES):
        symbols = [factor for factor in term.factors if factor.kind == "symbol"]
        for first, second in combinations(symbols[:6], 2):
            if first.bold == second.bold and (first.bold or first.scripts or second.scripts):
                yield exchange(side, first.base, second.base)
    for row in side.sums:
        for before, after in pairwise(row.terms if row.role in ("argument", "bracket") else ()):
            if not after.sign:
                yield exchange(side, before.span, after.span)


def wrong_operator(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for _, factor in side.factors(*VALUES, "exponent"):
        if other := _CONFUSED.get(side.text(factor.base)):
            yield replace(factor.base, other)


def wrong_separator(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """A joint probability for a conditional one, or the reverse."""
    for row, term in side.terms("argument"):
        if term.before and term.mark in ("|", r"\mid"):
            yield replace(term.before.span, ",")
        elif term.before and term.mark == "," and len(row.terms) == 2:
            yield replace(term.before.span, "|", 0.5)


def lost_logarithm(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """Or one too many."""
    for _, term in side.terms(*VALUES):
        for factor, after in zip(term.factors, [*term.factors[1:], None], strict=True):
            if tree.word(factor.node) in ("ln", "log"):
                yield drop(side, factor.span)
            elif (
                words.logarithm
                and after
                and factor.kind == "symbol"
                and [p.role for p in after.parts] == ["argument"]
            ):
                yield insert(factor.span.start, words.logarithm + " ", "a logarithm")
            elif words.logarithm and factor.kind == "symbol" and len(term.factors) == 1 and not factor.bold:
                yield insert(factor.span.start, words.logarithm + " ", "a logarithm", 0.5)
