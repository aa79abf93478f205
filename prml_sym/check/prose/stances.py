"""Whether a clause asserts what it says, denies or doubts it, or sets it as the goal."""

from __future__ import annotations

from typing import Literal

from prml_sym.check.prose.marks import DISPLAY
from prml_sym.check.prose.passages import Passages
from prml_sym.check.prose.text import WINDOW, Text
from prml_sym.check.prose.voices import SUPPOSING, cues_before, lead_of, voice_after

Stance = Literal["stated", "denied", "wanted"]


def stance_at(text: Text, passages: Passages, subject: int, end: int, is_predicate: bool) -> Stance:
    """For the clause about the symbol at `subject`, whose description runs to `end`."""
    words, sentence = text.words, text.sentence_at(subject)
    lead = lead_of(text, passages, subject).rpartition(DISPLAY)[2]
    rest = text.string[subject : min(sentence.end, subject + WINDOW)]
    clause = lead[max((match.end() for match in words["stance.new_clause"].finditer(lead)), default=0) :]
    own_rest = words["stance.clause_end"].split(rest, maxsplit=1)[0]
    if words["stance.doubt_before"].search(clause) or (
        is_predicate and words["stance.doubt_after"].search(own_rest)
    ):
        return "denied"
    if not is_predicate:
        return "wanted" if words["stance.sought"].search(clause) else "stated"
    cues = cues_before(words, lead)
    after = voice_after(words, rest)
    voice = after if after in SUPPOSING else cues[-1].voice if cues else "plain"
    goals = [match.end() for match in words["stance.goal_before"].finditer(lead)]
    is_supposed = voice in SUPPOSING and (after in SUPPOSING or not goals or cues[-1].start >= goals[-1])
    if is_supposed and voice == "case" and after is None:
        is_supposed = not words["stance.ends_condition"].search(lead, cues[-1].end)
    if words["passage.two_ways"].search(sentence.text[: 2 * WINDOW]):
        return "wanted"
    if is_supposed:
        return "stated"
    if sentence.text.endswith("?"):
        return "denied"
    is_argued = words["stance.argued"].match(text.string, end, min(sentence.end, end + 60))
    is_asked = goals or words["stance.goal_after"].search(rest)
    return "wanted" if is_asked or is_argued or passages.theorem_stated_at(subject) else "stated"
