"""The cue that governs each formula. Only its own sentence counts, and the nearest cue wins."""

from __future__ import annotations

import re
from typing import NamedTuple

from prml_sym.check.prose.marks import BOUND, DISPLAY, EQUATION, RELATIONS
from prml_sym.check.prose.model import Voice
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.references import is_asked
from prml_sym.check.prose.text import Text
from prml_sym.check.prose.words import Words

SUPPOSING: tuple[Voice, ...] = ("define", "where", "assume", "case")
_CLOSED = re.compile(r"[^\s,、].*[,、] ?$")
_HAS_COMMA = re.compile(r"[^\s,、].*[,、]")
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
    concludes = text.words["sentence.concludes"].search(earlier) and not _HOLDS_RELATION.search(earlier)
    if stands_alone and (concludes or text.words["sentence.points_ahead"].search(earlier[-60:])):
        return earlier.rpartition(DISPLAY)[2] + lead
    return lead


def _voiced(text: Text, passages: Passages, number: int) -> Voiced:
    words, formula, place = text.words, text.formulas[number], text.places[number]
    lead, trail = lead_of(text, passages, place), text.trail(place)
    if not formula.inline:
        lead = words["clause.more_displays"].sub(" ", lead)
        opening = lead.rpartition(DISPLAY)[2]
        if words["clause.sets_down"].search(opening) and not words["clause.worked_out"].search(opening):
            lead = words["clause.pointer"].sub("", lead)  # The display takes the place of "the following".
    own_lead = lead.rpartition(DISPLAY)[2]
    cues = cues_before(words, lead)
    is_announced = not formula.inline and not text.lead(place).strip(f" {DISPLAY}")
    after = voice_after(words, trail) or (voice_after(words, lead[-16:]) if is_announced else None)
    if after == "assume" and cues and cues[-1].voice == "result" and words["clause.obeys"].match(trail):
        after = "result"
    voice = after or _governing(words, cues, lead, trail, formula.inline)
    if voice == "goal" and cues and cues[-1].voice in ("where", "case") and len(lead) - cues[-1].end < 4:
        voice = cues[-1].voice
    clause = [cue.voice for cue in cues if cue.voice in ("where", "result", "goal")]
    explains = (
        clause[-1:] == ["where"]
        and voice != "result"
        and (formula.inline or voice != "plain" or after is not None)
    )
    if formula.inline and voice == "where" and own_lead == lead and words["clause.given_first"].match(lead):
        voice, explains = "case", False
    if formula.inline and own_lead != lead and words["clause.condition"].match(own_lead):
        if voice == "plain" and not _HOLDS_RELATION.search(own_lead) and len(own_lead) < 40:
            voice = "where"
        explains = explains or (voice in SUPPOSING and not words["clause.goes_on"].search(trail))
    if formula.inline and own_lead != lead and words["clause.used"].match(own_lead):
        voice, explains = "plain", True
    if formula.statement and is_asked(words, lead) and voice not in ("where", "case", "define"):
        voice = "goal"
    elif formula.statement and voice == "result":
        voice = "goal" if words["voice_after.goal"].search(trail) else "plain"
    elif passages.theorem_stated_at(place) and not formula.inline and _sets_up(words, voice, own_lead, trail):
        voice = "assume"
    elif passages.theorem_stated_at(place) and _concludes(words, voice, cues, lead, trail, formula.inline):
        voice = "goal"
    return Voiced(voice, explains and voice != "goal", own_lead, trail)


def _sets_up(words: Words, voice: Voice, lead: str, trail: str) -> bool:
    """A display in a theorem that its supposition ends with, or that its sentence goes on to speak of."""
    is_supposed = words["clause.opens_supposing"].match(lead) and not _HAS_COMMA.search(lead)
    if voice == "result":  # As in "consider a model that has", where nothing is concluded yet.
        results = (cue for cue in cues_before(words, lead) if cue.voice == "result")
        return bool(is_supposed) and all(words["clause.possesses"].match(lead, cue.start) for cue in results)
    return voice in ("plain", "quote") and bool(is_supposed or words["clause.speaks_of"].match(trail))


def _concludes(words: Words, voice: Voice, cues: list[Cue], lead: str, trail: str, inline: bool) -> bool:
    """Whether a formula in a theorem is its conclusion."""
    if voice == "assume":
        return bool(cues) and all(words["clause.obeys"].fullmatch(lead, c.start, c.end) for c in cues[-2:])
    return voice not in SUPPOSING and (voice == "result" or not inline or not _HOLDS_RELATION.search(trail))


def _governing(words: Words, cues: list[Cue], lead: str, trail: str, inline: bool) -> Voice:
    """The voice of the nearest cue that reaches the formula."""
    lead = words["clause.quantified"].sub(lambda aside: " " * len(aside[0]), lead)
    cues = [cue for cue in cues if lead[cue.start] != " "]
    for at in reversed(range(len(cues))):
        cue = cues[at]
        word, gap = lead[cue.start : cue.end], lead[cue.end :]
        if cue.voice not in SUPPOSING:
            return cue.voice
        is_next = words["clause.list"].fullmatch(gap) and (inline or cue.voice != "case" or gap.strip(" :"))
        if words["clause.preposition"].fullmatch(word) and not is_next:
            continue
        if at and cues[at - 1].voice == "result" and words["clause.obeys"].fullmatch(word):
            return "result"
        if _is_worked_out(words, cue, lead, inline):
            return "plain"
        is_over = cue.voice == "case" and not inline and words["clause.main"].search(gap)
        if (
            not is_over
            and words["clause.joins"].search(gap)
            and (inline or cue.voice != "case" or DISPLAY not in lead[: cue.start])
        ):
            return cue.voice
        return (
            _inline_voice(words, cue.voice, word, gap, trail)
            if inline
            else _display_voice(words, cue.voice, word, gap)
        )
    return "plain"


def _is_worked_out(words: Words, cue: Cue, lead: str, inline: bool) -> bool:
    """As after "if we expand" and "multiplying out, we write"."""
    if inline and cue.voice != "define":
        return False
    if words["clause.weak"].fullmatch(lead, cue.start, cue.end):
        return bool(words["clause.working"].search(lead.rpartition(DISPLAY)[2]))
    return cue.voice != "define" and bool(
        words["clause.working"].search(lead[cue.end :].rpartition(DISPLAY)[2])
    )


def _inline_voice(words: Words, voice: Voice, word: str, gap: str, trail: str) -> Voice:
    """In "if A, B, then C" B is a condition, and in "if A, B." it is the conclusion."""
    if voice != "case" and not words["clause.reason"].fullmatch(word):
        return voice
    if words["clause.list"].fullmatch(gap) and words["clause.goes_on"].search(trail):
        return voice
    return "result" if _HAS_COMMA.search(gap.rpartition(DISPLAY)[2]) else voice


def _display_voice(words: Words, voice: Voice, word: str, gap: str) -> Voice:
    """A supposing word that has a clause of its own does not reach the display after that clause."""
    own_gap = gap.rpartition(DISPLAY)[2]
    if voice == "define":
        return (
            "plain"
            if EQUATION in own_gap or (BOUND in own_gap and words["clause.main"].search(own_gap))
            else voice
        )
    if voice == "where":
        is_spent = EQUATION in own_gap or (_CLOSED.search(own_gap) and not own_gap.startswith(","))
        return "plain" if is_spent else voice
    if voice == "case" or words["clause.reason"].fullmatch(word):
        is_over = DISPLAY in gap or _HOLDS_RELATION.search(own_gap) or _HAS_COMMA.search(own_gap)
        announces = voice == "case" and own_gap.rstrip().endswith(":") and own_gap.strip(" :")
        has_subject = announces and not words["clause.unfinished"].search(own_gap)
        return "result" if is_over or has_subject else voice
    if own_gap.rstrip().endswith(tuple(RELATIONS)) and not words["clause.quantifier"].search(own_gap):
        return "plain"  # The word has had its relation, and nothing joins the display to that.
    return "result" if _CLOSED.search(own_gap) or words["clause.main"].search(own_gap) else voice
