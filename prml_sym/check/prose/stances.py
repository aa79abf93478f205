"""Whether a clause asserts what it says, denies or doubts it, or sets it as the goal."""

from __future__ import annotations

from typing import Literal

from prml_sym.check.prose.marks import DISPLAY
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.text import WINDOW, Text
from prml_sym.check.prose.voices import SUPPOSING, cues_before, lead_of, voice_after
from prml_sym.check.prose.words import Words

Stance = Literal["stated", "denied", "wanted"]


def stance_at(
    text: Text, passages: Passages, subject: int, end: int, is_predicate: bool
) -> tuple[Stance, bool]:
    """For the description that runs from the symbol at `subject` to `end`, and whether that is sure.

    A negation that may belong to something else denies the property, but not surely.
    """
    words, sentence = text.words, text.sentence_at(subject)
    lead = lead_of(text, passages, subject).rpartition(DISPLAY)[2]
    rest = text.string[subject : min(sentence.end, subject + WINDOW)]
    clause = lead[max((match.end() for match in words["stance.new_clause"].finditer(lead)), default=0) :]
    own_rest = (
        rest[: end - subject] + words["stance.clause_end"].split(rest[end - subject :])[0]
        if is_predicate
        else ""
    )
    if words["stance.denial_before"].search(clause) or words["stance.denial_after"].search(own_rest):
        return "denied", True
    if words["stance.doubt_before"].search(clause) or words["stance.doubt_after"].search(
        own_rest[end - subject :]
    ):
        return "denied", False
    if not is_predicate:
        return "stated", True
    if words["stance.retraction"].search(rest):
        return "denied", False
    if words["passage.two_ways"].search(sentence.text[: 2 * WINDOW]):
        return "wanted", False
    if _is_supposed(words, lead, rest):
        return "stated", True
    if sentence.text.endswith("?"):
        return "denied", True
    if words["stance.goal_before"].search(lead) or words["stance.goal_after"].search(rest):
        return "wanted", bool(words["stance.plain_goal"].search(lead + rest))
    is_argued = words["stance.argued"].match(text.string, end, min(sentence.end, end + 60))
    return ("wanted" if is_argued or passages.theorem_stated_at(subject) else "stated"), True


def _is_supposed(words: Words, lead: str, rest: str) -> bool:
    if voice_after(words, rest) in SUPPOSING:
        return True
    cues = cues_before(words, lead)
    if not cues or cues[-1].voice not in SUPPOSING or words["stance.goal_before"].search(lead, cues[-1].end):
        return False
    return cues[-1].voice != "case" or not words["stance.ends_condition"].search(lead, cues[-1].end)
