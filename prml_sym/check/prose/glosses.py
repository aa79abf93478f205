"""Finds the phrases that stand for a formula, such as "has mean m", and what they are said of.

A language lists the phrases of each kind, and the frames that tie a phrase to a symbol. A frame allows only
words that leave the meaning alone, so "the log standard deviation s" and "approximately normal" say nothing.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple, get_args

from prml_sym.check.prose import marks
from prml_sym.check.prose.model import Gloss
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.stances import stance_at
from prml_sym.check.prose.text import WINDOW, Sentence, Text
from prml_sym.latex.tex.tokens import spell

Form = Literal["noun", "adjective", "complement", "statement"]
_FORMS: tuple[Form, ...] = get_args(Form)
_MOST_PHRASES = 12


class _Phrase(NamedTuple):
    kind: str
    form: Form
    match: re.Match[str]


def read_glosses(text: Text, passages: Passages, reach: Reach) -> Iterator[Gloss]:
    for sentence in text.sentences:
        if sentence.formulas and len(sentence.text) < 3 * WINDOW:
            yield from _Reading(text, passages, reach, sentence).glosses()


class _Reading:
    """Places are counted from the start of the sentence."""

    def __init__(self, text: Text, passages: Passages, reach: Reach, sentence: Sentence) -> None:
        self._text, self._passages, self._reach, self._sentence = text, passages, reach, sentence
        self._words = text.words
        self._phrases = self._find_phrases()

    def _find_phrases(self) -> list[_Phrase]:
        """Of two that overlap, the longer."""
        found = [
            _Phrase(kind, form, match)
            for form in _FORMS
            for kind in self._words.keys(f"gloss_{form}")
            for pattern in self._words.each(f"gloss_{form}.{kind}")
            for match in pattern.finditer(self._sentence.text)
        ]
        kept: list[_Phrase] = []
        for phrase in sorted(found, key=lambda each: -len(each.match[0])):
            start, end = phrase.match.span()
            if all(end <= other.match.start() or other.match.end() <= start for other in kept):
                kept.append(phrase)
        return sorted(kept[:_MOST_PHRASES], key=lambda each: each.match.start())

    def glosses(self) -> Iterator[Gloss]:
        for run in self._runs():
            frame = self._frame(run)
            subjects = self._formulas(frame, "subject") if frame else ()
            if frame and len(run) == 1:
                yield from self._glosses(run[0], frame, subjects)
            elif frame and len(run) == len(subjects):
                for phrase, subject in zip(run, subjects, strict=True):
                    yield from self._glosses(phrase, frame, (subject,))
            else:
                for phrase in run if len(run) > 1 else ():
                    if frame := self._frame([phrase]):
                        yield from self._glosses(phrase, frame, self._formulas(frame, "subject"))

    def _runs(self) -> list[list[_Phrase]]:
        """Nouns that are listed share their subjects out: "m and v are the mean and variance"."""
        runs: list[list[_Phrase]] = []
        for phrase in self._phrases:
            last = runs[-1][-1] if runs else None
            between = self._sentence.text[last.match.end() : phrase.match.start()] if last else ""
            if last and last.form == phrase.form == "noun" and self._is("joins", between):
                runs[-1].append(phrase)
            else:
                runs.append([phrase])
        return runs

    def _is(self, name: str, words: str) -> bool:
        return bool(self._words[f"gloss_clause.{name}"].search(words))

    def _frame(self, run: list[_Phrase]) -> re.Match[str] | None:
        if run[0].form == "statement":
            return run[0].match if self._is("ends", self._sentence.text[run[0].match.end() :]) else None
        masked = list(self._sentence.text)
        for phrase in self._phrases:
            start, end = phrase.match.span()
            masked[start:end] = (marks.NOUN if phrase.form == "noun" else marks.PHRASE) * (end - start)
        start, end = run[0].match.start(), run[-1].match.end()
        masked[start:end] = marks.HERE * (end - start)
        sentence = "".join(masked)
        for pattern in self._words.each(f"gloss_frame.{run[0].form}"):
            frame = pattern.search(sentence)
            if not frame:
                continue
            first, last = frame.span("subject")
            if first < last - 1 < start and self._is("singular", sentence[last:]):
                frame = pattern.match(sentence, last - 1) or frame  # "... of x and m is the mean".
                first, last = frame.span("subject")
            is_governed = first < start and self._is("governs", sentence[:first])
            if not is_governed and not (first > start and self._is("qualifies", sentence[last:])):
                return frame
        return None

    def _formulas(self, match: re.Match[str], role: str) -> tuple[int, ...]:
        if not match.groupdict().get(role):
            return ()
        start, end = (self._sentence.start + place for place in match.span(role))
        return tuple(n for n in self._text.formulas_in(start, end) if not self._text.is_spelt(n))

    def _value(self, match: re.Match[str], role: str) -> str:
        """In LaTeX."""
        if formulas := self._formulas(match, role):
            return spell(self._text.formulas[formulas[0]].tokens).rstrip(" .,;")
        numbers = (
            n for n in self._words.keys("numeral") if self._words[f"numeral.{n}"].fullmatch(match[role])
        )
        return str(next(numbers, match[role]))

    def _glosses(self, phrase: _Phrase, frame: re.Match[str], subjects: tuple[int, ...]) -> Iterator[Gloss]:
        text, sentence, match = self._text, self._sentence, phrase.match
        first, last = frame.span("subject")
        if first < match.start() and self._is("singular", sentence.text[last:]):
            subjects = subjects[-1:]  # "For any x, y is ..." lists nothing.
        if len(subjects) > 1 and phrase.form != "noun" and self._is("shares", sentence.text[match.end() :]):
            return
        if not subjects or not self._is_stated(phrase, frame, text.places[subjects[0]]):
            return
        place = text.places[subjects[0]]
        lasts = phrase.form == "noun" and not self._words["passage.conditional"].search(sentence.text)
        start, end = (sentence.start + each for each in frame.span())
        yield Gloss(
            phrase.kind,
            subjects,
            self._formulas(match, "of") or self._formulas(frame, "of"),
            tuple(self._value(match, role) for role in "ab" if match.groupdict().get(role)),
            range(start, end),
            range(sentence.start + match.start(), sentence.start + match.end()),
            self._reach.of_definition(place) if lasts else self._reach.of_hypothesis(place),
            text.quote(start, end),
            is_hedged=self._is_hedged(frame),
        )

    def _is_stated(self, phrase: _Phrase, frame: re.Match[str], place: int) -> bool:
        is_predicate = frame.start("subject") < phrase.match.start() and bool(frame.groupdict().get("verb"))
        if phrase.form == "statement":
            place, is_predicate = self._sentence.start + frame.start(), True
        end = self._sentence.start + frame.end()
        return stance_at(self._text, self._passages, place, end, is_predicate) == ("stated", True)

    def _is_hedged(self, frame: re.Match[str]) -> bool:
        lead = self._sentence.text[: frame.start("subject")]
        opened = max((each.end() for each in self._words["gloss_clause.opens"].finditer(lead)), default=0)
        return self._is("concludes", lead[opened:]) or self._is("conditions", self._sentence.text)
