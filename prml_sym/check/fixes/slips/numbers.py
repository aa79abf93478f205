"""Slips in a number, or by one."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.check.fixes.side import SCRIPTS, VALUES, Factor, Role, Side, Sum
from prml_sym.check.fixes.splice import Splice, drop, insert, replace, within
from prml_sym.check.fixes.vocabulary import Vocabulary
from prml_sym.latex.syntax.spans import Span


def wrong_coefficient(side: Side, words: Vocabulary) -> Iterator[Splice]:
    return _other_numbers(side, *VALUES)


def wrong_number_in_script(side: Side, words: Vocabulary) -> Iterator[Splice]:
    return _other_numbers(side, *SCRIPTS)


def _other_numbers(side: Side, *roles: Role) -> Iterator[Splice]:
    for row, factor in side.factors(*roles):
        if factor.kind == "number" and factor.name.isdecimal() and len(factor.name) < 10:
            value, counts = int(factor.name), row.role in ("subscript", "limit")
            near = {value + 1: 0.6, value - 1: 1 if counts else 0.6, 2 * value: 0.6}
            near |= {} if value % 2 else {value // 2: 1}
            for number, weight in near.items():
                is_idle = number == 1 and not counts and _is_idle_as_one(row, factor)
                if (
                    number >= (0 if counts or factor.span == side.sums[0].span else 1)
                    and number != value
                    and not is_idle
                ):
                    yield within(side, row, replace(factor.base, str(number), weight))


def _is_idle_as_one(row: Sum, factor: Factor) -> bool:
    """A 1 here would be typed by nobody: the edit is to drop the factor, the power or the divisor."""
    has_company = any(factor in term.factors and len(term.factors) > 1 for term in row.terms)
    return has_company or (row.role in ("denominator", "exponent") and len(row.terms) == 1)


def number_for_symbol(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """Or a size where 1 belongs."""
    for row, factor in side.factors(*VALUES, *SCRIPTS):
        if factor.kind == "number" and (row.role == "subscript" or factor.name == "1"):
            yield from (
                replace(factor.base, name)
                for name in (words.indices if row.role == "subscript" else words.sizes)
            )
        elif factor.node.latex in words.sizes and row.role in VALUES and not _is_idle_as_one(row, factor):
            yield replace(factor.base, "1")


def off_by_one(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for row in side.sums:
        for term, after in zip(row.terms, [*row.terms[1:], None], strict=False):
            is_count = term.latex in (*words.sizes, *words.indices) and row.role in (*VALUES, *SCRIPTS)
            if term.latex == "1" and term.sign and not term.leading:
                yield drop(side, Span(term.sign.start, term.span.end), 2)
            elif after and after.mark in ("=", "in"):
                continue
            elif is_count or (row.role == "exponent" and not after and term.factors[-1].kind == "symbol"):
                weight = 0.3 if row.role == "subscript" else 1
                for step in ("-1", "+1"):
                    yield within(side, row, replace(term.span, side.text(term.span) + step, weight))


def lost_one(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for row in side.sums:
        if row.role in ("side", "bracket", "denominator") and row.terms:
            last = row.terms[-1]
            if not all(factor.bold for factor in last.factors):
                yield from (within(side, row, insert(last.span.end, step)) for step in (" + 1", " - 1"))
