"""A factor, a divisor or a term too many or too few."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator

from prml_sym.check.fixes.side import BINDERS, VALUES, Role, Side
from prml_sym.check.fixes.splice import Splice, drop, insert, replace, within
from prml_sym.check.fixes.vocabulary import Vocabulary
from prml_sym.latex.syntax.spans import Span


def extra_factor(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for _, term in side.terms(*VALUES, "exponent"):
        values = [f for f in term.factors if f.kind not in ("operator", "function", "differential")]
        for before, factor in zip([None, *term.factors], term.factors, strict=False):
            if before and before.name == "/":
                yield drop(side, Span(before.span.start, factor.span.end), 2)
            elif before and (before.kind == "function" or any(p.role == "argument" for p in factor.parts)):
                continue
            elif factor in values and len(values) > 1:
                yield drop(side, factor.span, 3 if factor.kind in ("number", "fraction") else 1)
            if factor.kind == "fraction" and len(factor.parts[0].terms) == 1:
                above, below = (side.text(part.span) for part in factor.parts)
                if above != "1":
                    yield Splice(factor.base, above, f"without the division by {below}", 2)


def extra_term(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for _, term in side.terms(*VALUES):
        if term.sign and not term.leading:
            yield Splice(Span(term.sign.start, term.span.end), "", "without the term")


def lost_term(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """A symbol that the side lacks, as a term of a sum."""
    own = {factor.name for _, factor in side.factors(*VALUES)}
    for row in side.sums:
        if row.role in ("side", "bracket") and len(row.terms) > 1:
            for name in (name for name in words.plain if name not in own):
                for sign in "+-":
                    yield within(side, row, insert(row.terms[-1].span.end, f" {sign} {name}"))


def upside_down(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for _, factor in side.factors(*VALUES, "exponent"):
        if factor.kind == "fraction":
            above, below = factor.parts
            if side.text(above.span) == "1" and len(below.terms) == 1:
                yield replace(factor.base, side.text(below.span))
            else:
                text = rf"\frac{{{side.text(below.span)}}}{{{side.text(above.span)}}}"
                yield Splice(factor.base, text, "with the fraction upside down")


def _with_factor(side: Side, factors: Callable[[Role], Iterable[str]]) -> Iterator[Splice]:
    for row, term in side.terms(*VALUES, "exponent"):
        first = term.factors[0]
        weight = 1 if row.role in ("side", "denominator") or term.sign else 0.4
        for text in factors(row.role):
            what = f"a factor {text}"
            if first.kind != "number":
                yield within(side, row, insert(first.span.start, text + " ", what, weight))
            elif term.latex == "1":
                yield within(side, row, replace(first.span, text, weight / 2))
            elif not text.isdecimal() and not text.startswith(r"\frac") and row.role != "exponent":
                yield within(side, row, insert(first.span.end, f" {text} ", what, weight))


def lost_two(side: Side, words: Vocabulary) -> Iterator[Splice]:
    return _with_factor(side, lambda role: ("2",))


def lost_half(side: Side, words: Vocabulary) -> Iterator[Splice]:
    yield from _with_factor(side, lambda role: (r"\frac{1}{2}",) if role in ("side", "bracket") else ())
    for row, term in side.terms("exponent"):
        if term.latex != "2":
            yield within(side, row, insert(term.span.end, "/2", "a division by 2", 2))


def lost_size(side: Side, words: Vocabulary) -> Iterator[Splice]:
    reciprocals = [rf"\frac{{1}}{{{size}}}" for size in words.sizes]
    return _with_factor(side, lambda role: (*words.sizes, *(reciprocals if role == "side" else ())))


def lost_symbol(side: Side, words: Vocabulary) -> Iterator[Splice]:
    return _with_factor(side, lambda role: [name for name in words.plain if name not in words.sizes])


def lost_member(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """A factor with a subscript, mostly from under a sum."""
    for row, term in side.terms(*VALUES):
        sums = [factor for factor in term.factors if factor.name in BINDERS]
        position = sums[-1].span.end if sums else term.span.start
        for name in words.members if sums or term.factors[0].kind != "number" else ():
            yield within(side, row, insert(position, f" {name} ", f"a factor {name}", 1 if sums else 0.3))
