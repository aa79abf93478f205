"""A scope as one string of plain sentences, with a mark in the place of each formula."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from prml_sym.check.prose import marks
from prml_sym.check.prose.marks import BEGIN, DISPLAY, END, FORMULAS, ITEM, PARAGRAPH, SPELT
from prml_sym.check.prose.markup import without_marks, without_markup
from prml_sym.check.prose.words import Word, words_for
from prml_sym.documents.model import Formula
from prml_sym.latex.syntax.layout import source_text

WINDOW = 400
"""How far a cue may stand from its formula, in characters. It keeps the time linear."""
_FORMULA = re.compile(f"[{FORMULAS}{SPELT}]")
_STOP = re.compile(
    rf"{PARAGRAPH}|[。!?]+|\.(?=\)? [^a-z]|\)? ?(?:$|{PARAGRAPH})|[、-鿿])|(?<=[ぁ-鿿])\.|{DISPLAY}|∎"
)
_LABEL = re.compile(r"\((?:[a-h]|[ivx]{1,4})\)")
_LONGEST_QUOTE = 120


@dataclass(frozen=True)
class Sentence:
    number: int
    start: int
    end: int
    text: str
    """In lower case, without the mark of a list item."""
    formulas: range
    opens_paragraph: bool
    is_item: bool


class Text:
    def __init__(self, formulas: Sequence[Formula], title: str) -> None:
        self.formulas = formulas
        parts = [part for f in formulas for part in (without_marks(f.before), marks.stand_in(f))]
        heading = f"{without_marks(title)}.\n\n" if title else ""
        marked = without_markup("".join([heading, *parts, without_marks(formulas[-1].after)]))
        self.places: list[int] = []
        spelt = 0
        for mark in _FORMULA.finditer(marked):
            self.places.append(mark.start() - spelt)
            spelt += mark[0] == SPELT
        self.typed = marked.replace(SPELT, "")
        self.string = self.typed.replace("İ", "I").lower()
        self.words = words_for(self.string)
        self.sentences = list(self._sentences())
        self._starts = [sentence.start for sentence in self.sentences]
        self._split: dict[int, list[Word]] = {}

    @cached_property
    def definitions(self) -> dict[str, int]:
        """For each name, the first equation that has it alone on the left."""
        names = ((marks.name_defined(formula), number) for number, formula in enumerate(self.formulas))
        return {name: number for name, number in reversed(list(names)) if name}

    def mark(self, formula: int) -> str:
        return self.string[self.places[formula]]

    def is_spelt(self, formula: int) -> bool:
        return self.mark(formula) not in FORMULAS

    def formulas_in(self, start: int, end: int) -> range:
        return range(bisect_left(self.places, start), bisect_left(self.places, end))

    def last_formula_before(self, place: int) -> int | None:
        """None if no formula follows."""
        following = bisect_left(self.places, place)
        return None if following == len(self.places) else following - 1

    def sentence_at(self, place: int) -> Sentence:
        return self.sentences[max(bisect_right(self._starts, place) - 1, 0)]

    def neighbour(self, sentence: Sentence, step: int) -> str:
        at = sentence.number + step
        return self.sentences[at].text[:WINDOW] if 0 <= at < len(self.sentences) else ""

    def lead(self, place: int) -> str:
        """The sentence up to a place."""
        return self.string[max(self.sentence_at(place).start, place - WINDOW) : place]

    def trail(self, place: int) -> str:
        """The sentence after a place, as far as the next display that has words before it."""
        rest = self.string[place + 1 : min(self.sentence_at(place).end, place + WINDOW)]
        if self.string[place] == DISPLAY:
            rest = re.sub(rf"^(?:[^{DISPLAY}]{{0,3}}{DISPLAY})+", "", rest)
        return "".join(rest.partition(DISPLAY)[:2])

    def split(self, sentence: Sentence) -> list[Word]:
        if sentence.number not in self._split:
            self._split[sentence.number] = self.words.split(self.string, sentence.start, sentence.end)
        return self._split[sentence.number]

    def quote(self, start: int, end: int) -> str:
        """The author's words, with inline formulas as typed."""
        end = min(end, start + _LONGEST_QUOTE)
        characters = list(self.typed[start:end])
        for number in self.formulas_in(start, end):
            formula = self.formulas[number]
            if not self.is_spelt(number):
                typed = f"${source_text(formula.tokens).rstrip('.,;')}$" if formula.inline else "..."
                characters[self.places[number] - start] = typed
        return "".join(characters).strip(" ,.:;、。").removesuffix("...").strip()

    def _sentences(self) -> Iterator[Sentence]:
        start, number, opens = 0, 0, True
        for end in sorted({*self._stops(), len(self.string)}):
            piece = self.string[start:end]
            text = piece.lstrip(f" ,、{PARAGRAPH}{ITEM}")
            first, text = end - len(text), text.rstrip(f" {PARAGRAPH}")
            if text.strip(".。"):
                formulas = self.formulas_in(first, end)
                yield Sentence(number, first, first + len(text), text, formulas, opens, ITEM in piece)
                number, opens = number + 1, False
            start, opens = end, opens or PARAGRAPH in piece

    def _stops(self) -> Iterator[int]:
        for stop in _STOP.finditer(self.typed):
            start, end = stop.span()
            if stop[0] == DISPLAY:
                if self._ends_at_display(start):
                    yield end
            elif stop[0] != "." or not self._only_abbreviates(start):
                yield end
        for turn in self.words["sentence.second_half"].finditer(self.string):
            yield turn.start()

    def _only_abbreviates(self, place: int) -> bool:
        """The full stop of "i.i.d." may end its sentence too."""
        after = self.words["sentence.ends_too"].match(self.string, place + 1)
        if after and self.typed[after.start() : after.end()].strip().istitle():
            return False
        return bool(self.words["sentence.abbreviation"].search(self.string, max(place - 8, 0), place))

    def _ends_at_display(self, place: int) -> bool:
        following = self.typed[place + 1 : place + 40].lstrip(" ,、")
        if marks.ends_sentence(self.formulas[bisect_left(self.places, place)]):
            return True
        if following[:1].isupper() or following.startswith((BEGIN, END)) or _LABEL.match(following):
            return True
        is_cjk = "ぁ" <= following[:1] <= "鿿"
        return is_cjk and not self.words["sentence.goes_on"].match(following)
