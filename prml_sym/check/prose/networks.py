"""The set phrases of networks: "applied elementwise", "one-hot", "the i-th standard basis vector"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from prml_sym.check.prose import marks
from prml_sym.check.prose.descriptions import Described
from prml_sym.check.prose.model import Description, Property
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.text import Sentence, Text
from prml_sym.latex.syntax.layout import source_text

_SAID: dict[Property, tuple[Property, ...]] = {
    "elementwise": (),
    "softmax": (),
    "basis": (),
    "ones": ("vector",),
    "onehot": ("vector",),
    "stochastic": ("vector",),
}
"""Each with what else it says."""
_FUNCTIONS: tuple[Property, ...] = ("logistic", "tanh", "relu")
_ACTIVATION = re.compile(
    r"(\\(?:sigma|phi|varphi|psi|rho)|[fg])(?: ?\((?:\\cdot ?|[a-z])?\))?(?: ?(?::|\\colon).*)?"
)


def add_descriptions(text: Text, reach: Reach, described: Described) -> None:
    """They replace what was not understood of the same symbols in the same sentence."""
    for sentence in text.sentences:
        for slope in _slopes(text, reach, sentence):
            others = (
                each
                for each in described.descriptions
                if each.subjects != slope.subjects or each.property != "unknown"
            )
            described.descriptions[:] = [*others, slope]
        for said, number, start, end in _phrases(text, sentence):
            described.descriptions[:] = [
                each
                for each in described.descriptions
                if not (each.subjects == (number,) and each.property in ("unknown", "unit"))
            ]
            until, quote = reach.of_definition(text.places[number]), text.quote(start, end)
            more = _kind_of_function(text, start, end) if said == "elementwise" else _SAID[said]
            described.descriptions += [
                Description((number,), each, "stated", until, quote) for each in (said, *more)
            ]
            described.unread[sentence.number] = [
                word for word in described.unread[sentence.number] if not start <= word.start < end
            ]


def _slopes(text: Text, reach: Reach, sentence: Sentence) -> Iterator[Description]:
    """Names that words give to derivatives, and to the values of a softmax."""

    def is_slope(number: int) -> bool:
        return any(token.text in (r"\partial", r"\nabla") for token in text.formulas[number].tokens)

    for pattern in ("slope", "named_slope", "slope_in_words", "softmax_of"):
        for found in text.words[f"networks.{pattern}"].finditer(text.string, sentence.start, sentence.end):
            numbers = list(text.formulas_in(*found.span()))
            name, *objects = reversed(numbers) if pattern == "named_slope" else numbers
            if any(text.mark(number) in (*marks.RELATIONS, marks.DISPLAY) for number in numbers) or is_slope(
                name
            ):
                continue
            is_denied = text.words["networks.denial"].search(text.string[sentence.start : found.end()])
            if not is_denied and list(map(is_slope, objects)) == [pattern in ("slope", "named_slope")] * len(
                objects
            ):
                until = reach.of_definition(text.places[name])
                said: Property = "softmax_of" if pattern == "softmax_of" else "slope"
                yield Description((name,), said, "stated", until, text.quote(*found.span()), tuple(objects))


def _kind_of_function(text: Text, start: int, end: int) -> tuple[Property, ...]:
    """An activation is any function, and no longer the logistic one by custom, unless the words name it."""
    phrase = text.string[start:end]
    rest = text.words["networks.general"].sub("", phrase)
    named = tuple(name for name in _FUNCTIONS if text.words[f"networks.{name}"].search(rest))[:1]
    rest = text.words[f"networks.{named[0]}"].sub("", rest) if named else rest
    is_whole = text.words["networks.ending"].match(text.string, end) or not text.string[end:].strip()
    if any(map(str.isalpha, rest)) or len(text.formulas_in(start, end)) > 1 or not is_whole:
        return "function", "unknown"
    if named:
        return named
    return ("function",) if text.words["networks.activation"].search(phrase) else ()


def _is_called(text: Text, number: int) -> bool:
    found = _ACTIVATION.fullmatch(source_text(text.formulas[number].tokens))
    call = re.compile(rf"(?<!\\){re.escape(found[1])}[' ]*(?:\\left|\\big\w*|\\!)? ?\(") if found else None
    return call is not None and any(call.search(source_text(each.tokens)) for each in text.formulas)


def _phrases(text: Text, sentence: Sentence) -> Iterator[tuple[Property, int, int, int]]:
    """Each is about the first name in it."""
    for said in _SAID:
        for found in text.words[f"networks.{said}"].finditer(text.string, sentence.start, sentence.end):
            if text.words["networks.denial"].search(
                text.string[max(found.start() - 24, sentence.start) : found.end()]
            ):
                continue
            numbers = (n for n in text.formulas_in(*found.span()) if text.mark(n) != marks.DISPLAY)
            if said in ("elementwise", "softmax"):
                numbers = (n for n in numbers if _is_called(text, n))
            if (number := next(numbers, None)) is not None:
                yield said, number, *found.span()
