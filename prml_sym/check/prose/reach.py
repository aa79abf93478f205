"""How far what is said at a place holds. Where that is unclear, a hypothesis gets the shorter reach."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from prml_sym.check.prose import marks
from prml_sym.check.prose.passages import Passage, Passages
from prml_sym.check.prose.text import Sentence, Text
from prml_sym.check.prose.voices import SUPPOSING, Voiced


class Reach:
    """Each answer is the last formula reached, or None for the end of the scope."""

    def __init__(self, text: Text, passages: Passages, voices: Sequence[Voiced]) -> None:
        self._text, self._words, self._passages, self._voices = text, text.words, passages, voices
        self._conditional = [self._is_conditional(sentence) for sentence in text.sentences]
        self._runs = self._run_ends("passage.continues")
        self._close_runs = self._run_ends("passage.continues_case")
        self._withdrawn: dict[int, int] = {}
        self._find_withdrawals()
        self._cases_stated = sum(
            self._conditional[s.number] and self._is_in_statement(s) for s in text.sentences
        )
        self._inherited = dict(self._ends_inherited())

    def of_hypothesis(self, place: int) -> int | None:
        text = self._text
        sentence, passage = text.sentence_at(place), self._passages.at(place)
        end = min(passage.end, self._withdrawn.get(sentence.number, passage.end))
        if self._is_local(sentence, place):
            end = min(end, self._local_end(sentence, place))
        elif text.string[place] in marks.RELATIONS and self._words["passage.mention"].search(
            text.lead(place)
        ):
            end = place + 1
        end = min(end, self._inherited.get(sentence.number, end))
        return text.last_formula_before(end)

    def of_definition(self, place: int) -> int | None:
        passage = self._passages.at(place).within("example", "proof", "theorem")
        return self._text.last_formula_before(passage.end) if passage else None

    def of_equation(self, formula: int) -> int | None:
        """As a definition, unless it gives a value, marks out its case, or is only tried out."""
        place = self._text.places[formula]
        case = self._passages.at(place).within("case", "reductio")
        opens_case = case and not self._text.formulas_in(case.start, self._text.sentence_at(place).start)
        said = self._text.formulas[formula]
        is_tie = marks.ties_two_names(said) and self._passages.at(place).within("part", "case")
        if opens_case or (case and case.is_trial) or is_tie or marks.gives_value(said):
            return self.of_hypothesis(place)
        return self.of_definition(place)

    def of_remark(self, place: int) -> int | None:
        """Its sentence, and those that evidently go on from it."""
        return self._text.last_formula_before(self._runs[self._text.sentence_at(place).number])

    def _ends_inherited(self) -> Iterator[tuple[int, int]]:
        """What is said in the sentences that go on from an "if" ends with it."""
        end = 0
        for sentence in self._text.sentences:
            if sentence.end <= end:
                yield sentence.number, end
            elif self._is_local(sentence, sentence.start):
                end = self._runs[sentence.number]

    def _is_in_statement(self, sentence: Sentence) -> bool:
        return bool(sentence.formulas) and self._text.formulas[sentence.formulas[0]].statement

    def _is_conditional(self, sentence: Sentence) -> bool:
        return bool(self._words["passage.conditional"].search(sentence.text)) or any(
            self._voices[number].voice == "case" and self._text.mark(number) != marks.NAME
            for number in sentence.formulas
        )

    def _is_local(self, sentence: Sentence, place: int) -> bool:
        """Whether it stands under an "if", a "when" or a "for" that opens no case of its own."""
        if not self._conditional[sentence.number] or self._only_quantifies(sentence, place):
            return False
        passage = self._passages.at(place)
        if passage.kind == "case" and not self._text.formulas_in(passage.start, sentence.start):
            return False
        if self._words["passage.sets_up"].match(sentence.text):
            return False
        if self._words["passage.two_ways"].search(sentence.text):
            return True
        if self._passages.theorem_stated_at(place) or (
            self._is_in_statement(sentence) and self._cases_stated == 1
        ):
            return False
        # In "let A be such that ... if ...", and "assume x > 0 for all n", the supposition comes first.
        opening = self._words["passage.supposition"].search(sentence.text)
        condition = self._words["passage.conditional"].search(sentence.text)
        if opening and (not condition or opening.end() <= condition.start()):
            number = self._text.formulas_in(place, place + 1)
            is_chosen = self._words["passage.for_some"].search(self._text.lead(place))
            return bool(number) and self._voices[number[0]].voice == "case" and not is_chosen
        return True

    def _only_quantifies(self, sentence: Sentence, place: int) -> bool:
        """Its only condition is a "for all x, y", which sets up no case for what stands outside it."""
        text = self._text
        found = self._words["passage.for_all"].finditer(text.string, sentence.start, sentence.end)
        spans = [m.span() for m in found if all(map(self._confines_nothing, text.formulas_in(*m.span())))]
        if not spans or any(start <= place < end for start, end in spans):
            return False
        inside = {number for span in spans for number in text.formulas_in(*span)}
        cases = (n for n in sentence.formulas if self._voices[n].voice == "case" and text.formulas[n].inline)
        rest = self._words["passage.for_all"].sub("", sentence.text)
        return inside.issuperset(cases) and not self._words["passage.conditional"].search(rest)

    def _confines_nothing(self, number: int) -> bool:
        return self._text.mark(number) == marks.NAME or marks.is_a_whole_range(self._text.formulas[number])

    def _local_end(self, sentence: Sentence, place: int) -> int:
        text = self._text
        numbers = text.formulas_in(place, sentence.end)
        if numbers and self._voices[numbers[0]].explains and marks.DISPLAY in text.lead(place):
            return place + 1 + len(text.trail(place).removesuffix(marks.DISPLAY))
        has_sibling = any(self._conditional[max(sentence.number - 3, 0) : sentence.number])
        return (self._close_runs if has_sibling else self._runs)[sentence.number]

    def _run_ends(self, opener: str) -> list[int]:
        sentences = self._text.sentences
        ends = [sentence.end for sentence in sentences]
        for sentence in reversed(sentences[1:]):
            announces = self._words["sentence.points_ahead"].search(self._text.neighbour(sentence, -1))
            goes_on = self._words[opener].match(sentence.text) or (
                announces and sentence.text[0] == marks.DISPLAY
            )
            stops = self._conditional[sentence.number] or self._words["passage.release"].search(sentence.text)
            if goes_on and not stops and not sentence.is_item:
                ends[sentence.number - 1] = ends[sentence.number]
        return ends

    def _subjects(self, sentence: Sentence) -> set[str]:
        text = self._text
        supposed = (
            n for n in sentence.formulas if text.formulas[n].inline or self._voices[n].voice in SUPPOSING
        )
        return {letter for number in supposed for letter in marks.subject_of(text.formulas[number])}

    def _find_withdrawals(self) -> None:
        """A supposition that opened no case may still be taken back: "now suppose", "in general"."""
        words = self._words
        latest: dict[Passage, list[Sentence]] = defaultdict(list)
        about: dict[str, list[Sentence]] = defaultdict(list)
        set_up: dict[str, list[Sentence]] = defaultdict(list)
        for sentence in self._text.sentences:
            if self._is_in_statement(sentence) or self._passages.theorem_stated_at(sentence.start):
                continue
            text, passage = sentence.text, self._passages.of[sentence.number]
            outer = passage.parent if passage.parent and passage.start == sentence.start else passage
            adds = words["passage.addition"].search(text)
            in_turn = sentence.number not in self._passages.left_case and not adds
            releases = in_turn and words["passage.release"].search(text)
            turns = in_turn and words["passage.turn"].search(text)
            ended: list[Sentence] = []
            if releases and words["passage.induction"].match(releases[0]):
                # That ends the hypothesis about one n, and not the recurrence that it was about.
                releases = (
                    any(not words["passage.for_all"].search(each.text) for each in latest[outer][-1:])
                    and releases
                )
            if releases or words["passage.withdrawal"].search(text):
                ended += latest.pop(outer, [])
            elif turns and latest[outer] and words["passage.tentative"].search(latest[outer][-1].text):
                ended.append(latest[outer].pop())
            if releases or turns or (not adds and words["passage.anew"].search(text)):
                ended += [earlier for letter in self._subjects(sentence) for earlier in about.pop(letter, [])]
            if self._conditional[sentence.number]:
                ended += [
                    earlier for letter in self._subjects(sentence) for earlier in set_up.pop(letter, [])
                ]
            for earlier in ended:
                self._withdrawn.setdefault(earlier.number, sentence.start)
            if sentence.formulas and words["passage.supposition"].search(text):
                latest[passage].append(sentence)
            for letter in self._subjects(sentence):
                about[letter].append(sentence)
                if words["passage.sets_up"].match(text):
                    set_up[letter].append(sentence)
