"""Where the story may have moved on from what it said, without taking it back in so many words.

A statement is in doubt after a sentence that speaks of the same thing, and of a change. The more a statement
fixes, the less it takes: anything may move a value, but a definition must be replaced.
No list of such words is complete. So a relation that the author only reports, and does not set down, is
in doubt after any digression, and a property in words after one that opens a contrast.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from prml_sym.check.prose import marks
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.text import Sentence, Text
from prml_sym.check.prose.voices import Voiced

_NEAR = 3
"""In sentences: how far back a change reaches that names nothing."""
_TOPIC = re.compile("[a-z]{3,}|[一-鿿]{2}|[ァ-ー]{3,}")
_ENDING = re.compile(r"^un(?=\w{4})|(?<=\w{3})(?:i[sz]ations?|i[sz]ed|ions?|ing|ed|es|e|s|y)$")


class Force(IntEnum):
    MOVES = 1
    FREES = 2
    REPLACES = 3


class _Change(NamedTuple):
    place: int
    force: Force


class Changes:
    def __init__(self, text: Text, reach: Reach, voices: Sequence[Voiced]) -> None:
        self._text, self._words, self._reach, self._voices = text, text.words, reach, voices
        self._nouns: dict[str, set[str]] = defaultdict(set)
        """For each letter, the words that the text calls it by."""
        self._about: dict[tuple[Force, str], list[int]] = defaultdict(list)
        """The places of the changes of at least some force, by each letter and word that they speak of."""
        self._nameless: dict[int, _Change] = {}
        self._digressions: list[int] = []
        self._contrasts: list[int] = []
        for sentence in text.sentences:
            if self._digresses(sentence):
                self._digressions.append(sentence.start)
                self._contrasts += [sentence.start] * bool(
                    self._words["change.contrast"].search(sentence.text)
                )
            self._read(sentence)

    def sure_until(self, number: int) -> int | None:
        """The last formula for which what is said in this one, or of it, is beyond doubt."""
        text, place = self._text, self._text.places[number]
        sentence, needed = text.sentence_at(place), self._force_needed(number)
        letters = marks.subject_of(text.formulas[number])
        topics = letters.union(*(self._nouns[letter] for letter in letters))
        if needed < Force.REPLACES or not topics - letters:
            topics |= set(self._topics(sentence.text))
        places = [self._next(self._about[needed, topic], sentence.end) for topic in topics]
        near = (self._nameless.get(sentence.number + step) for step in range(1, _NEAR + 1))
        places += (change.place for change in near if change and change.force >= needed)
        if needed < Force.REPLACES and not self._is_set_down(sentence, number):
            asides = self._contrasts if text.mark(number) == marks.NAME else self._digressions
            places.append(self._next(asides, sentence.end))
        ends = [text.last_formula_before(min(places, default=len(text.string)))]
        if self._is_incidental(sentence, number, needed):
            ends.append(self._reach.of_remark(place))
        return min((end for end in ends if end is not None), default=None)

    def _force_needed(self, number: int) -> Force:
        formula = self._text.formulas[number]
        if marks.name_defined(formula) is None:
            return Force.FREES
        if marks.gives_value(formula) or marks.ties_two_names(formula):
            return Force.MOVES
        return Force.FREES if self._voices[number].voice in ("assume", "case") else Force.REPLACES

    def _is_set_down(self, sentence: Sentence, number: int) -> bool:
        voiced, words = self._voices[number], self._words
        if self._text.formulas[number].statement or voiced.voice == "define":
            return True
        if voiced.explains and marks.DISPLAY in sentence.text:
            return True
        clause = voiced.lead + re.split("[,;、]", voiced.trail)[0]
        return bool(words["change.sets_down"].search(clause))

    def _digresses(self, sentence: Sentence) -> bool:
        """It states no relation, works on none, and does not say that a symbol stays as it is."""
        if any(mark in sentence.text for mark in marks.RELATIONS + marks.DISPLAY + marks.BEGIN + marks.END):
            return False
        leads_in = self._text.neighbour(sentence, 1).lstrip().startswith(marks.DISPLAY)
        if leads_in and self._words["sentence.points_ahead"].search(sentence.text[-60:]):
            return False  # Its display comes after its full stop.
        is_kept = marks.NAME in sentence.text and self._words["change.keeps"].search(sentence.text)
        return not (is_kept or self._words["clause.working"].search(sentence.text))

    def _is_incidental(self, sentence: Sentence, number: int, needed: Force) -> bool:
        """It is said of another time, or of another's set-up, or in brackets."""
        if needed == Force.REPLACES or self._voices[number].explains:
            return False
        lead = self._text.lead(self._text.places[number])
        is_aside = lead.count("(") > lead.count(")")
        is_incidental = self._words["change.incidental"].search(lead) or (is_aside and needed == Force.MOVES)
        return bool(is_incidental) and not self._words["change.keeps"].search(sentence.text)

    def _next(self, places: list[int], place: int) -> int:
        at = bisect_right(places, place - 1)
        return places[at] if at < len(places) else len(self._text.string)

    def _read(self, sentence: Sentence) -> None:
        text = self._text
        for number in sentence.formulas:
            noun = self._words["change.noun"].search(text.lead(text.places[number])[-60:])
            for letter in marks.subject_of(text.formulas[number]) if noun else ():
                self._nouns[letter].update(self._topics(noun[0] if noun else ""))
        said = self._words["change.working"].sub(lambda match: " " * len(match[0]), sentence.text)
        clauses = [
            range(sentence.start + clause.start(), sentence.start + clause.end())
            for clause in re.finditer("[^,;:、]+", said)
        ]
        kept = [
            each
            for each in clauses
            if any(self._says(key, said, sentence, each) for key in ("keeps", "denies"))
        ]
        forces = (
            (force, clause.start)
            for force in reversed(Force)
            for clause in clauses
            if self._says(force.name.lower(), said, sentence, clause)
            and not self._says("denies", said, sentence, clause)
        )
        force, place = next(forces, (None, 0))
        if force is None:
            return
        # A formula that the sentence goes on to give is the new state of things, so the change comes first.
        place = min(place, *text.places[sentence.formulas.start : sentence.formulas.stop], sentence.end)
        named = self._letters(range(sentence.start, sentence.end))
        spared = set[str]().union(*map(self._letters, kept))
        for topic in {*named, *(() if spared else self._topics(said))} - spared:
            for lesser in (each for each in Force if each <= force):
                self._about[lesser, topic].append(place)
        if not named and not kept:
            self._nameless[sentence.number] = _Change(place, force)

    def _says(self, key: str, said: str, sentence: Sentence, clause: range) -> bool:
        words = said[clause.start - sentence.start : clause.stop - sentence.start]
        return bool(self._words[f"change.{key}"].search(words.strip()))

    def _letters(self, span: range) -> set[str]:
        text = self._text
        names = (n for n in text.formulas_in(span.start, span.stop) if text.mark(n) == marks.NAME)
        return {letter for number in names for letter in marks.subject_of(text.formulas[number])}

    def _topics(self, said: str) -> Iterator[str]:
        """The stems of its telling words. The space keeps them apart from letters."""
        for word in _TOPIC.findall(said):
            if not self._words["change.common"].fullmatch(word):
                yield f" {_ENDING.sub('', word)}"
