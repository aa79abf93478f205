"""Finds the names in a sentence, the noun phrase before each, and where a phrase or a clause ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from prml_sym.check.prose import marks
from prml_sym.check.prose.phrases import is_adjective, is_descriptive
from prml_sym.check.prose.text import Sentence, Text
from prml_sym.check.prose.words import Word

LONGEST_PHRASE = 24
PUNCTUATION = frozenset(",、;:.。!?()")
COMMAS = (",", "、")
_HINTS = {"setting", "qualifying", "confines", "at_random", "varying", "broad", "derived", "part", "shape"}
"""Classes that do not say what a word means in a description."""
_STOP = Word(".", frozenset(), 0, 0)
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


class Names(NamedTuple):
    """A noun phrase that ends in a name or a list of them, by the numbers of its words."""

    start: int
    first: int
    end: int


class Clauses:
    def __init__(self, text: Text, sentence: Sentence) -> None:
        self.text = text
        self.words = text.split(sentence)

    def __getitem__(self, at: int) -> Word:
        """A full stop lies beyond either end."""
        return self.words[at] if 0 <= at < len(self.words) else _STOP

    def formulas(self, words: Sequence[Word]) -> tuple[int, ...]:
        return tuple(self.text.formulas_in(w.start, w.end)[0] for w in words if w.text in marks.FORMULAS)

    def names(self) -> Iterator[Names]:
        at = 0
        while at < len(self.words):
            if self._is_name(at):
                start = self._start_of_phrase(at)
                end = self._end_of_list(start, at)
                yield Names(start, at, end)
                at = end
            else:
                at += 1

    def heads_clause(self, start: int) -> bool:
        """In "the sum of the vector a and the vector b is positive", neither name does."""
        if self[start - 1].has("and"):
            for word in reversed(self.words[max(start - LONGEST_PHRASE, 0) : start - 1]):
                if word.has("copula", "opener", "verb", "topic") or word.text in PUNCTUATION:
                    break
                if word.has("of"):
                    return False
        before = self[start - 1]
        if (
            before.has("opener")
            or not before.text.isascii()
            and before.has("preposition")
            and is_kana(before)
        ):
            return True
        is_governed = before.has("preposition", "depends_on", "or", "copula", "confining")
        return not (is_governed or self.text.words["clause.gerund"].fullmatch(before.text))

    def end_of_clause(self, start: int) -> int:
        for end in range(start, start + LONGEST_PHRASE):
            word = self[end]
            opens = word.has("opener") and not word.has("relative")
            if opens or word.text in PUNCTUATION - {"("} or word.text == marks.DISPLAY:
                return end
            if word.has("and") and self._is_name(end + 1) and self[end + 2].has("copula", "determiner"):
                return end
        return start + LONGEST_PHRASE

    def end_of_phrase(self, start: int) -> int:
        for end in range(start, start + LONGEST_PHRASE):
            word = self[end]
            if word.has("and", "contrast") or word.text in (*COMMAS, "("):
                goes_on = is_adjective(self[end + 1]) or self[end + 1].has("adverb", "and", "or", "contrast")
                if not goes_on or self._is_name(end + 2) or self._is_name(end + 3):
                    return end
            elif word.text in marks.FORMULAS:
                if word.text != marks.SIZE and not self._is_prefix(end):
                    return end
            elif word.text in PUNCTUATION or (word.has(*_ENDS_PHRASE) and not is_descriptive(word)):
                return end
        return start + LONGEST_PHRASE

    def _is_prefix(self, at: int) -> bool:
        """As in "the $k$-th" and "$D$-dimensional"."""
        return self.text.string.startswith("-", self[at].end) or self[at + 1].has("suffix")

    def _is_name(self, at: int) -> bool:
        if self[at].text in marks.RELATIONS:
            return marks.opens_with_name(self.text.formulas[self.formulas([self[at]])[0]])
        return self[at].text == marks.NAME and not self._is_prefix(at)

    def _end_of_list(self, start: int, first: int) -> int:
        """A relation heads no list, nor does "a constant c". "For any x, y is" lists nothing."""
        noun, end = self[first - 1], first + 1
        is_one = self[start].has("one") or (
            noun.has("noun") and self.text.words["clause.one"].fullmatch(noun.text)
        )
        while self[end - 1].text == marks.NAME and not (is_one and start < first):
            following = end + (self[end].text in COMMAS)
            is_joined = self[following].has("and")
            following += is_joined
            if following == end or self[following].text != marks.NAME or not self._is_name(following):
                break
            verb = self[following + 1]
            if verb.has("singular") or (
                verb.has("copula") and not is_joined and not self.heads_clause(start)
            ):
                break
            end = following + 1
        return end

    def _start_of_phrase(self, name: int) -> int:
        start = name
        while name - start < LONGEST_PHRASE and self._extends_phrase(start - 1, name):
            start -= 1
        return start

    def _extends_phrase(self, at: int, name: int) -> bool:
        word, following = self[at], self[at + 1]
        if following.has("determiner") and following.text.isascii():
            return word.has("determiner", "negation")
        if word.has("and") or word.text == ",":
            return is_adjective(self[at - 1]) and is_adjective(following)
        if word.has("verb") and is_descriptive(word):
            # "Scale" is a noun in "the scale s", and a verb in "we scale x".
            before = self[at - 1]
            is_qualified = is_descriptive(before) or (is_unknown(before) and self[at - 2].has("determiner"))
            return at + 1 < name or before.has("determiner", "quantifier") or is_qualified
        if word.has("possessive"):
            return is_descriptive(self[at - 1]) and is_descriptive(following)
        return word.has("determiner") or is_descriptive(word) or is_unknown(word)


def is_kana(word: Word) -> bool:
    return "ぁ" <= word.text[0] <= "ゖ"


def is_unknown(word: Word) -> bool:
    return word.classes <= _HINTS and word.text[0].isalnum() and not is_kana(word)
