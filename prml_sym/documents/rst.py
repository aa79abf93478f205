"""Scans reStructuredText as Sphinx takes it. It goes by lines, since docutils keeps no columns."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from prml_sym.documents import containers, headings, labels
from prml_sym.documents.delimiters import DISPLAY_ENVIRONMENTS, ENVIRONMENT
from prml_sym.documents.directives import is_directive
from prml_sym.documents.events import RUN_IN_LEVEL, Event, Heading, Include, Markup
from prml_sym.documents.fences import directive_kind
from prml_sym.documents.scanner import Scanner
from prml_sym.documents.source import Source
from prml_sym.latex.tex.macros import Macros
from prml_sym.results import Problem

_PARAGRAPH = r"(?:[^`\n]|\n(?![ \t]*+\n)){1,20000}+"
_MARK = re.compile(
    rf"\n|``{_PARAGRAPH}``|(?::(?P<role>[a-z][\w:-]{{0,30}}):)?`(?P<text>{_PARAGRAPH})`"
    rf"(?P<suffix>:math:|_{{1,2}})?|{ENVIRONMENT}|\\.|\$\$|(?P<misplaced>\.\. math::|:math:`)"
    r"|\$(?P<dollars>(?![\s$])(?:[^$`\n]|\n(?![ \t]*+\n)){1,2000}+)(?<!\s)\$(?![0-9])"
)
_ADORNMENT = r"(?P<rule>(?P<sign>[!-/:-@\[-`{-~])(?P=sign){2,}+|==|--)"
_TITLE = re.compile(
    rf"(?P<over>[!-/:-@\[-`{{-~]{{2,}}+[ \t]*+\n[ \t]*+)?"
    rf"(?P<title>\S.{{0,300}})\n{_ADORNMENT}[ \t]*+(?=\n|\Z)"
)
_LEAD = re.compile(r"[ \t]*+(?:(?:[-*+]|\(?(?:[0-9]{1,3}|[#a-z])[.)])[ \t]++){0,5}")
_EXPLICIT = re.compile(
    r"\.\.(?:[ \t]++|$)(?:(?P<name>[\w.+-]+(?::[\w.+-]+)*) ?::(?:[ \t]++|$)|(?P<note>\[\S+\]))?", re.MULTILINE
)
_OPTIONS = re.compile(r"(?:\n[ \t]++:[\w-]+:(?:[ \t].*)?(?=\n|\Z))*+")
_BEFORE_OPTIONS = re.compile(r".*(?:\n[ \t]++(?!:[\w-]+:)\S.*)*+")
_INDENT = re.compile(r"\n([ \t]*+)(?=\S)")
_TO_BLANK_LINE = re.compile(r"(?:.|\n(?![ \t]*+\n))*+")
_BOLD_LEAD = re.compile(r"\*{1,2}([^*\n]{1,80})")


@dataclass
class Style:
    """What holds from one file of a document to the next."""

    default_role: str = ""
    adornments: list[tuple[str, bool]] = field(default_factory=list)
    """A title's level is the order in which its adornment first appeared."""


class RstScanner(Scanner):
    is_markdown = True

    def __init__(self, source: Source, macros: Macros, style: Style, within: range | None = None) -> None:
        super().__init__(source, macros)
        self._style = style
        self._open: list[tuple[int, str]] = []
        """The indent and the closing prose of each container that is open."""
        if within is not None:
            self.position, self.text = within.start, source.text[: within.stop]

    def scan(self) -> Iterator[Event]:
        yield from self._line_start()
        yield from self.walk(_MARK, self._act)
        yield from self._close(0)

    def _act(self, mark: re.Match[str]) -> Iterator[Event]:
        opening = mark.start()
        if mark[0] == "\n":
            yield "\n"
            yield from self._line_start()
        elif mark["text"]:
            suffix = mark["suffix"] or ""
            role = mark["role"] or suffix.strip(":") or self._style.default_role
            if role == "math":
                yield from self.formula(*mark.span("text"), opening, inline=True)
            else:
                yield labels.role_as_prose("term" if "_" in suffix else role, mark["text"])
        elif mark["dollars"]:
            yield from self.formula(*mark.span("dollars"), opening, inline=True)
        elif mark[0] == "$$":
            yield from self.math("$$", opening)
        elif mark["edge"] == "begin" and mark["environment"] in DISPLAY_ENVIRONMENTS:
            yield from self.math(mark["environment"], opening)
        elif mark["misplaced"]:
            cause = "its closing ` is missing" if "`" in mark[0] else "it does not start its line"
            yield Problem(self.source.place(opening), f"this formula is not read: {cause}")
        elif mark[0][0] != "`":
            yield mark[0]

    def _line_start(self) -> Iterator[Event]:
        start, end = self.source.line_around(self.position)
        line = self.text[start:end]
        if not line.strip():
            return
        yield from self._close(_width(line[: len(line) - len(line.lstrip())]))
        lead = self.skip(_LEAD, start)
        indent = _width(self.text[start:lead])
        if literal := self._literal_block(start, indent):
            self.position = literal
        elif explicit := _EXPLICIT.match(self.text, lead):
            yield self.text[start:lead]
            yield from self._explicit(explicit, indent)
        elif (title := _TITLE.match(self.text, start)) and _underlines(title):
            adornment, known = (title["sign"], bool(title["over"])), self._style.adornments
            known += [adornment] * (adornment not in known)
            self.position = title.end()
            yield Heading(title["title"].strip(), min(known.index(adornment) + 1, RUN_IN_LEVEL - 1))
        elif self.text.startswith(">>> ", lead):
            self.position = self.skip(_TO_BLANK_LINE, lead)
        else:
            bold = _BOLD_LEAD.match(line.lstrip())
            yield from headings.unmarked(line.strip(), bold[1] if bold else None, at_top=False)

    def _close(self, indent: int) -> Iterator[str]:
        while self._open and self._open[-1][0] >= indent:
            yield self._open.pop()[1]

    def _block_end(self, start: int, indent: int) -> int:
        """The end of the last line that is indented further than `indent`."""
        lines = _INDENT.finditer(self.text, start)
        end = next((line.start() for line in lines if _width(line[1]) <= indent), len(self.text))
        return start + len(self.text[start:end].rstrip())

    def _literal_block(self, start: int, indent: int) -> int | None:
        """Its end, if this line opens one: it is indented, after a paragraph that ends in two colons."""
        before = self.text[max(start - 200, 0) : start]
        if not before.rstrip().endswith("::") or before[len(before.rstrip()) :].count("\n") < 2:
            return None
        first = self.source.line_around(start - len(before) + len(before.rstrip()) - 1)[0]
        lead = self.skip(_LEAD, first)
        outer = _width(self.text[first:lead])
        if self.text.startswith(".. ", lead) or not self.text[start].isspace() or indent <= outer:
            return None
        return self._block_end(start, outer)

    def _explicit(self, explicit: re.Match[str], indent: int) -> Iterator[Event]:
        opening, start = explicit.span()
        self.position = start
        name = (explicit["name"] or "").lower()
        if is_directive(self.text, opening + 2, len(self.text)):
            self.position = min(self._block_end(start, indent), self.skip(_BEFORE_OPTIONS, start))
            yield from self.comment(opening + 2, self.position)
        elif name and name != "default-role" and directive_kind(name) == "container":
            yield from self._container(name, indent)
        elif not explicit["note"]:
            is_empty = not name and not self.text[start : self.skip(_TO_BLANK_LINE, start)].strip()
            self.position = start if is_empty else self._block_end(start, indent)
            yield from self._leaf(name, opening, start, self.position)

    def _container(self, name: str, indent: int) -> Iterator[Event]:
        end = min(self.source.line_around(self.position)[1], len(self.text))
        title = self.text[self.position : end].strip()
        if not containers.takes_title(name) or "`" in title or "$" in title:
            title = ""
        if title or self.position == end:
            self.position = self.skip(_OPTIONS, end)
        yield from containers.opening(name, title)
        if name != "rubric":
            self._open.append((indent, containers.closing(name, title)))

    def _leaf(self, name: str, opening: int, start: int, end: int) -> Iterator[Event]:
        argument_end = min(self.skip(_BEFORE_OPTIONS, start), end)
        options = range(argument_end, min(self.skip(_OPTIONS, argument_end), end))
        argument, settings = self.text[start:argument_end].strip(), self.text[options.start : options.stop]
        if name == "math" or (name, argument) == ("raw", "latex"):
            first = start if name == "math" else options.stop
            yield from self.math_directive(opening, range(first, end), options)
        elif name == "default-role":
            self._style.default_role = argument
        elif name == "raw":
            yield Markup(self.source.place(opening), self.text[options.stop : end])
        elif (
            name == "include" and not argument.startswith("<") and not re.search(":literal:|:code:", settings)
        ):
            yield Include(self.source.place(opening), argument, "text")
        elif not name and re.match(r"math(?::|\s*\n)", self.text[start:end]):
            yield Problem(
                self.source.place(opening), "this is a comment; did you mean `.. math::`?", "warning"
            )


def _width(indent: str) -> int:
    return len(indent.expandtabs(8))


def _underlines(title: re.Match[str]) -> bool:
    """docutils takes an underline that is too short, with a warning, from four characters on."""
    return len(title["rule"]) >= min(len(title["title"].strip()), 4) and title["sign"] != "$"
