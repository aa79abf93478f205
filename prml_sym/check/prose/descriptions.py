"""Finds what words say of symbols: before a name ("the matrix A") and after it ("A is symmetric")."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from prml_sym.check.prose import marks
from prml_sym.check.prose.model import Description, Property
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.phrases import KINDS, PROPERTIES, is_descriptive, properties_of
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.stances import Stance, stance_at
from prml_sym.check.prose.text import Sentence, Text
from prml_sym.check.prose.words import Word

_LONGEST_PHRASE = 24
_PUNCTUATION = frozenset(",、;:.。!?()")
_ENDS_PHRASE = (
    "opener",
    "preposition",
    "relative",
    "copula",
    "verb",
    "closing",
    "topic",
    "object",
    "depends_on",
)


@dataclass(frozen=True)
class _Said:
    properties: dict[Property, bool]
    first: Word
    last: Word
    position: Literal["attribute", "predicate"]
    objects: tuple[int, ...] = ()


def read_descriptions(text: Text, passages: Passages, reach: Reach) -> Iterator[Description]:
    for sentence in text.sentences:
        if not sentence.formulas:
            continue
        for subjects, said in _Clauses(text, sentence).said():
            place = text.places[subjects[0]]
            stance = stance_at(text, passages, place, said.last.end, said.position == "predicate")
            for name, affirmed in said.properties.items():
                own: Stance = "denied" if not affirmed else "stated" if name in KINDS else stance
                until = reach.of_definition(place) if name in KINDS else reach.of_hypothesis(place)
                quote = text.quote(said.first.start, said.last.end)
                yield Description(
                    subjects, name, own, until, quote, said.objects if name == "depends" else ()
                )


class _Clauses:
    def __init__(self, text: Text, sentence: Sentence) -> None:
        self._text = text
        self._words = text.split(sentence)
        self._last_predicate: dict[Property, bool] = {}

    def said(self) -> Iterator[tuple[tuple[int, ...], _Said]]:
        at = 0
        while at < len(self._words):
            if not self._is_subject(at):
                at += 1
                continue
            end = self._end_of_list(at)
            subjects = self._formulas(self._words[at:end])
            start = self._start_of_phrase(at)
            for said in (*self._before(start, at, end), *self._after(start, at, end)):
                if said.properties:
                    yield subjects, said
            at = end

    def _word(self, at: int) -> Word:
        """A full stop lies beyond either end."""
        return self._words[at] if 0 <= at < len(self._words) else Word(".", frozenset(), 0, 0)

    def _formulas(self, words: Sequence[Word]) -> tuple[int, ...]:
        text = self._text
        return tuple(text.formulas_in(w.start, w.end)[0] for w in words if w.text in marks.FORMULAS)

    def _is_subject(self, at: int) -> bool:
        word = self._word(at)
        if word.text in marks.RELATIONS:
            return marks.opens_with_name(self._text.formulas[self._formulas([word])[0]])
        is_prefix = self._text.string[word.end : word.end + 1] == "-" or self._word(at + 1).has("suffix")
        return word.text == marks.NAME and not is_prefix

    def _end_of_list(self, first: int) -> int:
        """A relation heads no list, and "for any x, y is" lists nothing."""
        end = first + 1
        while self._word(end - 1).text == marks.NAME:
            following = end + (self._word(end).text in ",、")
            is_joined = self._word(following).has("and")
            following += is_joined
            if (
                following == end
                or self._word(following).text != marks.NAME
                or not self._is_subject(following)
            ):
                break
            opens_clause = self._word(following + 1).has("singular") or (
                not is_joined and self._word(following + 1).has("copula") and not self._heads_clause(first)
            )
            if opens_clause:
                break
            end = following + 1
        return end

    def _start_of_phrase(self, name: int) -> int:
        """Where the noun phrase that ends in a name starts."""
        start = name
        while name - start < _LONGEST_PHRASE:
            word = self._word(start - 1)
            if word.has("determiner"):
                start -= 1
                if not self._word(start - 1).has("determiner", "negation"):
                    break
                continue
            is_joining = (word.has("and") or word.text == ",") and start < name
            if (
                is_joining
                and self._is_adjective(start - 2)
                and self._is_adjective(start)
                or is_descriptive(word)
                and not (start == name and word.has("verb") and self._is_verb(start - 1))
            ):
                start -= 1
            elif word.classes or word.text in _PUNCTUATION or word.text in marks.FORMULAS or _is_kana(word):
                break
            else:
                start -= 1
        return start

    def _is_adjective(self, at: int) -> bool:
        word = self._word(at)
        return word.has(*PROPERTIES, "negation") and not word.has("noun", "named")

    def _is_verb(self, at: int) -> bool:
        """As "set" is in "we set x", and not in "the set X"."""
        before = self._word(at - 1)
        return not (before.has("determiner", "preposition") or is_descriptive(before)) or before.has("to")

    def _heads_clause(self, start: int) -> bool:
        start = self._start_of_phrase(start) if self._word(start).text in marks.FORMULAS else start
        before = self._word(start - 1)
        if before.has("and"):
            # In "the sum of the vector a and the vector b is", b heads nothing.
            for word in reversed(self._words[max(start - _LONGEST_PHRASE, 0) : start - 1]):
                if word.has("copula", "opener", "verb", "topic") or word.text in _PUNCTUATION:
                    return True
                if word.has("of"):
                    return False
            return True
        return (
            before.has("opener", "closing", "topic")
            or before.text in _PUNCTUATION | {marks.DISPLAY}
            or _is_kana(before)
        )

    def _before(self, start: int, name: int, end: int) -> Iterator[_Said]:
        phrase = self._words[start:name]
        if not phrase:
            return
        found = properties_of(phrase)
        head, opening = phrase[-1], self._word(start - 1)
        if not head.classes and head.text != marks.SIZE:
            # An unknown word before a name is as likely a verb, unless something shows a noun.
            is_noun = phrase[0].has("determiner") or opening.has("quantifier") or self._is_named(start, end)
            if not is_noun or self._text.words["clause.verb_ending"].fullmatch(head.text):
                return
        if self._word(start - 1).has("negation_after"):
            found["unknown"] = True
        following = self._word(end)
        if found and following.has("restriction") and self._word(end + 1).text not in marks.FORMULAS:
            found.setdefault("unknown", True)
        if self._last_predicate and self._text.words["clause.likewise"].search(
            self._text.lead(phrase[0].start)
        ):
            found = {**found, **self._last_predicate}
        yield _Said(found, phrase[0], self._words[end - 1], "attribute")

    def _is_named(self, start: int, end: int) -> bool:
        return self._heads_clause(start) and self._word(end).has("copula", "topic")

    def _after(self, start: int, name: int, end: int) -> Iterator[_Said]:
        at, first = end, self._words[start]
        while self._word(at).has("adverb"):
            at += 1
        word, heads = self._word(at), self._heads_clause(start)
        negated = word.has("negation") and self._word(at + 1).has("copula", "depends_on", "verb")
        verb = self._word(at + negated)
        if word.text in ",(" and self._word(at + 1).has("relative") and self._word(at + 2).has("copula"):
            at, verb, heads = at + 2, self._word(at + 2), not self._word(start - 1).has("of")
        if verb.has("depends_on"):
            yield self._dependence(first, at + negated, not negated)
        elif verb.has("copula", "topic", "object"):
            is_object = self._word(start - 1).has("takes_complement")
            said = self._predicate(first, at if negated else at + 1, verb)
            if said and (heads or is_object):
                self._last_predicate = said.properties
                yield said
            elif said and self._word(start - 1).has("of"):
                yield _doubt(said)
        elif word.has("possessive"):
            yield from self._of_part(first, at)
        elif word.has("as") and self._word(start - 1).has("takes_complement"):
            if said := self._predicate(first, at + 1, word):
                yield said
        elif self._is_bare_predicate(start, at, heads):
            if said := self._predicate(first, at + (word.text in ",("), word):
                yield said
        elif heads and self._words[name].text == marks.NAME and _is_unknown_word(word):
            yield _Said({"unknown": True}, first, self._words[self._end_of_clause(at) - 1], "predicate")

    def _is_bare_predicate(self, start: int, at: int, heads: bool) -> bool:
        """As in "with x real", "and s the variance" and "A (symmetric)"."""
        word = self._word(at)
        if word.text in ",(":
            closes = self._word(self._end_of_phrase(at + 1)).text in (",.:" if word.text == "," else ")")
            return closes and self._is_adjective(at + 1)
        if not (heads or self._word(start - 1).has("quantifier", "takes_complement")):
            return False
        is_noun_phrase = word.has("determiner") and not self._word(start - 1).has("quantifier", "opener")
        return is_noun_phrase or self._is_adjective(at) or (word.has("filler") and self._is_adjective(at + 1))

    def _of_part(self, first: Word, at: int) -> Iterator[_Said]:
        """What is said of a symbol's entries, columns or determinant may confine it."""
        for verb in range(at + 1, min(self._end_of_clause(at), at + 8)):
            if self._word(verb).has("copula", "topic"):
                if said := self._predicate(first, verb + 1, self._word(verb)):
                    yield _doubt(said)
                return

    def _end_of_clause(self, start: int) -> int:
        end = start
        while end - start < _LONGEST_PHRASE and end < len(self._words):
            word = self._words[end]
            if word.text in _PUNCTUATION - {"("} or word.text == marks.DISPLAY or word.has("opener"):
                if not word.has("relative") or word.has("singular"):
                    break
            end += 1
        return max(end, start)

    def _end_of_phrase(self, start: int) -> int:
        end = start
        while end - start < _LONGEST_PHRASE and end < len(self._words):
            word, following = self._words[end], self._word(end + 1)
            if word.has("and", "contrast") or word.text in ",、(":
                goes_on = self._is_adjective(end + 1) or following.has("adverb", "and", "or", "contrast")
                if (
                    not goes_on
                    or self._is_subject(end + 2)
                    or self._word(end + 2).has("noun")
                    and word.text == "、"
                ):
                    break
            elif word.text in _PUNCTUATION or (word.has(*_ENDS_PHRASE) and not is_descriptive(word)):
                break
            elif word.text in marks.FORMULAS and word.text != marks.SIZE:
                if not (following.has("suffix") or self._text.string[word.end : word.end + 1] == "-"):
                    break
            end += 1
        return end

    def _dependence(self, first: Word, verb: int, affirmed: bool) -> _Said:
        end = max(self._end_of_clause(verb + 1), verb + 1)
        rest = self._words[verb + 1 : end]
        stop = next((at for at, word in enumerate(rest) if word.has("through", "copula", "verb")), len(rest))
        objects = self._formulas([word for word in rest[:stop] if word.text == marks.NAME])
        affirmed = affirmed != self._words[verb].has("free")
        return _Said({"depends": affirmed}, first, self._words[end - 1], "predicate", objects)

    def _predicate(self, first: Word, start: int, verb: Word) -> _Said | None:
        clause_end = self._end_of_clause(start)
        clause = self._words[start:clause_end]
        for at, word in enumerate(clause):
            if word.has("depends_on") and all(w.has("determiner") or is_descriptive(w) for w in clause[:at]):
                return self._dependence(first, start + at, not any(w.has("negation") for w in clause[:at]))
            if word.has("depends_after") and (objects := self._formulas(clause[:at])):
                negated = word.has("free") != any(w.has("negation", "negation_after") for w in clause)
                return _Said({"depends": not negated}, first, word, "predicate", objects)
        end = self._end_of_phrase(start)
        if verb.has("topic", "object") or self._word(end + 1).has("possessive"):
            return self._head_final(first, start, verb)
        phrase, tail = self._words[start:end], self._words[end : max(end, self._end_of_clause(end))]
        if not any(word.text not in marks.FORMULAS and not word.has("determiner") for word in phrase):
            return None
        found = properties_of(phrase)
        if tail and tail[0].has("preposition", "relative", "restriction") and found:
            found = _with_tail(found, phrase, tail)
        return _Said(found, first, self._words[max(end, clause_end) - 1], "predicate")

    def _head_final(self, first: Word, start: int, verb: Word) -> _Said | None:
        """A predicate whose noun comes last, with what qualifies it in front."""
        start += self._word(start).text in ",、"
        end = start
        while end - start < 2 * _LONGEST_PHRASE and not self._word(end).has("closing", "topic"):
            if self._word(end).text in _PUNCTUATION - {"(", ")"} or self._word(end).text == marks.DISPLAY:
                break
            end += 1
        phrase, closing = self._words[start:end], self._word(end)
        if (
            not phrase
            or closing.has("topic")
            or closing.text == marks.DISPLAY
            or phrase[-1].text in marks.FORMULAS
        ):
            return None
        is_nominal = closing.has("closing") or is_descriptive(phrase[-1]) or phrase[-1].has("negation_after")
        if any(word.has("verb") for word in phrase[-4:]) and not is_descriptive(phrase[-1]):
            return None
        if not is_nominal:
            return None if verb.has("object") else _Said({"unknown": True}, first, phrase[-1], "predicate")
        cut = max((at + 1 for at, word in enumerate(phrase) if word.has("possessive")), default=0)
        found = properties_of(phrase[cut:])
        return _Said(
            _with_tail(found, phrase[cut:], phrase[:cut]) if cut else found, first, phrase[-1], "predicate"
        )


def _with_tail(
    found: dict[Property, bool], phrase: Sequence[Word], tail: Sequence[Word]
) -> dict[Property, bool]:
    """ "The mean of x" is a definition in words, and "positive for large n" is not "positive"."""
    has_noun = any(word.has("noun", "named", "carrier") for word in phrase)
    if not has_noun:
        return {**{name: affirmed for name, affirmed in found.items() if name in KINDS}, "unknown": True}
    if any(word.has("complex") for word in tail):
        return {**found, "complex": True}
    is_plain = all(
        word.has("named", "carrier", "filler", "determiner", "preposition", "possessive") for word in tail
    )
    if is_plain or any(word.has("count") for word in phrase):
        return found
    return {**{name: affirmed for name, affirmed in found.items() if name != "named"}, "unknown": True}


def _doubt(said: _Said) -> _Said:
    is_harmless = said.properties.keys() <= {"named", "depends", "function", "vector", "matrix", "scalar"}
    doubt: Property = "complex" if said.properties.get("complex") else "unknown"
    return _Said({} if is_harmless else {doubt: True}, said.first, said.last, said.position)


def _is_kana(word: Word) -> bool:
    return not word.classes and "ぁ" <= word.text <= "ゖ"


def _is_unknown_word(word: Word) -> bool:
    return word.has("confining") or (not word.classes and word.text.isalpha() and not _is_kana(word))
