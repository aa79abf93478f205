"""Gathers what is said of each formula: its voice, its signals, its reach and what it cites."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from prml_sym.check.prose import marks
from prml_sym.check.prose.changes import Changes
from prml_sym.check.prose.model import Cues, Signal
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.reach import Reach
from prml_sym.check.prose.references import references_in
from prml_sym.check.prose.stances import stance_at
from prml_sym.check.prose.text import WINDOW, Text
from prml_sym.check.prose.voices import SUPPOSING, Voiced

_STATEMENTS = marks.RELATIONS + marks.DISPLAY
_SHORT_SENTENCE = 80


def read_cues(text: Text, passages: Passages, voices: Sequence[Voiced], reach: Reach) -> Iterator[Cues]:
    changes = Changes(text, reach, voices)
    for number, (voiced, place) in enumerate(zip(voices, text.places, strict=True)):
        start = place - len(text.lead(place).rpartition(marks.DISPLAY)[2])
        end = place + 1 + len(voiced.trail)
        theorem = passages.theorem_stated_at(place)
        proof = theorem and theorem.proof
        states = text.mark(number) in _STATEMENTS
        yield Cues(
            voice=voiced.voice,
            signals=frozenset(_signals(text, passages, number, voiced) if states else ()),
            explains=voiced.explains,
            until=reach.of_hypothesis(place),
            passage_end=reach.of_equation(number),
            sure_until=changes.sure_until(number),
            theorem=text.formulas_in(proof.start, proof.end) if proof else range(0) if theorem else None,
            references=references_in(text, start, place),
            later_references=references_in(text, place + 1, end),
            variables=_variables(text, place, start, end) if states else (),
        )


def _signals(text: Text, passages: Passages, number: int, voiced: Voiced) -> Iterator[Signal]:
    words, place = text.words, text.places[number]
    sentence = text.sentence_at(place)
    is_first = marks.DISPLAY not in words["clause.more_displays"].sub("", text.lead(place))
    earlier = text.neighbour(sentence, -1).rpartition(marks.DISPLAY)[2] if is_first else ""
    is_last = not any(mark in voiced.trail for mark in _STATEMENTS) or not text.formulas[number].inline
    later = text.neighbour(sentence, 1) if is_last and marks.DISPLAY not in voiced.trail else ""
    # What leads up to the next display is about that one.
    trail = voiced.trail
    if marks.DISPLAY in trail and not words["clause.closes"].match(trail):
        trail = ""
    label = earlier if len(earlier) < _SHORT_SENTENCE and not any(m in earlier for m in _STATEMENTS) else ""
    places = {
        "signal_before": [voiced.lead],
        "signal_after": [voiced.trail],
        "signal_sentence": [voiced.lead, trail],
        "signal_nearby": [voiced.lead, trail, earlier],
        "signal_label": [label],
        "signal_next": [later],
        "signal_between": [_before_its_restatement(text, number)],
    }
    found: set[Signal] = {
        signal
        for table, pieces in places.items()
        for signal in words.keys(table)
        if any(piece and words[f"{table}.{signal}"].search(piece) for piece in pieces)
    }
    if text.formulas[number].inline:
        stance, is_sure = stance_at(text, passages, place, place + 1, is_predicate=False)
        found.update(["denied"] if stance == "denied" and (is_sure or voiced.voice == "assume") else ())
    if any(mark in voiced.trail for mark in _STATEMENTS) or voiced.voice != "plain":
        found.discard("located")
    is_supplied = "substituted" in found or voiced.voice in ("define", "assume")
    is_supplied |= "reason" in found and text.formulas[number].inline
    is_supplied |= bool(words["clause.operand"].search(f"{voiced.lead}{marks.HERE}{voiced.trail}"))
    is_condition = text.mark(number) == marks.BOUND and voiced.voice in SUPPOSING
    if words["clause.working"].search(voiced.lead) and not (is_supplied or is_condition):
        found.add("computed")
    follows_display = marks.DISPLAY in text.neighbour(sentence, -1)[-3:]
    is_set_apart = text.formulas[number].inline and marks.DISPLAY not in text.lead(place)
    is_told = voiced.voice in ("where", "define", "plain") or "mild" in found
    if is_set_apart and is_told and not follows_display and "computed" not in found:
        found.add("apart")
    part = passages.at(place).within("part")
    if part and voiced.voice == "plain" and "computed" not in found:
        found.update(["fresh"] * (marks.DISPLAY not in text.string[part.start : place]))
    is_spent = voiced.voice == "plain" and voiced.lead.rstrip().endswith(tuple(marks.RELATIONS))
    if (is_spent or voiced.voice in ("result", "goal")) and not found & {"to_solve"}:
        found.discard("imposed")
    yield from (signal for signal in found if not words[f"signal_unless.{signal}"].search(voiced.lead))
    reductio = passages.at(place).within("reductio")
    if reductio and (voiced.voice in SUPPOSING or reductio.start == sentence.start):
        yield "reductio"
    elif reductio:
        is_in_words = not any(mark in text.sentence_at(reductio.start).text for mark in _STATEMENTS)
        if is_in_words or words["passage.contradiction"].search(voiced.trail + later):
            yield "counterfactual"


def _before_its_restatement(text: Text, number: int) -> str:
    """The words from one display to the next, if that has the same left side."""
    place = text.places[number]
    later = text.string.find(marks.DISPLAY, place + 1, place + WINDOW)
    if text.formulas[number].inline or later < 0:
        return ""
    pair = (text.formulas[each] for each in (number, text.formulas_in(later, later + 1).start))
    return text.string[place + 1 : later] if len(set(map(marks.left_side, pair))) == 1 else ""


def _variables(text: Text, place: int, start: int, end: int) -> tuple[int, ...]:
    """Named in its own clause, or else earlier in its sentence, or in the one before after its displays."""
    sentence = text.sentence_at(place)
    if marks.DISPLAY in text.string[place + 1 : end]:
        end = place
    earliest = max(sentence.start, place - WINDOW)
    if sentence.number:
        before = text.sentences[sentence.number - 1]
        earliest = max(before.start + before.text.rfind(marks.DISPLAY) + 1, place - WINDOW)
    for first, last in ((start, place), (place, end), (earliest, start)):
        if phrases := list(text.words["clause.variables"].finditer(text.string, first, last)):
            return tuple(n for n in text.formulas_in(*phrases[-1].span()) if not text.is_spelt(n))
    return ()
