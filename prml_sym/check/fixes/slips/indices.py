"""Slips in a subscript or a limit."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, pairwise

from prml_sym.check.fixes.side import SCRIPTS, VALUES, Side
from prml_sym.check.fixes.splice import Splice, drop, exchange, insert, replace
from prml_sym.check.fixes.vocabulary import Vocabulary
from prml_sym.latex.syntax.spans import Span


def wrong_index(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for _, factor in side.factors(*SCRIPTS):
        for kind in (words.indices, words.sizes):
            if factor.name in kind:
                yield from (replace(factor.base, other) for other in kind if other != factor.name)


def transposed_indices(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for row in side.sums:
        factors = [factor for term in row.terms for factor in term.factors]
        if row.role == "subscript" and len(factors) == 2 and all(f.name in words.indices for f in factors):
            yield exchange(side, factors[0].span, factors[1].span)


def lost_index(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """Or one too many."""
    for factor in side.operands("argument"):
        if "_" in factor.scripts:
            yield drop(side, factor.scripts["_"])
        elif factor.kind == "symbol":
            seen = [script for name, script in words.subscripts if name == factor.name]
            yield from (insert(factor.base.end, script, weight=3) for script in seen)
            yield from (insert(factor.base.end, f"_{index}", weight=0.5) for index in words.indices[:3])


def wrong_label(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """Another subscript that the same letter has nearby, or none where it also stands bare."""
    bare = {each.name for each in side.operands("argument", "exponent") if "_" not in each.scripts}
    for factor in side.operands("argument", "exponent"):
        if "_" in factor.scripts and factor.kind == "symbol" and factor.name in bare:
            yield drop(side, factor.scripts["_"])
        for name, script in words.subscripts if "_" in factor.scripts else ():
            if name == factor.name and script != side.script(factor, "_"):
                yield Splice(factor.scripts["_"], script, f"with {side.symbol(factor)}{script}")


def exchanged_scripts(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """Two neighbours, each with the other's index or power."""
    for _, term in side.terms(*VALUES):
        symbols = [factor for factor in term.factors if factor.kind == "symbol"]
        for pair in combinations(symbols[:6], 2):
            for sign in "_^":
                if any(sign in factor.scripts for factor in pair):
                    first, second = (f.scripts.get(sign, Span(f.span.end, f.span.end)) for f in pair)
                    yield exchange(side, first, second)
    for row in side.sums:
        for before, after in pairwise(row.terms if row.role in VALUES else ()):
            last, next_one = before.factors[-1], after.factors[0]
            if "_" in last.scripts and "_" in next_one.scripts:
                yield exchange(side, last.scripts["_"], next_one.scripts["_"])
