"""Slips of sign."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from prml_sym.check.fixes.side import SCRIPTS, VALUES, Side
from prml_sym.check.fixes.splice import Splice, drop, exchange, insert, replace, within
from prml_sym.check.fixes.vocabulary import Vocabulary


def wrong_sign(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for row, term in side.terms(*VALUES, *SCRIPTS):
        weight = 0.3 if row.role in ("subscript", "limit") else 1
        if term.sign and term.mark == "+":
            yield replace(term.sign, "-", weight)
        elif term.sign:
            yield drop(side, term.sign, weight / 2) if term.leading else replace(term.sign, "+", weight)


def lost_minus(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for row, term in side.terms("side", "bracket", "numerator", "exponent"):
        if not term.sign:
            weight = 1 if row.role == "side" else 0.5 if row.role == "exponent" else 0.25
            yield within(side, row, insert(term.span.start, "-", weight=weight))


def wrong_overall_sign(side: Side, words: Vocabulary) -> Iterator[Splice]:
    whole = side.sums[0]
    if len(whole.terms) > 1:
        yield Splice(whole.span, rf"-\left({side.text(whole.span)}\right)", "with the opposite sign")


def reversed_difference(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for row in side.sums:
        if row.role in VALUES and [term.mark for term in row.terms] == ["", "-"]:
            yield exchange(side, row.terms[0].span, row.terms[1].span)


def lost_complement(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """A probability in the place of one minus it, where the side has such complements, or as an exponent."""
    pairs = (pair for row in side.sums for pair in pairwise(row.terms))
    complemented = {second.latex for first, second in pairs if first.latex == "1" and second.mark == "-"}
    for row, term in side.terms(*VALUES, "exponent"):
        for factor in term.factors:
            is_outcome = factor.node.below or (complemented and factor.kind == "symbol")
            if factor.node.latex in complemented or (
                row.role == "exponent" and row.span == factor.span and is_outcome
            ):
                text = f"1 - {side.text(factor.span)}"
                yield within(
                    side, row, replace(factor.span, text if row.span == factor.span else f"({text})")
                )
