"""Finds where a formula ends.

One that is never closed ends where the text can no longer be part of it: at prose, at a heading or at the
next display. So it costs no other formula.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from prml_sym.documents import labels

_NUMBERED = "equation align alignat xalignat flalign gather multline eqnarray dmath IEEEeqnarray empheq"
_INNER = "aligned alignedat gathered split array cases numcases matrix pmatrix bmatrix vmatrix"
DISPLAY_ENVIRONMENTS = frozenset(
    ["displaymath", *_NUMBERED.split(), *(name + "*" for name in _NUMBERED.split())]
)
INNER_ENVIRONMENTS = frozenset(_INNER.split())
"""MathJax shows these as displays when they stand bare."""
INLINE_OPENERS = ("$", r"\(", r"\\(", "math")
RELATION = re.compile(r"[=<>≤≥≈]|\\(?:[lg]eq?q?|neq?|approx|sim|simeq|equiv|propto|coloneqq|in)(?![a-zA-Z])")
ENVIRONMENT = r"\\(?P<edge>begin|end)\s*\{(?P<environment>[^{}\n]{1,40})\}"

_CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]", r"\\(": r"\\)", r"\\[": r"\\]"}
_TEXT = r"\\(?:text[a-z]{0,6}|[mhf]box|tag\*?|(?:short)?intertext)\s?\{(?:[^{}]|\{[^{}]{0,80}\}){0,600}+\}"
_MARKS = rf"{_TEXT}|{ENVIRONMENT}|\\\\[\])]|\\[a-zA-Z]+|\\.|\$\$?|\n"
_MARK = {False: re.compile(_MARKS + "|%.*"), True: re.compile(_MARKS)}
_BLANK = re.compile(r"(?:[ \t>]*+\n)++")
_CJK = "\u3040-\u30fa\u4e00-\u9fff"
_PROSE_AFTER_BLANK = re.compile(
    rf"[ \t>*_]*+(?:[A-Z][a-z]+[ ,:.*]|[a-z]{{2,}},? [a-z$]|[a-z]{{3,}}\n|[{_CJK}])"
)
_PROSE = re.compile(rf"[ \t>]*+(?:(?:[A-Za-z][a-z]+,? ){{2}}[a-z]{{2,}}(?![^ ,.:\n])|[{_CJK}]{{3}})")
_BREAK = re.compile(r"[ \t]*+(?:#{1,6} |```|:::|<!--|\\(?:chapter|(?:sub)*section)\b)")
_DELIMITER = re.compile(r"\$\$?|\\{1,2}[\[\]]|\\(?:begin|end)\{[\w*]{1,40}\}")
_LOOK_AHEAD = 500
_LEAD_IN = re.compile(r"(?:\s|\\(?:label|tag)\{[^{}]*\}|\\(?:displaystyle|small|large|Large)|\{)*+")
_LINE_OF_MATH = re.compile(r"[ \t]*+\n?[^\n$]{0,200}?[=<>\\^_]|[^\n$]{1,200}\$\$")


class End(NamedTuple):
    content: int
    """The offset after the formula's last character."""
    resume: int
    closed: bool


def closer_of(opener: str) -> str:
    """An opener is a delimiter, or the name of an environment."""
    return _CLOSERS.get(opener) or rf"\end{{{opener}}}"


def find_end(text: str, start: int, opener: str, markdown: bool, alias: Callable[[str], str | None]) -> End:
    """`alias` gives the delimiter that a macro such as \\ee stands for."""
    closer, inline = closer_of(opener), opener in INLINE_OPENERS
    lead_in = skip(_LEAD_IN, text, start)
    opened: list[str] = []
    position, blank_end = start, -1
    while found := _MARK[markdown].search(text, position):
        here, position = found.span()
        mark: re.Match[str] | None = found
        if found[0] == "\n":
            after = skip(_BLANK, text, position)
            blank = after > position
            if (blank and inline and not opened) or _ends_at(text, after, blank, opener):
                return End(here, here, False)
            position, blank_end = after, after if blank else -1
            continue
        if (meaning := alias(found[0])) is not None:
            mark = _MARK[markdown].match(meaning)
        if mark is None:
            continue
        if mark["edge"] == "begin":
            if mark["environment"] in DISPLAY_ENVIRONMENTS and here > lead_in and opener != "$$":
                return End(here, here, False)
            opened.append(mark["environment"])
        elif mark["edge"] == "end":
            name = mark["environment"]
            if opened and (name == opened[-1] or name.rstrip("*") != opener.rstrip("*")):
                opened.pop()
            elif opener not in _CLOSERS and (name == opener or name in DISPLAY_ENVIRONMENTS):
                return End(here, position, True)
            elif name not in INNER_ENVIRONMENTS and name not in DISPLAY_ENVIRONMENTS:
                return End(here, here, False)
        elif mark[0] == "$$" and opener == "$":
            return End(here, here + 1, not text[here - 1].isspace())
        elif mark[0] == closer:
            opens_next = here == blank_end and closer == "$$" and _opens_display(text, position)
            return End(here, here, False) if opens_next else End(here, position, True)
        elif mark[0] == "$" and opener == "$$" and not text[position : position + 1].strip():
            return End(here, position, False)
        elif mark[0] in ("$$", opener) or (mark[0] == r"\[" and not markdown):
            return End(here, here, False)
    return End(len(text), len(text), False)


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    match = pattern.match(text, position)
    return match.end() if match else position


def _ends_at(text: str, line: int, after_blank: bool, opener: str) -> bool:
    """Words do stand bare in some displays. They end one only if its closer is not the next delimiter."""
    if not _leaves_math(text, line, after_blank, opener):
        return False
    following = _DELIMITER.search(text, line, line + _LOOK_AHEAD)
    if following is None or following[0] != closer_of(opener) or opener in INLINE_OPENERS:
        return True
    return opener == "$$" and _opens_display(text, following.end())


def _leaves_math(text: str, line: int, after_blank: bool, opener: str) -> bool:
    if _BREAK.match(text, line):
        return True
    if after_blank:
        return bool(_PROSE_AFTER_BLANK.match(text, line))
    return opener == "$$" and bool(_PROSE.match(text, line))


def _opens_display(text: str, position: int) -> bool:
    if labels.AFTER_DISPLAY.match(text, position):
        return False
    following = position + text.startswith("\n", position)
    return bool(_LINE_OF_MATH.match(text, position)) and not _leaves_math(text, following, True, "$$")
