"""The cue that governs each formula. Only its own sentence counts, and the nearest cue wins."""

from __future__ import annotations

import re
from typing import NamedTuple

from prml_sym.check.prose.marks import DISPLAY, EQUATION, RELATIONS
from prml_sym.check.prose.model import Voice
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.references import is_asked
from prml_sym.check.prose.text import Text
from prml_sym.check.prose.words import Words

SUPPOSING: tuple[Voice, ...] = ("define", "where", "assume", "case")
_CLOSED = re.compile(r"[^\s,、].*[,、] ?$")
_HOLDS_RELATION = re.compile(f"[{RELATIONS}{DISPLAY}]")


class Cue(NamedTuple):
    end: int
    start: int
    voice: Voice


class Voiced(NamedTuple):
    voice: Voice
    explains: bool
    lead: str
    """The words that lead up to it, since the last display."""
    trail: str


def read_voices(text: Text, passages: Passages) -> list[Voiced]:
    return [_voiced(text, passages, number) for number in range(len(text.formulas))]


def cues_before(words: Words, lead: str) -> list[Cue]:
    """The last ends last and, of those that end together, is the longest."""
    found = [
        Cue(match.end(), match.start(), voice)
        for voice in words.keys("voice_before")
        for match in words[f"voice_before.{voice}"].finditer(lead)
    ]
    return sorted(found, key=lambda cue: (cue.end, -cue.start))


def voice_after(words: Words, trail: str) -> Voice | None:
    found = [
        (match.start(), -match.end(), voice)
        for voice in words.keys("voice_after")
        if (match := words[f"voice_after.{voice}"].search(trail))
    ]
    return min(found)[2] if found else None


def lead_of(text: Text, passages: Passages, place: int) -> str:
    """With the sentence that announces it, for a display that stands alone or an item of a list."""
    sentence, lead = text.sentence_at(place), text.lead(place)
    if intro := passages.intros.get(sentence.number):
        return f"{intro.text[-200:].rstrip(':.。')} {lead}"
    earlier = text.neighbour(sentence, -1)
    stands_alone = text.string[place] == DISPLAY and not lead.strip(f" {DISPLAY}")
    if stands_alone and text.words["sentence.points_ahead"].search(earlier[-60:]):
        return earlier.rpartition(DISPLAY)[2] + lead
    return lead


def _voiced(text: Text, passages: Passages, number: int) -> Voiced:
    words, formula, place = text.words, text.formulas[number], text.places[number]
    lead, trail = lead_of(text, passages, place), text.trail(place)
    own_lead = lead.rpartition(DISPLAY)[2]
    after = voice_after(words, trail)
    if not formula.inline and not text.lead(place).strip() and lead:
        after = after or voice_after(words, lead[-60:])
    cues = cues_before(words, lead)
    voice = after or _governing(words, cues, lead, trail, formula.inline)
    if voice == "goal" and cues and cues[-1].voice in ("where", "case") and len(lead) - cues[-1].end < 4:
        voice = cues[-1].voice
    clause = [cue.voice for cue in cues if cue.voice in ("where", "result", "goal")]
    explains = clause[-1:] == ["where"] and voice not in ("result", "goal")
    explains = explains and (formula.inline or voice != "plain")
    if formula.inline and own_lead != lead and words["clause.condition"].match(own_lead):
        if voice == "plain" and not _HOLDS_RELATION.search(own_lead) and len(own_lead) < 40:
            voice = "where"
        explains = explains or (voice in SUPPOSING and not words["clause.goes_on"].search(trail))
    if formula.statement and is_asked(words, lead) and voice not in ("where", "case", "define"):
        voice = "goal"
    elif formula.statement and voice == "result":
        voice = "goal" if words["voice_after.goal"].search(trail) else "plain"
    elif voice not in SUPPOSING and passages.theorem_stated_at(place):
        voice = "goal"
    return Voiced(voice, explains and voice != "goal", own_lead if own_lead.strip() else lead, trail)


def _governing(words: Words, cues: list[Cue], lead: str, trail: str, inline: bool) -> Voice:
    """A supposing word that has a clause of its own does not reach the formula after that clause."""
    for cue in reversed(cues):
        if cue.voice not in SUPPOSING:
            return cue.voice
        word, gap = lead[cue.start : cue.end], lead[cue.end :]
        own_gap = gap.rpartition(DISPLAY)[2]
        is_listed = bool(words["clause.list"].fullmatch(gap))
        if words["clause.preposition"].fullmatch(word) and not is_listed:
            continue
        is_weak = words["clause.weak"].fullmatch(word)
        worked = lead.rpartition(DISPLAY)[2] if is_weak else own_gap if cue.voice != "define" else ""
        if words["clause.working"].search(worked) and not (inline and cue.voice != "define"):
            return "plain"
        if words["clause.joins"].search(gap):
            return cue.voice
        if inline:
            ends_clause = _CLOSED.search(own_gap) and (
                cue.voice == "case" or words["clause.reason"].fullmatch(word)
            )
            return "result" if ends_clause and not (is_listed and _list_goes_on(words, trail)) else cue.voice
        if cue.voice in ("assume", "case") and _CLOSED.search(own_gap):
            return "result"
        if cue.voice == "case" and own_gap.strip(" ,:") and (is_listed or not _is_noun_phrase(own_gap)):
            return "result"
        if cue.voice == "where" and _CLOSED.search(own_gap) and not own_gap.startswith(","):
            return "plain"
        if EQUATION in own_gap and (cue.voice != "assume" or words["clause.reason"].fullmatch(word)):
            return "result" if cue.voice == "assume" else "plain"
        return cue.voice
    return "plain"


def _list_goes_on(words: Words, trail: str) -> bool:
    """In "if A, B, then C" B is a condition, and in "if A, B." it is the conclusion."""
    return bool(words["clause.goes_on"].search(trail))


def _is_noun_phrase(gap: str) -> bool:
    return not _HOLDS_RELATION.search(gap) and not gap.rstrip().endswith(":")
