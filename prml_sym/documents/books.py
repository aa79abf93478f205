"""Which book a title or some prose says that a write-up is about.

A wrong yes would bring the book's conventions to another's formulas, and a wrong no only leaves the choice to
the formulas. So a mention in prose counts only where its sentence says that this is the subject.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal

from prml_sym import profiles
from prml_sym.documents import headings
from prml_sym.profiles import citing

Book = Literal["prml", "other"]

OPENING_LENGTH = 1500
_NOT_WORDS = re.compile(
    r"\\(?:[a-zA-Z]*cite[a-zA-Z]*|footnote|url|label|ref|eqref)\*?(?:\[[^\]]{0,200}\])*"
    r"\{(?:[^{}]|\{[^{}]*\}){0,2000}\}"
    r"|\]\([^\s()]*\)|\w{3,5}://\S+|\[-?@[^\]]{0,200}\]|@[\w:-]+|[:{]cite\w*[:}]`[^`]*`|prml[-_]sym"
    r"|^[ \t]*\[\^?[^\]\n]{1,40}\]:.*|^[ \t]*\[[0-9]+\] .*",
    re.IGNORECASE | re.MULTILINE,
)
_MARKUP = re.compile(r"\\[a-zA-Z]+|\\\\|</?[a-z]+[^<>]{0,200}>|[{}*_~『』「」《》\[\]\"“”]")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.!?])\s+(?=[A-Z])(?<![Cc]f\. )|[。!?]|\n\s*\n")
_AUTHOR_AND_TITLE = re.compile(r"\b[A-Z][a-z]+(?:['’]s|,| et al\.?,?) [A-Z][a-z]+ [A-Za-z]+")


def _plain(text: str) -> str:
    return _MARKUP.sub(" ", _NOT_WORDS.sub(" ", unicodedata.normalize("NFKC", text))).replace("&", "and")


@cache
def _any_of(*phrases: str) -> re.Pattern[str]:
    spaced = (r"\s*".join(map(re.escape, phrase.split())) for phrase in phrases)
    edged = (
        r"(?<![a-z])" * phrase[0].isascii() + phrase + r"(?![a-z])" * phrase[-1].isascii()
        for phrase in spaced
    )
    return re.compile("|".join(edged), re.IGNORECASE)


def _has(text: str, phrases: Iterable[str]) -> bool:
    return _any_of(*phrases).search(text) is not None


def _names_ours(text: str) -> bool:
    return any(title.search(text) for title in profiles.titles("prml"))


def _names_another(text: str) -> bool:
    return _has(text, citing.OTHER_BOOKS) or citing.BISHOPS_OTHER.search(text) is not None


def _sentences(prose: str) -> Iterator[str]:
    body = citing.BIBLIOGRAPHY.split(prose, maxsplit=1)[0]
    return (" ".join(sentence.split()) for sentence in _SENTENCE_END.split(_plain(body)))


def mentions_one(text: str) -> bool:
    return _names_ours(text) or _names_another(text)


def in_title(title: str) -> Book | None:
    plain = " ".join(_plain(title[:OPENING_LENGTH]).split())
    if _names_another(plain):
        return "other"
    return "prml" if _names_ours(plain) and not _has(plain, citing.IN_PASSING) else None


def in_opening(title: str, prose: str) -> Book | None:
    """The first book that the opening words give as their subject."""
    for sentence in _sentences(prose[:OPENING_LENGTH]):
        if _has(sentence, citing.IN_PASSING):
            continue
        if _names_another(sentence):
            return "other"
        if _names_ours(sentence) and _has(sentence, citing.SUBJECT):
            return None if _AUTHOR_AND_TITLE.search(title) else "prml"
    return None


def credits_exercise(prose: str, exercise: str) -> bool:
    """Whether a sentence says that this exercise is the book's."""
    return _names_ours(prose) and any(
        _names_ours(sentence)
        and headings.exercise_named(sentence) == exercise
        and not (_has(sentence, citing.IN_PASSING) or _names_another(sentence))
        for sentence in _sentences(prose)
    )


def exercise_in_opening(prose: str) -> str | None:
    """The exercise that the first words pose, or say that they solve."""
    for sentence in _sentences(prose[:OPENING_LENGTH]):
        if (exercise := headings.exercise_named(sentence)) and not _has(sentence, citing.IN_PASSING):
            solves = _has(sentence, citing.SOLVING) or _names_ours(sentence)
            return exercise if solves or headings.is_title(sentence.rstrip("."), first=False) else None
    return None
