"""Finds the words that change what formulas mean: another arithmetic, norm, layout or setting."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from prml_sym.check.prose import marks
from prml_sym.check.prose.clauses import is_unknown
from prml_sym.check.prose.descriptions import Described
from prml_sym.check.prose.model import Convention, Gloss, Topic
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.phrases import OF_MATRICES, OF_NUMBERS, is_adjective
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.stances import stance_at
from prml_sym.check.prose.text import Sentence, Text
from prml_sym.check.prose.words import Word

_PASSING: tuple[Topic, ...] = (
    "under_operator",
    "truncated",
    "units",
    "rounding",
    "integer_division",
    "antiderivative",
    "unknown",
)
"""They hold for their sentence and those that go on from it, unless they are said to hold throughout."""
_OF_THE_DATA: tuple[Topic, ...] = ("data_property", "singular")
"""They too pass, if they are only a possibility or a mention."""
_ACRONYM = re.compile(r"[A-Z]{3,}s?")
_SHORT_SENTENCE = 100
_LAYOUTS: tuple[Topic, ...] = ("row_vectors", "column_gradients", "row_gradients")
_OF_NETWORKS: tuple[Topic, ...] = ("entrywise", "broadcast", "softmax_rows", "softmax_columns")
"""They say how to read, and so leave no doubt."""
_CONFINING = (*OF_MATRICES, *OF_NUMBERS, "unit", "independent", "confines")
_MOST_FORMULAS = 200


def read_conventions(
    text: Text, passages: Passages, reach: Reach, described: Described, glosses: Sequence[Gloss]
) -> list[Convention]:
    glossed = {place for gloss in glosses for place in gloss.span}
    found: list[Convention] = []
    in_force: int | None = None
    names_matrices = any(each.property in ("matrix", *OF_MATRICES) for each in described.descriptions)
    for sentence in text.sentences:
        said = list(_conventions(text, reach, sentence, glossed))
        if any(
            each.property == "onehot" and each.subjects[0] in sentence.formulas
            for each in described.descriptions
        ):
            said = [each for each in said if each.topic != "data_property"]
        unread = [word for word in described.unread[sentence.number] if word.start not in glossed]
        unattached = _unattached(text, passages, reach, sentence, unread)
        said += [each for each in unattached if not (each.topic == "notation" and names_matrices)]
        changes_base = any(convention.topic == "log_base" for convention in said)
        if in_force is not None and (changes_base or text.words["harmless.log_base"].search(sentence.text)):
            earlier, last = found[in_force], sentence.formulas.start - 1
            found[in_force] = replace(
                earlier, until=last if earlier.until is None else min(earlier.until, last)
            )
            in_force = None
        for convention in said:
            in_force = len(found) if convention.topic == "log_base" else in_force
            found.append(convention)
    return [c for c in found if c.first < len(text.formulas) and (c.until is None or c.until >= c.first)]


def standing_conventions(text: Text) -> Iterator[Convention]:
    """Those that are worded to hold throughout, for formulas that stand elsewhere."""
    for sentence in text.sentences:
        if text.words["setting.throughout"].search(sentence.text):
            yield from (each for each in _said(text, sentence) if each.topic != "unknown")


def _conventions(
    text: Text, reach: Reach, sentence: Sentence, glossed: Container[int]
) -> Iterator[Convention]:
    for said in _said(text, sentence, glossed):
        is_standing = _is_standing(text, sentence, said.topic)
        until = reach.of_definition(sentence.start) if is_standing else _passing_reach(text, reach, sentence)
        yield replace(said, first=_first(text, sentence), until=until)


def _is_standing(text: Text, sentence: Sentence, topic: Topic) -> bool:
    def says(name: str) -> bool:
        return bool(text.words[f"setting.{name}"].search(sentence.text))

    if says("standing"):
        return True
    is_aside = says("hedge") or (topic == "data_property" and not says("asserts"))
    return topic not in _PASSING and not (topic in _OF_THE_DATA and is_aside)


def _said(text: Text, sentence: Sentence, glossed: Container[int] = ()) -> Iterator[Convention]:
    """With no limits to their reach. What is said of a symbol at the places `glossed` is no convention."""
    words = text.words
    topics: dict[Topic, tuple[int, int]] = {
        topic: match.span()
        for topic in words.keys("convention")
        if (match := words[f"convention.{topic}"].search(sentence.text))
        and not words[f"harmless.{topic}"].search(sentence.text)
        and not (topic == "data_property" and sentence.start + match.start() in glossed)
        and not _is_spelt_out(text, sentence, topic, match[0])
    }
    if (
        topics.keys() <= set(_OF_NETWORKS)
        and "entrywise" not in topics
        and (span := _unknown_setting(text, sentence))
    ):
        topics["unknown"] = span
    for topic, (start, end) in topics.items():
        is_doubted = words["setting.doubt"].search(sentence.text[max(start - 30, 0) : end + 8])
        base = _base(text, sentence) if topic == "log_base" and not is_doubted else None
        if len(sentence.text) < _SHORT_SENTENCE:
            start, end = 0, len(sentence.text)
        quote = text.quote(sentence.start + start, sentence.start + end)
        yield Convention("unknown" if topic in _LAYOUTS and is_doubted else topic, 0, None, quote, base)


def _is_spelt_out(text: Text, sentence: Sentence, topic: Topic, words: str) -> bool:
    """The formulas show what is meant: a superscript in brackets is no power anyway."""
    if topic == "superscript":
        return any(marks.has_bracketed_superscript(text.formulas[number]) for number in sentence.formulas)
    is_mention = topic == "data_property" and text.words["setting.binary"].fullmatch(words)
    return bool(is_mention) and any(map(marks.lists_two_values, text.formulas))


def _passing_reach(text: Text, reach: Reach, sentence: Sentence) -> int | None:
    """A sentence with no display speaks of the next one."""
    later = text.string.find(marks.DISPLAY, sentence.start, sentence.end + 300)
    return reach.of_remark(max(later, sentence.start))


def _first(text: Text, sentence: Sentence) -> int:
    """What follows a display may explain it."""
    looks_back = text.words["setting.looks_back"].match(sentence.text) or sentence.formulas.start == len(
        text.formulas
    )
    if looks_back and sentence.number and marks.DISPLAY in text.neighbour(sentence, -1):
        return text.sentences[sentence.number - 1].formulas.start
    return sentence.formulas.start


def _base(text: Text, sentence: Sentence) -> int | None:
    bases = [
        int(base) for base in text.words.keys("base") if text.words[f"base.{base}"].search(sentence.text)
    ]
    return bases[0] if len(bases) == 1 else None


def _unknown_setting(text: Text, sentence: Sentence) -> tuple[int, int] | None:
    """A phrase that sets a scene, with a word in it that is not known to be harmless."""
    for match in text.words["setting.frame"].finditer(sentence.text):
        if text.words["harmless.frame"].search(match[0]):
            continue
        for word in text.words.split(sentence.text, *match.span()):
            is_label = word.text.isascii() and (len(word.text) == 1 or not word.text.isalpha())
            is_label |= bool(
                _ACRONYM.fullmatch(text.typed, sentence.start + word.start, sentence.start + word.end)
            )
            if word.has("unknown", "operator") or (
                is_unknown(word) and not word.has("setting") and not is_label
            ):
                return match.span()
    return None


def _topic_of(text: Text, word: Word) -> Topic:
    if word.has("independent") or text.words["setting.independence"].fullmatch(word.text):
        return "independence"
    if text.words["setting.normalised"].search(text.lead(word.end)):
        return "normalised"
    return "signs" if word.has("positive", "nonnegative", "negative", "nonpositive") else "data_property"


def _unattached(
    text: Text, passages: Passages, reach: Reach, sentence: Sentence, unread: list[Word]
) -> Iterator[Convention]:
    """A property is spoken of, and of no symbol by name, as in "the basis is orthonormal"."""
    words, quote = text.words, text.quote(sentence.start, sentence.end)
    first = _first(text, sentence)
    confining = (
        word for word in unread if is_adjective(word) and word.has(*_CONFINING) and not word.has("square")
    )
    said = (word for word in confining if words["setting.predicates"].search(text.lead(word.start)[-40:]))
    meant = (
        word for word in said if stance_at(text, passages, word.start, word.end, True) != ("wanted", True)
    )
    for topic in dict.fromkeys(_topic_of(text, word) for word in meant):
        yield Convention(topic, first, _passing_reach(text, reach, sentence), quote)
    if any(word.has("matrix", "operator") for word in unread) and words["setting.matrices"].search(
        sentence.text
    ):
        is_standing = words["setting.standing"].search(sentence.text)
        until = reach.of_definition(sentence.start) if is_standing else _passing_reach(text, reach, sentence)
        last = min(len(text.formulas) - 1 if until is None else until, first + _MOST_FORMULAS)
        for number in range(first, last + 1):
            if marks.multiplies_plain_capitals(text.formulas[number]):
                yield Convention("notation", number, number, quote)
