"""The equations that prose cites, and those that a problem asks the reader to show."""

from __future__ import annotations

import re
from collections.abc import Iterator

from prml_sym.check.prose.text import WINDOW, Text
from prml_sym.check.prose.words import Words

_REFERENCE = re.compile(
    r"\\(?:eq|c|C|auto)?ref ?\{([^}]*)\}|\( ?((?:[A-E]\.)?\d+(?:\.\d+)*\*?|\*+) ?\)"
    r"|(?:\b[Ee]qn?s?\.?|\b[Ee]quation|式) ?((?:[A-E]|\d+)(?:\.\d+)+)"
)


def references_in(text: Text, start: int, end: int) -> tuple[str, ...]:
    return tuple(_name(match) for match in _REFERENCE.finditer(text.typed, start, end))


def is_asked(words: Words, lead: str) -> bool:
    """After "show that", and not after "show, using"."""
    orders = list(words["problem.order"].finditer(lead))
    return bool(orders) and not words["problem.supplied"].search(lead, orders[-1].end())


def wanted_references(text: Text) -> Iterator[str]:
    words = text.words
    stated = [number for number, formula in enumerate(text.formulas) if formula.statement]
    following = stated[-1] + 1 if stated else 0
    while following < len(text.places) and text.is_spelt(following):
        following += 1
    end = text.places[following] if following < len(text.places) else len(text.string)
    for reference in _REFERENCE.finditer(text.typed, 0, end):
        stop = min(text.sentence_at(reference.start()).end, reference.end() + WINDOW)
        lead, trail = text.lead(reference.start()), text.string[reference.end() : stop]
        asked = is_asked(words, lead) and not words["problem.subject"].match(trail)
        asked_after = words["voice_after.goal"].search(trail) and not words["voice_after.quote"].search(trail)
        if asked or (asked_after and not references_in(text, reference.end(), stop)):
            yield _name(reference)


def _name(reference: re.Match[str]) -> str:
    return reference[1] or reference[2] or reference[3] or ""
