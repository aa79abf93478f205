"""Reads `prml-sym:` comments. Whatever looks meant as a directive and is not one is an error."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from pathlib import PurePath
from typing import Literal

from prml_sym.documents.events import ExerciseChoice, RowChoice
from prml_sym.documents.formats import format_of
from prml_sym.documents.model import Directive
from prml_sym.documents.source import Source
from prml_sym.input_limits import LimitExceeded
from prml_sym.latex.tex.macros_input import MacroError
from prml_sym.latex.tex.tokens import Token
from prml_sym.results import Place, Problem

_RELATIONS: tuple[Literal["assume", "define"], ...] = ("assume", "define")
_MARKS: tuple[Literal["claim", "given", "skip"], ...] = ("claim", "given", "skip")
_WORDS = (*_RELATIONS, *_MARKS, "exercise")
_SPAN = r"([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3}))?"
_ROWS = re.compile(rf"this row|rows? ?{_SPAN}(?:(?: ?,| and) ?{_SPAN})*")
_OPENING = re.compile(
    r"[\s%-]*+(?P<name>(?i:p[a-z]{2,4}[-_ ]?s[a-z]{1,3}))\s*+(?P<colon>[:：]?)\s*+(?P<word>\w*)"
)
_EXERCISE_ID = re.compile(r"[0-9]+\.[0-9]+|\w[\w-]*")

_COMMENTS = {"tex": "% {}", "rst": ".. {}", "mdx": "{/* {} */}"}

ReadTokens = Callable[[int, int], Sequence[Token]]


def as_comment(path: str, text: str) -> str:
    """The directive `text`, such as "assume x > 0", as it is written in this kind of file."""
    return _COMMENTS.get(format_of(PurePath(path)), "<!-- {} -->").replace("{}", f"prml-sym: {text}")


def is_directive(text: str, start: int, end: int) -> bool:
    """Whether the comment whose text starts at `start` is meant as one, perhaps misspelt."""
    opening = _OPENING.match(text, start, end)
    if opening is None or not (opening["colon"] or opening["word"] in _WORDS):
        return False
    return bool(get_close_matches(opening["name"].lower(), ["prml-sym"], cutoff=0.8))


def read_directive(
    source: Source, start: int, end: int, read_tokens: ReadTokens
) -> Directive | ExerciseChoice | RowChoice | Problem | None:
    """What the comment whose text runs from `start` to `end` says, or None for an ordinary comment."""
    opening = _OPENING.match(source.text, start, end)
    if opening is None or not is_directive(source.text, start, end):
        return None
    word, place = opening["word"], source.place(opening.start("name"))
    if (opening["name"], opening["colon"]) != ("prml-sym", ":"):
        typed = opening["name"] + opening["colon"]
        return Problem(place, f"a directive cannot start with `{typed}`; did you mean `prml-sym:`?")
    if word not in _WORDS:
        return Problem(source.place(opening.start("word")), _unknown(word))
    rest = source.text[opening.end() : end]
    if word == "exercise":
        return _exercise(place, rest.strip())
    if word in _MARKS:
        return _mark(place, _MARKS[_MARKS.index(word)], " ".join(rest.split()))
    relation = rest.strip().strip("$")
    if not relation:
        return Problem(place, f"`{word}` needs a LaTeX relation after it")
    first = opening.end() + rest.index(relation)
    try:
        return Directive(
            place, _RELATIONS[_RELATIONS.index(word)], tuple(read_tokens(first, first + len(relation)))
        )
    except (MacroError, LimitExceeded) as error:
        return Problem(place, f"this directive cannot be read: {error}")


def _mark(
    place: Place, kind: Literal["claim", "given", "skip"], rest: str
) -> Directive | RowChoice | Problem:
    if not rest:
        return Directive(place, kind)
    spans = [range(int(first), int(last or first) + 1) for first, last in re.findall(_SPAN, rest)]
    if not (_ROWS.fullmatch(rest) and all(spans)):
        return Problem(place, f"`{kind}` takes nothing after it but `row 2`, `rows 2-4, 6` or `this row`")
    return RowChoice(place, kind, tuple(sorted({row for span in spans for row in span})))


def _unknown(word: str) -> str:
    if close := get_close_matches(word.lower()[:40], _WORDS, n=1, cutoff=0.5):
        return f"unknown directive `{word[:40]}`; did you mean `{close[0]}`?"
    return f"unknown directive `{word[:40]}`; the directives are {', '.join(_WORDS)}"


def _exercise(place: Place, name: str) -> ExerciseChoice | Problem:
    if not _EXERCISE_ID.fullmatch(name):
        return Problem(place, "`exercise` takes an id such as 7.3, or `none`, and never a path")
    return ExerciseChoice(place, None if name == "none" else name)
