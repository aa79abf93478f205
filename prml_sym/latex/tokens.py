"""LaTeX source as tokens that remember where they were typed."""

from __future__ import annotations

import re
from typing import NamedTuple


class Token(NamedTuple):
    """A command with its backslash, one other character, or " " for a run of white space.

    A token that a macro produced has the place and width of the macro's use.
    """

    text: str
    line: int = 1
    column: int = 1
    width: int = 1


_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)


def tokenize(source: str, line: int = 1, column: int = 1) -> tuple[Token, ...]:
    """The tokens of `source`, whose first character stands at `line` and `column`."""
    tokens = []
    for text in _TOKEN.findall(source):
        tokens.append(Token(" " if text.isspace() else text, line, column, len(text)))
        if "\n" in text:
            line, column = line + text.count("\n"), len(text) - text.rindex("\n")
        else:
            column += len(text)
    return tuple(tokens)
