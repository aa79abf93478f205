"""What a heading says: which exercise it names, and which part of a solution it opens."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from prml_sym.documents.events import RUN_IN_LEVEL, TITLE_LEVEL, Heading

Part = Literal["statement", "solution", "aside"]

_EXERCISE = (
    r"(?:\b(?:exercises?|problems?|ex|prob|question|solutions?)"
    r"|演習問題|演習|練習問題|問題|問|习题|練習|练习|習題|연습문제)"
)
_NUMBER = r"[\s.:#~(\[-]{0,4}([0-9]{1,2})[.-]([0-9]{1,2})(?![0-9]|\.[0-9])"
_NAMED = re.compile(rf"(?:{_EXERCISE}|(?<=prml)(?:exercise|ex)){_NUMBER}", re.IGNORECASE)
_IN_FILE_NAME = re.compile(
    rf"{_EXERCISE}[ .-]?([0-9]{{1,2}})[ .-]([0-9]{{1,2}})(?![ .-]?[0-9])", re.IGNORECASE
)
_GRADED = re.compile(
    r"第? ?([0-9]{1,2})\.([0-9]{1,2})(?: ?[题題問]| ?\(\s*(?:基本|標準|難問|[★☆⋆ ]*)\)| ?[★☆⋆]| www\b)"
)
"""The book's marks of difficulty show that a bare number is an exercise's."""
_POSED = re.compile(rf"{_EXERCISE} ?[0-9]", re.IGNORECASE)
_SENTENCE_GOES_ON = re.compile(
    r"\)?\s*(?:,|(?!and \d|solution|answer)[a-z]|[でをとはにがもよか中的]|の(?!解))"
)
_NOTATION = re.compile(
    r"notation|convention|preliminar|set-?up|記法|記号|表記|準備|约定|记号|符号", re.IGNORECASE
)
_DECORATION = re.compile(r"\\[a-zA-Z]+|</?[a-z]+[^<>]{0,80}>|[{}*_$【】■]")
_LEAD = re.compile(r"(?:Solution|Proof|Answer|解答|解|証明|证明)[.:：]")
_END = r"\s*(?:$|[.:(\[])"
_PARTS: dict[Part, re.Pattern[str]] = {
    "solution": re.compile(
        r"(?:(?:my|the|show|worked) )?(?:solution|proof|answer|derivation|sol|soln|ans"
        r"|解答例?|回答|解説|証明|证明|答案|解|答え?)"
        rf"(?:{_END}| (?:to|of|for|[0-9]))|(?-i:A):?$",
        re.IGNORECASE,
    ),
    "statement": re.compile(
        rf"(?:the )?(?:problem(?: statement)?|question|statement|exercise|問題文?|问题|题目){_END}"
        r"|(?-i:Q):?$",
        re.IGNORECASE,
    ),
    "aside": re.compile(
        rf"(?:remarks?|notes?|hints?|参照|参考|補足|方針|注意?){_END}"
        r"|(?:part|step|case) \(?\w{1,3}\b|\(?[a-h]\)|\(\w{1,3}\)",
        re.IGNORECASE,
    ),
}


@lru_cache(maxsize=2048)
def plain_title(title: str) -> str:
    return " ".join(_DECORATION.sub(" ", unicodedata.normalize("NFKC", title[:300])).split())


@lru_cache(maxsize=2048)
def exercise_named(title: str) -> str | None:
    """A bare number names none: it may be a section's."""
    match = _NAMED.search(title) or _GRADED.match(title)
    return f"{int(match[1])}.{int(match[2])}" if match else None


def exercise_of_file(stem: str) -> str | None:
    match = _IN_FILE_NAME.search(unicodedata.normalize("NFKC", stem).replace("_", " "))
    return f"{int(match[1])}.{int(match[2])}" if match else None


def poses_problem(title: str) -> bool:
    """As "Problem" and "Exercise 2" do, though they name none of the book's."""
    return bool(_POSED.match(title)) or part_opened(title) == "statement"


def sets_notation(title: str) -> bool:
    return bool(_NOTATION.search(title))


@lru_cache(maxsize=2048)
def part_opened(title: str) -> Part | None:
    return next((part for part, pattern in _PARTS.items() if pattern.match(title.lstrip("[< "))), None)


def is_title(line: str, first: bool) -> bool:
    """Whether a plain line is an exercise's title. Only the first of a file may start with other words."""
    match = _NAMED.search(line)
    if match is None or len(line) > 100 or _SENTENCE_GOES_ON.match(line, match.end()):
        return False
    if first:
        return not (line[: match.start()].strip() and line.endswith((".", "。", ":", ",")))
    return match.start() == 0 and len(line) - match.end() < 30 and not line.endswith((".", "。"))


def is_label(line: str) -> bool:
    """Whether a plain line is no more than "Solution", "Problem" or the like. A lone A may be a formula."""
    return 1 < len(line) <= 20 and part_opened(line) in ("solution", "statement") and " of " not in line


def unmarked(line: str, bold: str | None, at_top: bool) -> Iterator[Heading]:
    """The title or label, if any, in a line or its bold lead-in. Its text stays in the prose."""
    title = plain_title(bold or line) if bold or len(line) <= 200 else ""
    if at_top and is_title(title, first=True) and "=" not in line:
        yield Heading(title, TITLE_LEVEL)
    elif is_label(title) or is_title(title.rstrip(".") if bold else title, first=False):
        yield Heading(title, RUN_IN_LEVEL)
    elif lead := _LEAD.match(line):
        yield Heading(lead[0], RUN_IN_LEVEL)
