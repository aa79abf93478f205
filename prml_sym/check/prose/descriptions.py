"""Gathers what words say of symbols: before a name ("the matrix A") and after it ("A is symmetric")."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from prml_sym.check.prose import marks
from prml_sym.check.prose.clauses import PUNCTUATION, Clauses, Names, is_unknown
from prml_sym.check.prose.model import Description, Property
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.phrases import KINDS, OF_MATRICES, Found, doubted, head_of, properties_of
from prml_sym.check.prose.predicates import Said, predicate_of
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.stances import Stance, stance_at
from prml_sym.check.prose.text import Sentence, Text
from prml_sym.check.prose.words import Word

_PLAIN = ("determiner", "copula", "and", "filler", "adverb", "noun", "carrier", "named", "random", "real")


@dataclass
class Described:
    descriptions: list[Description] = field(default_factory=list)
    unread: dict[int, list[Word]] = field(default_factory=dict)
    """For each sentence, the words that are part of no description."""


def read_descriptions(text: Text, passages: Passages, reach: Reach) -> Described:
    described = Described()
    for sentence in text.sentences:
        reading = _Reading(text, passages, reach, sentence)
        described.descriptions += reading.descriptions()
        described.unread[sentence.number] = reading.unread()
    return described


class _Reading:
    def __init__(self, text: Text, passages: Passages, reach: Reach, sentence: Sentence) -> None:
        self._text, self._passages, self._reach, self._sentence = text, passages, reach, sentence
        self._clauses = Clauses(text, sentence)
        self._read: set[int] = set()
        self._last_predicate: Found = {}

    def unread(self) -> list[Word]:
        return [word for at, word in enumerate(self._clauses.words) if at not in self._read]

    def descriptions(self) -> Iterator[Description]:
        clauses = self._clauses
        all_names = list(clauses.names())
        waiting: list[Names] = []
        for names in all_names:
            # In "the gain g and the signal s are random", the first waits for the predicate.
            if not (waiting and waiting[-1].end == names.start - 1 and clauses[names.start - 1].has("and")):
                waiting = []
            if found := self._attributes(names):
                yield from self._describe([names], Said(found, names.end), is_predicate=False)
            if said := predicate_of(clauses, names):
                self._last_predicate = said.properties
                shared = [] if clauses[names.end].has("singular", "determiner") else waiting
                yield from self._describe([*shared, names], said, is_predicate=True)
            waiting = [*waiting[-8:], names] if not said and clauses.heads_clause(names.start) else []
        yield from self._strays(all_names)

    def _subjects(self, names: Names) -> tuple[int, ...]:
        return self._clauses.formulas(self._clauses.words[names.first : names.end])

    def _attributes(self, names: Names) -> Found:
        clauses = self._clauses
        phrase = clauses.words[names.start : names.first]
        if not phrase:
            return {}
        if len(phrase) == 1 and self._text.words["clause.order"].fullmatch(phrase[0].text):
            return {}  # "Set N = ..." names no set.
        if is_unknown(phrase[-1]):
            # An unknown word before a name is as likely a verb, unless something shows a noun.
            is_subject = clauses.heads_clause(names.start) and clauses[names.end].has("copula", "topic")
            is_noun = phrase[0].has("determiner") or clauses[names.start - 1].has("quantifier") or is_subject
            is_verb = self._text.words["clause.verb_ending"].fullmatch(phrase[-1].text)
            return {"unknown": True} if is_noun and not is_verb else {}
        found = properties_of(phrase)
        restriction = clauses.words[names.end : clauses.end_of_clause(names.end)]
        is_restricted = clauses[names.end].has("restriction") and not clauses.formulas(restriction[:4])
        before = clauses[names.start - 1]
        is_qualified = before.has("negation_after") or (
            before.has("possessive") and is_unknown(clauses[names.start - 2])
        )
        if found and (is_restricted or is_qualified):
            found["unknown"] = True
        if self._text.words["clause.likewise"].search(self._text.lead(phrase[0].start)):
            found.update(self._last_predicate)
        return found

    def _describe(self, phrases: list[Names], said: Said, is_predicate: bool) -> Iterator[Description]:
        text, clauses = self._text, self._clauses
        subjects = tuple(number for names in phrases for number in self._subjects(names))
        start, end = phrases[0].start, min(said.end, len(clauses.words))
        self._read.update(range(start, end))
        place, last = text.places[subjects[0]], clauses[end - 1].end
        stance, is_sure = stance_at(text, self._passages, place, last, is_predicate)
        if not is_predicate and (clauses[start].has("the") or clauses[end].has("copula", "topic")):
            stance, is_sure = "stated", True  # It is taken for granted, whatever is denied of it.
        found = self._fitted(said.properties, phrases[-1], subjects)
        if len(subjects) == 1 and self._is_spelt_out(subjects[0], is_predicate):
            found = {name: found[name] for name in found if name != "unknown"} or {"named": True}
        if not is_sure and found.keys() - {*KINDS, "arbitrary", "real"}:
            found = {**found, "unknown": True}
        quote = text.quote(clauses[start].start, last)
        strange = [word for word in clauses.words[start:end] if self._is_strange(word, subjects)]
        if "unknown" in found and is_sure and self._are_of_chance(strange, subjects):
            found = {("distributed" if name == "unknown" else name): found[name] for name in found}
        for name, affirmed in found.items():
            own: Stance = "denied" if not affirmed else "stated" if name in KINDS else stance
            if name == "depends" and not affirmed and stance != "stated":
                continue
            description = self._description(subjects, name, own, quote, said.objects)
            yield replace(description, strange=tuple(word.start for word in strange))

    def _is_strange(self, word: Word, subjects: tuple[int, ...]) -> bool:
        if word.text in marks.FORMULAS:
            return self._clauses.formulas([word])[0] not in subjects
        is_plain = word.has(*_PLAIN) and not word.has("unknown", "shape", "confines", "derived")
        return not is_plain and word.text not in PUNCTUATION

    def _are_of_chance(self, strange: list[Word], subjects: tuple[int, ...]) -> bool:
        """A variable may take any value, though it is Gaussian. A Gaussian p(x) is another matter."""
        words, formulas = self._text.words, self._text.formulas
        is_law = any(words["clause.law"].fullmatch(word.text) for word in strange)
        rest = (word for word in strange if not (word.text in marks.FORMULAS or word.has("preposition")))
        is_call = any(token.text == "(" for n in subjects for token in marks.outside_scripts(formulas[n]))
        return is_law and not is_call and all(words["clause.of_laws"].fullmatch(word.text) for word in rest)

    def _description(
        self, subjects: tuple[int, ...], name: Property, stance: Stance, quote: str, objects: tuple[int, ...]
    ) -> Description:
        place = self._text.places[subjects[0]]
        lasts = name in KINDS and stance == "stated"
        until = self._reach.of_definition(place) if lasts else self._reach.of_hypothesis(place)
        return Description(subjects, name, stance, until, quote, objects if name == "depends" else ())

    def _fitted(self, found: Found, names: Names, subjects: tuple[int, ...]) -> Found:
        """A property must suit what it is said of: a symmetric kernel is no symmetric matrix."""
        text = self._text
        noun = head_of(self._clauses.words[names.start : names.first])
        is_capital = all(marks.is_capital(text.formulas[number]) for number in subjects)
        is_matrix = "matrix" in found or (noun.has("matrix", "square_role") if noun else is_capital)
        is_mutual = "orthogonal" in found and len(subjects) > 1 and "matrix" not in found and not noun
        if is_mutual or (not is_matrix and not found.keys().isdisjoint(OF_MATRICES)):
            found = doubted(found)
        if "set" in found and not is_capital:
            found = {name: found[name] for name in found if name != "set"} or {"named": True}
        return found

    def _is_spelt_out(self, subject: int, is_predicate: bool) -> bool:
        """A formula says what the words say: one in their sentence, or an earlier one that they recall."""
        defined = self._text.definitions.get(marks.name_of(self._text.formulas[subject]))
        if defined is None or defined >= self._sentence.formulas.stop:
            return False
        return not is_predicate or defined > subject

    def _strays(self, all_names: list[Names]) -> Iterator[Description]:
        """Chance, dependence or a sign is spoken of in a way that was not followed. Any name may be meant."""
        clauses, words = self._clauses, self._text.words
        if not all_names:
            return
        everyone = tuple(number for names in all_names for number in self._subjects(names))
        quote = self._text.quote(self._sentence.start, self._sentence.end)
        if words["clause.either_sign"].search(self._sentence.text):
            yield self._description(everyone, "signed", "stated", quote, ())
        stray: dict[Property, tuple[int, ...]] = {}
        for at, word in enumerate(clauses.words):
            if at in self._read or not word.has("at_random", "varying"):
                continue
            start = at
            while start > at - 8 and not (
                clauses[start - 1].text in PUNCTUATION or clauses[start - 1].has("opener")
            ):
                start -= 1
            before = clauses.formulas([each for each in clauses.words[start:at] if each.text == marks.NAME])
            if before and not any(each.has("negation", "of") for each in clauses.words[start:at]):
                stray.setdefault("random" if word.has("at_random") else "depends", before[:1])
        for name, subjects in stray.items():
            others = tuple(number for number in everyone if number > subjects[-1])
            if name == "depends" and not others:
                continue
            yield self._description(subjects, name, "stated", quote, others)
            yield self._description(subjects, "unknown", "stated", quote, ())
