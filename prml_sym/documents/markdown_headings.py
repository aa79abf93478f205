"""The heading on a line of Markdown, whether or not it is marked as one."""

from __future__ import annotations

import re

from prml_sym.documents import headings
from prml_sym.documents.delimiters import RELATION
from prml_sym.documents.events import Heading

_MARKED = re.compile(r"[ >]{0,6}(?:(?P<marks>#{1,6})(?![#!])|<h(?P<rank>[1-6])\b[^<>]{0,200}>)(?P<title>.*)")
_UNDERLINED = re.compile(r"(?P<title>[^\n]{1,200})\n {0,3}(?P<rule>={2,}|-{3,})[ \t]*(?=\n|\Z)")
_HOLDS_DISPLAY = re.compile(r"\$\$|\\begin|\\\[|<!--|\{/\*")
_ATTRIBUTES = re.compile(r" \{(?:[#.][^{}]{0,100}|-)\}[ \t]*$")
_BOLD_LEAD = re.compile(
    r"[ >]{0,6}(?:<details[^<>]{0,40}>\s?)?(?:\*{1,2}|_{1,2}|<(?:b|strong|summary)>)([^*_<\n]{1,80})"
)


def heading_at(text: str, start: int, end: int, at_top: bool) -> tuple[Heading | None, int]:
    """Also where the scan goes on: at `start`, if the line is to be read as prose too."""
    line = text[start:end]
    marked, holds_display = _MARKED.match(line), _HOLDS_DISPLAY.search(line)
    if marked:
        title = _ATTRIBUTES.sub("", _HOLDS_DISPLAY.split(marked["title"])[0]).strip(" #")
        return Heading(title, int(marked["rank"] or len(marked["marks"]))), start if holds_display else end
    is_more_than_title = holds_display or RELATION.search(line) or line.count("$") % 2 == 1
    if (ruled := _UNDERLINED.match(text, start)) and not is_more_than_title:
        return Heading(ruled["title"], 1 if "=" in ruled["rule"] else 2), ruled.end()
    bold = _BOLD_LEAD.match(line)
    return next(headings.unmarked(line, bold[1] if bold else None, at_top), None), start
