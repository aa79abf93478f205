"""Finds the blocks of a Markdown text: code, fences of mathematics, and the edges of containers."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from prml_sym.documents.fences import Fence, read_fence
from prml_sym.documents.formats import Format

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_MAY_HOLD_CODE = re.compile(r"```|~~~|(?:\A|\n[ \t>]*\n)[ >]*?(?: {4}|\t)")
_ADMONITION = re.compile(r"^(?:!!!|\?\?\?\+?|===) (\S.*)\n((?:[ \t]*\n|(?: {4}|\t).*\n?)*)", re.MULTILINE)
_COLON_FENCE = re.compile(r"[ \t>]*+(?:[-*+] |[0-9]+\. )?(:{3,}+|/{3,}+(?= |$))(.*)")
_OPTION = re.compile(r"[ \t>]*+:[\w-]+:(?:\s|$)")
_HEADING = re.compile(r"[ \t>]*+#{1,6} (.*)")
_DISPLAY = re.compile(r"\$\$|\\begin\{|\\\[|(?:```|~~~) ?\{?math")
_DEEPEST = 12
_CODE = Fence("code")
_END = Fence("end")


class Block(NamedTuple):
    """Lines from `first` up to `last`, counted from 0. A container's body lies after `last`."""

    first: int
    last: int
    fence: Fence
    body: range = range(0)
    """The lines after its options, up to its closing fence."""
    closed: bool = True


@cache
def _parser(indented_code: bool) -> MarkdownIt:
    from markdown_it import MarkdownIt  # Slow to import, and most write-ups hold no code.

    unused = ["inline", "reference", "lheading", "html_block"]
    return MarkdownIt("commonmark").disable(unused if indented_code else [*unused, "code"])


def blocks(text: str, dialect: Format) -> list[Block]:
    fenced = list(_fenced(text, dialect, 0, 0))
    if ":::" not in text and "///" not in text:
        return fenced
    hidden = {line for block in fenced for line in range(block.first, block.last)}
    return [*fenced, *_colon_fenced(text.split("\n"), hidden)]


def _fenced(text: str, dialect: Format, offset: int, depth: int) -> Iterator[Block]:
    if depth > _DEEPEST:
        return
    line, counted = offset, 0
    for admonition in _ADMONITION.finditer(text):
        line, counted = line + text.count("\n", counted, admonition.start()), admonition.start()
        inner = re.sub(r"(?m)^(?: {4}|\t)", "", admonition[2])
        end = line + 1 + len(inner.removesuffix("\n").split("\n")) * bool(inner)
        yield Block(line, line + 1, read_fence(admonition[1], dialect, is_box=True))
        yield from _fenced(inner, dialect, line + 1, depth + 1)
        yield Block(end, end, _END)
    text = _ADMONITION.sub(lambda match: "\n" * match[0].count("\n"), text)
    if not _MAY_HOLD_CODE.search(text):
        return
    for token in _parser(dialect != "mdx").parse(text if text.endswith("\n") else text + "\n"):
        if token.type not in ("fence", "code_block") or token.map is None:
            continue
        first, last = (offset + line for line in token.map)
        if token.type == "code_block":
            yield Block(first, last, _CODE)
            continue
        fence, lines = read_fence(token.info, dialect), token.content.split("\n")[:-1]
        options = _option_lines(lines, 0) if fence.takes_options else 0
        body = range(first + 1 + options, first + 1 + len(lines))
        if fence.kind == "container":
            yield Block(first, body.start, fence)
            yield from _fenced("\n".join(lines[options:]), dialect, body.start, depth + 1)
            yield Block(body.stop, last, _END)
        elif _swallows_mathematics(fence, token.markup, token.content, has_closer=last > body.stop):
            yield Block(first, body.start, fence, closed=False)
            rest = token.content + token.markup * (last > body.stop)
            yield from _fenced(rest, dialect, first + 1, depth + 1)
        else:
            yield Block(first, last, fence, body)


def _swallows_mathematics(fence: Fence, markup: str, content: str, has_closer: bool) -> bool:
    """A fence that lacks its closer runs on to the end of the text, or to the closer of the next fence."""
    opens_another = re.search(rf"(?m)^ {{0,3}}{markup} ?[{{\w]", content) is not None
    if fence.kind == "math":
        return opens_another or (not has_closer and "\n\n" in content.strip())
    return (opens_another or not has_closer) and _DISPLAY.search(content) is not None


def _option_lines(lines: Sequence[str], start: int) -> int:
    """How many lines of options open a directive's content, as `:key: value` or between rules."""
    ahead = [line.strip(" \t>") for line in lines[start : start + 50]]
    if ahead[:1] == ["---"] and "---" in ahead[1:]:
        return ahead.index("---", 1) + 1
    return next((count for count, line in enumerate(ahead) if not _OPTION.match(line)), len(ahead))


def _colon_fenced(lines: Sequence[str], hidden: set[int]) -> Iterator[Block]:
    """Pandoc's nest at any length, so they are paired here: one with nothing after it closes the last."""
    leaf: Block | None = None
    for number, line in enumerate(lines):
        if number in hidden or not (match := _COLON_FENCE.match(line)):
            continue
        info = match[2].strip(" \t:")
        if leaf and not info:
            yield leaf._replace(last=number + 1, body=range(leaf.last, number), closed=True)
            leaf = None
        elif not info:
            yield Block(number, number + 1, _END)
        elif leaf is None or leaf.fence.kind == "math":
            yield from [leaf] if leaf else []
            fence = read_fence(info, "markdown", is_box=True)
            last = number + 1 + (_option_lines(lines, number + 1) if fence.takes_options else 0)
            leaf = Block(number, last, fence, closed=False)
            if fence.kind == "container":
                yield _with_heading_as_title(Block(number, last, fence), lines)
                leaf = None
    yield from [leaf] if leaf else []


def _with_heading_as_title(block: Block, lines: Sequence[str]) -> Block:
    """Quarto names a theorem or a callout by a heading, which starts no section."""
    if block.fence.titled_by_heading:
        for number, line in enumerate(lines[block.last : block.last + 3], block.last):
            if heading := _HEADING.match(line):
                return block._replace(last=number + 1, fence=block.fence._replace(argument=heading[1]))
            if line.strip(" \t>"):
                break
    return block
