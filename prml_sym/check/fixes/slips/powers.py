"""Slips in a power, a root, a prime, a transpose or the order of matrices."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from prml_sym.check.fixes.side import TRANSPOSES, VALUES, Factor, Side
from prml_sym.check.fixes.splice import Splice, drop, insert, replace, within
from prml_sym.check.fixes.vocabulary import Vocabulary
from prml_sym.latex.syntax import tree
from prml_sym.latex.syntax.names import is_bold, is_capital, letter_of
from prml_sym.latex.syntax.spans import Span


def extra_power(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for factor in side.operands("argument", "exponent"):
        yield from (drop(side, factor.scripts[sign]) for sign in "^'" if sign in factor.scripts)


def _unraised(side: Side) -> Iterator[Factor]:
    """Those with no power yet. The name of a function takes none before its arguments."""
    for _, factor in side.factors(*VALUES):
        if factor.kind in ("symbol", "bracket") and not factor.node.above and not side.is_called(factor):
            yield factor


def _raised(side: Side, factor: Factor, power: str, what: str, weight: float = 1) -> Splice:
    row = next(row for row, other in side.factors(*VALUES) if other is factor)
    return within(side, row, insert(factor.span.end, power, what, weight))


def lost_power(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for factor in _unraised(side):
        if not factor.bold:
            yield from (_raised(side, factor, f"^{size}", f"the power {size}") for size in words.sizes[:2])


def lost_inverse(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for factor in _unraised(side):
        is_vector = factor.bold and not is_capital(factor.name)
        # The inverse of a Kronecker delta would hold only by being undefined where the link fails.
        is_entry = len(factor.node.below) > 1 and not factor.bold
        if not is_vector and not is_entry and letter_of(factor.name) != "I":
            likely = factor.bold or (factor.kind == "bracket" and words.transpose is not None)
            yield _raised(side, factor, "^{-1}", "an inverse", 1 if likely else 0.3)


def lost_square(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for factor in _unraised(side):
        if not factor.bold:
            yield _raised(side, factor, "^2", "a square", 5 if tree.opener(factor.node) == r"\|" else 1)
    whole = side.sums[0]
    if len(whole.terms) == 1 and len(whole.terms[0].factors) > 1:
        yield Splice(whole.span, rf"\left({side.text(whole.span)}\right)^2", "with a square", 0.5)


def lost_root(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for factor in _unraised(side):
        if factor.kind == "bracket":
            yield _raised(side, factor, "^{1/2}", "a square root")
    for row in side.sums:
        if row.role in ("numerator", "denominator") and len(row.terms) > 1:
            yield Splice(row.span, rf"\sqrt{{{side.text(row.span)}}}", "with a square root", 2)
    for row, term in side.terms(*VALUES):
        whole = row.role in ("side", "denominator") and len(row.terms) == 1
        for span in (
            [term.span] if whole else [f.span for f in term.factors if f.kind == "symbol" and not f.bold]
        ):
            root = Splice(span, rf"\sqrt{{{side.text(span)}}}", "with a square root", 1 if whole else 0.3)
            yield within(side, row, root)


def extra_root(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for row, factor in side.factors(*VALUES):
        if factor.kind == "root":
            inside = side.text(factor.parts[0].span)
            is_whole = row.span == factor.base or len(factor.parts[0].terms) == 1
            yield Splice(factor.base, inside if is_whole else f"({inside})", "without the root")


def exchanged_power(side: Side, words: Vocabulary) -> Iterator[Splice]:
    """The base and the exponent, each in the other's place."""
    for factor in side.operands():
        power = tree.spelled(factor.node.above)
        if (
            factor.kind == "symbol"
            and power in words.plain + words.indices + words.sizes
            and power not in TRANSPOSES
        ):
            yield replace(factor.span, f"{power}^{{{side.symbol(factor)}{side.script(factor, '_')}}}")


def _is_matrix(factor: Factor, words: Vocabulary) -> bool:
    """Or a vector. Where nothing is bold, anything may be."""
    if words.transpose is None or factor.kind not in ("symbol", "bracket"):
        return False
    return factor.bold or not words.bold or any(map(is_bold, factor.node.base.letters))


def lost_transpose(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for factor in _unraised(side):
        if words.transpose and _is_matrix(factor, words):
            yield _raised(side, factor, words.transpose, "a transpose")


def wrong_order(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for _, term in side.terms(*VALUES):
        for first, second in pairwise(term.factors):
            is_call = any(part.role == "argument" for part in second.parts)
            if _is_matrix(first, words) and _is_matrix(second, words) and not is_call:
                swapped = f"{side.text(second.span)} {side.text(first.span)}"
                yield replace(Span(first.span.start, second.span.end), swapped)


def lost_prime(side: Side, words: Vocabulary) -> Iterator[Splice]:
    for factor in side.operands("argument"):
        if factor.name in words.primed and not factor.node.primes:
            yield insert(factor.scripts.get("^", Span(factor.span.end, 0)).start, "'", "a prime")
