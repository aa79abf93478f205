"""The slips that people make, each as a generator of the one-token edits that would undo it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise
from typing import NamedTuple

from prml_sym.latex.tex.tokens import join
from prml_sym.referee.mend_outline import Factor, Group, Outline, Role, Span
from prml_sym.referee.mend_vocabulary import VALUES, Vocabulary, factors_of, script_of, terms_of

_DIFFERENTIAL = re.compile(r"(?<![a-zA-Z])d[}\\, ]*?((?:\\[a-zA-Z]+)?\{[^{}]+\}|\\[a-zA-Z]+|[a-zA-Z])")
_POWER_OF_SYMBOL = re.compile(r"\^\{?([a-zA-SU-Z]|\\(?:alpha|beta|nu))\}?")
_SWAPPED_OPERATORS = {r"\sum": r"\prod", r"\prod": r"\sum", r"\sin": r"\cos", r"\cos": r"\sin"}


class Edit(NamedTuple):
    """`text` in the place of `span`. `change` completes "... here, this is proved"."""

    span: Span
    text: str
    change: str


Slip = Callable[[Outline, Vocabulary], Iterator[Edit]]


def _replace(span: Span, text: str) -> Edit:
    return Edit(span, text, f"with {text}")


def _insert(position: int, text: str, what: str = "") -> Edit:
    return Edit(Span(position, position), text, f"with {what or text.strip()}")


def _drop(outline: Outline, span: Span) -> Edit:
    return Edit(span, "", f"without the {outline.text(span)}")


def _within(outline: Outline, group: Group, edit: Edit) -> Edit:
    """An argument that had no braces needs them once it is longer."""
    if not group.bare or (len(edit.text) == 1 and edit.span == group.span):
        return edit
    before, after = Span(group.span.start, edit.span.start), Span(edit.span.end, group.span.end)
    return Edit(group.span, f"{{{outline.text(before)}{edit.text}{outline.text(after)}}}", edit.change)


def _operands(outline: Outline, *more: Role) -> Iterator[Factor]:
    """The factors that can take a power."""
    return (f for _, f in factors_of(outline, *VALUES, *more) if f.kind in ("symbol", "bracket"))


def _is_matrix(factor: Factor, words: Vocabulary) -> bool:
    """Or a vector. Where nothing is bold, anything may be."""
    return (
        words.transpose is not None
        and factor.kind in ("symbol", "bracket")
        and (factor.bold or not words.bold)
    )


def wrong_sign(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for _, term in terms_of(outline, *VALUES, "exponent", "subscript", "limit"):
        if term.sign is not None:
            sign = Span(term.sign, term.sign + 1)
            if outline.text(sign) == "+":
                yield _replace(sign, "-")
            else:
                yield _drop(outline, sign) if term.leading else _replace(sign, "+")


def lost_minus(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for group, term in terms_of(outline, "side", "bracket", "numerator", "exponent"):
        if term.sign is None:
            yield _within(outline, group, _insert(term.span.start, "-"))


def wrong_overall_sign(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    side = outline.groups[0]
    if len(side.terms) > 1:
        yield Edit(side.span, rf"-\left({outline.text(side.span)}\right)", "with the opposite sign")


def _would_be_idle(group: Group, factor: Factor) -> bool:
    """A 1 here would be typed by nobody: the edit is to drop the factor, the power or the divisor."""
    has_company = any(factor in term.factors and len(term.factors) > 1 for term in group.terms)
    return has_company or (group.role in ("denominator", "exponent") and len(group.terms) == 1)


def wrong_coefficient(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    return _other_numbers(outline, *VALUES)


def wrong_number_in_script(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    return _other_numbers(outline, "exponent", "subscript", "limit")


def _other_numbers(outline: Outline, *roles: Role) -> Iterator[Edit]:
    for group, factor in factors_of(outline, *roles):
        text = outline.text(factor.base)
        if factor.kind == "number" and text.isascii() and text.isdigit() and len(text) < 10:
            value, lowest = int(text), 0 if group.role in ("subscript", "limit") else 1
            near = [*([value // 2] if value % 2 == 0 else []), 2 * value, value + 1, value - 1]
            for number in dict.fromkeys(near):
                is_idle_one = number == 1 and group.role != "limit" and _would_be_idle(group, factor)
                if number >= lowest and number != value and not is_idle_one:
                    yield _within(outline, group, _replace(factor.base, str(number)))


def number_for_symbol(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for group, factor in factors_of(outline, *VALUES, "exponent", "subscript", "limit"):
        if factor.kind == "number" and (group.role == "subscript" or outline.text(factor.base) == "1"):
            for name in words.indices if group.role == "subscript" else words.sizes:
                yield _replace(factor.base, name)
        elif outline.text(factor.span) in words.sizes and group.role in VALUES:
            yield from () if _would_be_idle(group, factor) else [_replace(factor.base, "1")]


def off_by_one(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for group, term in terms_of(outline, *VALUES, "exponent", "subscript", "limit"):
        text = outline.text(term.span)
        if text == "1" and term.sign is not None and not term.leading:
            yield _drop(outline, Span(term.sign, term.span.end))
        elif text in (*words.sizes, *words.indices) and outline.texts[term.span.end : term.span.end + 1] != [
            "="
        ]:
            for step in ("-1", "+1"):
                yield _within(outline, group, _replace(term.span, text + step))


def wrong_index(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for group, term in terms_of(outline, "subscript", "limit", "exponent"):
        names = [outline.text(factor.span) for factor in term.factors]
        for factor, name in zip(term.factors, names, strict=True):
            for kind in (words.indices, words.sizes):
                yield from (_replace(factor.span, other) for other in kind if name in kind and other != name)
        if group.role == "subscript" and len(names) == 2 and set(names) <= set(words.indices):
            yield _replace(term.span, names[1] + names[0])


def lost_index(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for factor in _operands(outline, "argument"):
        if "_" in factor.scripts:
            yield _drop(outline, factor.scripts["_"])
        elif factor.kind == "symbol":
            yield from (_insert(factor.base.end, f"_{index} ") for index in words.indices[:3])


def wrong_label(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    """Another subscript that the same letter has nearby, as m_0 for m_N."""
    for factor in _operands(outline, "argument"):
        own = script_of(outline, factor, "_")
        for base, label in words.labels if own else ():
            if base == outline.text(factor.base) and label != own:
                yield _replace(factor.scripts["_"], label + " ")._replace(change=f"with {base}{label}")


def extra_power(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for factor in _operands(outline, "argument"):
        yield from (_drop(outline, factor.scripts[mark]) for mark in ("^", "'") if mark in factor.scripts)


def wrong_power(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for factor in _operands(outline):
        if "^" not in factor.scripts and not factor.bold:
            yield from (_insert(factor.end, f"^{size} ", f"the power {size}") for size in words.sizes[:2])


def lost_complement(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    """A probability in the place of one minus it, where the side has such complements."""
    text = outline.text(outline.groups[0].span).replace(" ", "")
    for factor in _operands(outline):
        name = outline.text(factor.span)
        if f"1-{name.replace(' ', '')}" in text:
            yield _replace(factor.span, f"(1 - {name})")


def lost_inverse(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for factor in _operands(outline):
        letters = re.sub(r"\\(?:math\w+|bold\w+|text\w+|bm|bf)|[\\{} ]", "", outline.text(factor.base))
        is_vector = factor.bold and factor.kind == "symbol" and letters.islower()
        # The inverse of a Kronecker delta would hold only by being undefined where the link fails.
        is_member = "_" in factor.scripts and not factor.bold and words.transpose is not None
        if "^" not in factor.scripts and not is_vector and not is_member and letters not in ("I", "delta"):
            yield _insert(factor.end, "^{-1}", "an inverse")


def lost_square(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for factor in _operands(outline):
        if "^" not in factor.scripts and not (factor.bold and factor.kind == "symbol"):
            yield _insert(factor.end, "^2", "a square")


def lost_square_of_norm(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for factor in _operands(outline):
        if "^" not in factor.scripts and outline.text(factor.base).endswith((r"\|", "Vert", "||")):
            yield _insert(factor.end, "^2", "a square")


def lost_function(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    """A square of a whole side, or a square root of a bracket."""
    side = outline.groups[0]
    if len(side.terms) == 1 and len(side.terms[0].factors) > 1:
        yield Edit(side.span, rf"\left({outline.text(side.span)}\right)^2", "with a square")
    for factor in _operands(outline):
        if factor.kind == "bracket" and "^" not in factor.scripts:
            yield _insert(factor.end, "^{1/2}", "a square root")


def lost_one(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for group in outline.groups:
        if (
            group.role in ("side", "bracket")
            and group.terms
            and any(not f.bold for f in group.terms[-1].factors)
        ):
            yield from (_insert(group.terms[-1].span.end, step) for step in (" + 1", " - 1"))


def exchanged(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    """Two neighbours, each with the other's index or power, or two symbols in each other's place."""
    for _, term in terms_of(outline, *VALUES):
        symbols = [factor for factor in term.factors if factor.kind == "symbol"]
        for first, second in combinations(symbols[:6], 2):
            for mark in "_^":
                if mark in first.scripts or mark in second.scripts:
                    spans = (
                        factor.scripts.get(mark, Span(factor.end, factor.end)) for factor in (first, second)
                    )
                    yield _exchange(outline, *spans)
            if first.bold == second.bold:
                yield _exchange(outline, first.base, second.base)
        for factor in symbols:
            if power := _POWER_OF_SYMBOL.fullmatch(script_of(outline, factor, "^")):
                yield _replace(factor.span, f"{power[1]}^{{{outline.text(factor.base)}}}")
    for group in outline.groups:
        for before, after in pairwise(group.terms if group.role in VALUES else ()):
            first, second = before.factors[-1], after.factors[0]
            if "_" in first.scripts and "_" in second.scripts:
                yield _exchange(outline, first.scripts["_"], second.scripts["_"])


def _exchange(outline: Outline, first: Span, second: Span) -> Edit:
    between = join(outline.texts[first.end : second.start])
    text = f"{outline.text(second)} {between}{outline.text(first)} "
    return Edit(Span(first.start, second.end), text, "with the two exchanged")


def lost_transpose(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for factor in _operands(outline):
        if words.transpose and _is_matrix(factor, words) and "^" not in factor.scripts:
            yield _insert(factor.end, words.transpose + " ", "a transpose")


def lost_prime(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for factor in _operands(outline, "argument"):
        if outline.text(factor.span) in words.primed:
            yield _insert(factor.end, "'", "a prime")


def wrong_order(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for _, term in terms_of(outline, *VALUES):
        for first, second in pairwise(term.factors):
            if _is_matrix(first, words) and _is_matrix(second, words):
                swapped = f"{outline.text(second.span)} {outline.text(first.span)}"
                yield _replace(Span(first.base.start, second.end), swapped)


def upside_down(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for _, factor in factors_of(outline, *VALUES):
        command = outline.texts[factor.base.start]
        if factor.kind == "fraction":
            above, below = (outline.text(part.span) for part in factor.parts)
            yield Edit(factor.base, f"{command}{{{below}}}{{{above}}}", "with the fraction upside down")
        elif command in _SWAPPED_OPERATORS:
            yield _replace(factor.base, _SWAPPED_OPERATORS[command])


def extra_factor(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for _, term in terms_of(outline, *VALUES, "exponent"):
        for before, factor in zip([None, *term.factors], term.factors, strict=False):
            is_argument = before is not None and before.kind == "operator" and not _sums(outline, before)
            if factor.kind == "fraction" and len(factor.parts[0].terms) == 1:
                above, below = (outline.text(part.span) for part in factor.parts)
                if above != "1" and r"\partial" not in below:
                    yield Edit(factor.base, above, f"without the division by {below}")
            if len(term.factors) > 1 and factor.kind not in ("operator", "mark") and not is_argument:
                yield _drop(outline, factor.span)


def _sums(outline: Outline, factor: Factor) -> bool:
    return outline.text(factor.base) in (r"\sum", r"\prod", r"\int")


def extra_term(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for _, term in terms_of(outline, *VALUES):
        if term.sign is not None and not term.leading:
            yield Edit(Span(term.sign, term.span.end), "", "without the term")


def _with_factor(outline: Outline, factors: Callable[[Role], Iterable[str]]) -> Iterator[Edit]:
    for group, term in terms_of(outline, *VALUES, "exponent"):
        first = term.factors[0]
        if group.role == "numerator" and len(group.terms) == 1 and first.kind != "number":
            continue  # The same as a factor before the fraction.
        for text in factors(group.role):
            if first.kind != "number":
                yield _within(outline, group, _insert(first.base.start, text + " ", f"a factor {text}"))
            elif outline.text(term.span) == "1":
                yield _within(outline, group, _replace(first.span, text))
            elif not text.isdigit() and not text.startswith(r"\frac") and not group.bare:
                yield _insert(first.end, f" {text} ", f"a factor {text}")


def lost_two(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    return _with_factor(outline, lambda role: ("2",) if role == "denominator" else ("2", r"\frac{1}{2}"))


def lost_size(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    reciprocals = [rf"\frac{{1}}{{{size}}}" for size in words.sizes]
    return _with_factor(outline, lambda role: (*words.sizes, *(reciprocals if role == "side" else ())))


def lost_symbol(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    plain = [name for name in words.scalars if name not in words.sizes and "_" not in name]
    return _with_factor(outline, lambda role: plain)


def lost_summand_factor(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    for _, term in terms_of(outline, *VALUES):
        sums = [factor for factor in term.factors if _sums(outline, factor)]
        position = sums[-1].end if sums else term.span.start
        for name in words.scalars if sums or term.factors[0].kind != "number" else ():
            if "_" in name:
                yield _insert(position, f" {name} ", f"a factor {name}")


def wrong_symbol(outline: Outline, words: Vocabulary) -> Iterator[Edit]:
    """Never the variable of an integral, whose loss would leave nothing to integrate."""
    integrated = set(_DIFFERENTIAL.findall(outline.text(outline.groups[0].span)))
    for group, factor in factors_of(outline, *VALUES, "argument", "exponent"):
        name = outline.text(factor.base)
        if factor.kind == "symbol" and not (r"\int" in outline.texts and name in integrated):
            for other in words.bold if factor.bold else words.symbols:
                if other != name:
                    yield _within(outline, group, _replace(factor.base, other))


SLIPS: tuple[tuple[Slip, float], ...] = (
    (wrong_sign, 20),
    (lost_minus, 6),
    (wrong_overall_sign, 0.5),
    (wrong_coefficient, 7),
    (wrong_number_in_script, 3),
    (number_for_symbol, 3),
    (off_by_one, 4),
    (wrong_index, 7),
    (lost_index, 1.5),
    (wrong_label, 4),
    (extra_power, 6),
    (lost_inverse, 4),
    (lost_square, 4),
    (lost_square_of_norm, 3),
    (lost_transpose, 3),
    (lost_prime, 3),
    (wrong_order, 5),
    (upside_down, 1.5),
    (extra_factor, 6),
    (extra_term, 1.5),
    (lost_two, 7),
    (lost_size, 4),
    (lost_symbol, 2),
    (lost_summand_factor, 2.5),
    (wrong_power, 1),
    (lost_function, 1),
    (lost_one, 1.5),
    (exchanged, 3),
    (lost_complement, 1),
    (wrong_symbol, 7),
)
"""Each kind of slip, and roughly how many of a hundred slips are of that kind."""
