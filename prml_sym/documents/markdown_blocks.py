"""Finds the code blocks and `math` fences of a Markdown text, as CommonMark has them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAY_HOLD_CODE = re.compile(r"```|~~~|(?:\A|\n[ \t>]*\n)[ >]*?(?: {4}|\t)")
_MATH = re.compile(r"math|\{math\}|katex|\{=(?:la)?tex\}")
_PROSE = re.compile(
    r"admonish|ad-\w+|\{(?:admonition|note|tip|hint|important|dropdown|exercise|solution|prf:\w+)\}"
)
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?|===) .*\n(?:[ \t]*\n|(?: {4}|\t).*\n?)*", re.MULTILINE)
_DEEPEST_FENCE = 3


class Block(NamedTuple):
    """Lines from `first` up to `last`, counted from 0. `content_last` leaves out a closing fence."""

    first: int
    last: int
    kind: Literal["code", "math"] = "code"
    content_last: int = 0


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt  # Slow to import, and most write-ups hold no code.

    return MarkdownIt("commonmark").disable(["inline", "reference", "lheading", "html_block"])


def blocks(text: str, first_line: int = 0, depth: int = 0) -> Iterator[Block]:
    if not _MAY_HOLD_CODE.search(text):
        return
    text = _ADMONITION.sub(lambda match: re.sub(r"(?m)^(?: {4}|\t)", "", match[0]), text)
    for token in _parser().parse(text if text.endswith("\n") else text + "\n"):
        if token.type not in ("fence", "code_block") or token.map is None:
            continue
        first, last = (first_line + line for line in token.map)
        content_last = first + 1 + token.content.count("\n")
        language = next(iter(token.info.split()), "")
        if _MATH.fullmatch(language):
            yield Block(first, last, "math", content_last)
        elif _PROSE.fullmatch(language) and depth < _DEEPEST_FENCE:
            yield Block(first, first + 1)
            yield from blocks(token.content, first + 1, depth + 1)
            yield Block(content_last, last)
        else:
            yield Block(first, last)
