"""LaTeX source as tokens that remember where they were typed."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import NamedTuple


class Token(NamedTuple):
    """A command with its backslash, one other character, or " " for a run of white space.

    A token that a macro produced has the place and width of the macro's use.
    """

    text: str
    line: int = 1
    column: int = 1
    width: int = 1


_TOKEN = re.compile(r"\\[a-zA-Z@]+|\\.|\s+|.", re.DOTALL)
_COMMAND_BEFORE_LETTER = re.compile(r"(\\[a-zA-Z@]+)\0(?=[a-zA-Z@])")


def split(source: str) -> list[str]:
    """The text of each token, with white space as typed."""
    return _TOKEN.findall(source)


def tokenize(source: str, line: int = 1, column: int = 1) -> tuple[Token, ...]:
    """The tokens of `source`, whose first character stands at `line` and `column`."""
    tokens: list[Token] = []
    add, build = (
        tokens.append,
        tuple.__new__,
    )  # Twice as fast as Token(...), and a cached run does little else.
    for text in split(source):
        width = len(text)
        add(build(Token, (" " if text.isspace() else text, line, column, width)))
        column += width
        if "\n" in text:
            line, column = line + text.count("\n"), width - text.rindex("\n")
    return tuple(tokens)


def join(texts: Iterable[str]) -> str:
    """LaTeX that splits into `texts` again, but for a space between a command and a letter."""
    return _COMMAND_BEFORE_LETTER.sub(r"\1 ", "\0".join(texts)).replace("\0", "")


def spell(tokens: Iterable[Token]) -> str:
    return join(token.text for token in tokens)


def retyped(source: str, at: Token) -> list[Token]:
    """The tokens of `source`, all in the place of `at`."""
    return [Token(text, at.line, at.column, at.width) for text in split(source)]
