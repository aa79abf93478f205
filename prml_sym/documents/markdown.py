"""Scans Markdown as GitHub, MathJax blogs, mdBook, GitBook and notebooks take it.

Markdown's own rules would cut formulas up (a row that starts with `+` is a list), so the raw text is scanned.
A code block counts only where the scan reaches it outside a formula.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from prml_sym.documents import headings, markdown_escapes, metadata
from prml_sym.documents.delimiters import DISPLAY_ENVIRONMENTS, ENVIRONMENT, INNER_ENVIRONMENTS, RELATION, End
from prml_sym.documents.directives import is_directive
from prml_sym.documents.events import RUN_IN_LEVEL, TITLE_LEVEL, Event, Heading, Include, Title
from prml_sym.documents.markdown_blocks import Block, blocks
from prml_sym.documents.scanner import Scanner
from prml_sym.documents.source import Source
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_definitions import DEFINERS
from prml_sym.results import Problem

INCLUDE = re.compile(r"\{\{\s?#include\s+(?P<file>[^\s:{}]{1,500})[^{}\n]{0,100}\}\}")
_MARK = re.compile(
    rf"\n|{ENVIRONMENT}|\\\\[\[(]|\\[a-zA-Z]+|\\.|\$`|\$\$?|`+|<!--|{INCLUDE.pattern}|\]\([^\s()$]*+\$[^\s()]{{0,500}}\)"
    r"|<script type=.math/tex(?P<mode>[^<>]{1,30})>|<(?P<element>pre|code|script|style)\b[^<>]{0,500}>"
    r"|\[tex:|\[latex\]"
    r"|\{%-? ?(?P<liquid>highlight|codeblock|comment|math|katex)\b[^%]{0,100}%\}"
)
_OPENERS = ("$", "$$", r"\(", r"\[", r"\\(", r"\\[")
_FRONT_TITLE = re.compile(r"^title ?[:=](.*)", re.MULTILINE)
_HEADING = re.compile(r"[ >]{0,6}(?:(?P<marks>#{1,6})(?![#!])|<h(?P<rank>[1-6])\b[^<>]{0,200}>)(?P<title>.*)")
_UNDERLINED = re.compile(r"(?P<title>[^\n]{1,200})\n {0,3}(?P<rule>={2,}|-{3,})[ \t]*(?=\n|\Z)")
_HOLDS_DISPLAY = re.compile(r"\$\$|\\begin|\\\[|<!--")
_BOLD_LEAD = re.compile(
    r"[ >]{0,6}(?:<details[^<>]{0,40}>\s?)?(?:\*{1,2}|_{1,2}|<(?:b|strong|summary)>)([^*_<\n]{1,80})"
)
_LEAD = re.compile(r"(?:Solution|Proof|Answer|解答|解|証明|证明)[.:：]")
_COMMENT_LINE = re.compile(r"[ \t]*+%")
_COMMENT_EDGE = re.compile(r"-->|<!--")
_QUOTE = re.compile(r"(?:[ \t]*+>){1,20}")
_CODE_SPAN_END = re.compile(r"`+|\n[ \t>]*+(?=\n)")
_AMOUNT = re.compile(r" ?\.?[0-9]|[A-Z]{2,}")
_WORD = re.compile(r" (?:[a-z]{3,}|or|to|in|at|of) ")
_MATH_SIGN = re.compile(r"[\\^_={]")
_WORDPRESS = re.compile(r"latex\s([^$]{1,4000}?)(?:&(?:amp;)?(?:s|bg|fg)=\w{1,12})*\$")
_SHORTCODE = re.compile(r"((?:[^\[]|\[(?!/?latex\])){1,4000}+)\[/latex\]")
_HATENA = re.compile(r"((?:\\++[^\\]|[^\\\[\]]|\[(?!tex:)(?:[^\[\]]{0,200}+\])?){1,8000}+)\]")
_MARKUP = re.compile(r"</?\w[^<>]{0,80}>")
_SET_OFF = re.compile(r"\s*+(?:\\displaystyle|[=<>]|\\(?:[lg]eq?|approx|simeq|propto)(?![a-z]))")
_DOUBLE_DOLLARS = re.compile(r"\$\$([^$\n]+)\$\$")


class MarkdownScanner(Scanner):
    is_markdown = True

    def __init__(self, source: Source, macros: Macros) -> None:
        super().__init__(source, macros)
        self._escaped = markdown_escapes.is_escaped(self.text)
        self._blocks = {source.line_starts[block.first]: block for block in blocks(self.text)}
        self._at_top = source.cell in (None, 1)

    def scan(self) -> Iterator[Event]:
        front, self.position = metadata.front_matter(self.text)
        if self.position:
            title = _FRONT_TITLE.search(self.text, 0, self.position)
            yield Title(metadata.titles(front) or (title[1] if title else ""))
            if title and headings.exercise_named(headings.plain_title(title[1])):
                yield Heading(title[1].strip(" \"'"), TITLE_LEVEL)
        yield from self._line_start()
        while mark := _MARK.search(self.text, self.position):
            yield self.text[self.position : mark.start()]
            self.position = mark.end()
            yield from self._act(mark)
        yield self.text[self.position :]

    def _act(self, mark: re.Match[str]) -> Iterator[Event]:
        text, opening = mark[0], mark.start()
        environment = mark["environment"] if mark["edge"] == "begin" else None
        if text == "\n":
            yield text
            yield from self._line_start()
        elif text == "$" and (wordpress := _WORDPRESS.match(self.text, self.position)):
            self.position = wordpress.end()
            yield from self._blog_formula(*wordpress.span(1), opening)
        elif text in ("[tex:", "[latex]"):
            if tagged := (_HATENA if text == "[tex:" else _SHORTCODE).match(self.text, self.position):
                self.position = tagged.end()
                yield from self._blog_formula(*tagged.span(1), opening)
        elif text in _OPENERS:
            yield from self.math(text, opening)
        elif environment and (environment in DISPLAY_ENVIRONMENTS or environment in INNER_ENVIRONMENTS):
            yield from self.math(environment, opening)
        elif text == "$`":
            yield from self._math_until("`$", opening, inline=True)
        elif text == "<!--":
            yield from self._html_comment(opening)
        elif text[0] == "`":
            self._skip_code_span(text)
        elif mark["file"]:
            yield Include(self.source.place(opening), mark["file"], "markdown")
        elif mark["mode"]:
            yield from self._math_until("</script>", opening, inline="display" not in mark["mode"])
        elif mark["liquid"] in ("math", "katex"):
            yield from self._math_until(f"{{% end{mark['liquid']} %}}", opening, inline=False)
        elif mark["element"] or mark["liquid"]:
            self._take_until(f"</{mark['element']}>" if mark["element"] else f"end{mark['liquid']}")
        elif text in DEFINERS:
            yield from self.definition(text, opening)
        else:
            yield text

    def _line_start(self) -> Iterator[Event]:
        while (block := self._blocks.pop(self.position, None)) is not None:
            yield from self._block(block)
        start, end = self.source.line_around(self.position)
        line = self.text[start:end]
        if start < self.position or not line.strip():
            return
        if comment := _COMMENT_LINE.match(line):
            yield from self.comment(start + comment.end(), end)
        elif (heading := _HEADING.match(line)) and not _HOLDS_DISPLAY.search(line):
            self.position = end
            yield self._heading(heading["title"], int(heading["rank"] or len(heading["marks"])), start)
        elif (ruled := _UNDERLINED.match(self.text, start)) and not _is_more_than_title(line):
            self.position = ruled.end()
            yield Heading(ruled["title"], 1 if "=" in ruled["rule"] else 2)
        elif heading:
            yield Heading(
                _HOLDS_DISPLAY.split(heading["title"])[0], int(heading["rank"] or len(heading["marks"]))
            )
        else:
            yield from self._plain_heading(line)
        self._at_top = self._at_top and line.startswith("<!--")

    def _heading(self, title: str, level: int, start: int) -> Heading | Include:
        if include := INCLUDE.search(title):
            return Include(self.source.place(start), include["file"], "title", level)
        return Heading(title.strip(" #"), level)

    def _plain_heading(self, line: str) -> Iterator[Heading]:
        """A title or a label that is not marked as a heading. Its text stays in the prose."""
        bold = _BOLD_LEAD.match(line)
        if not bold and len(line) > 200:
            if lead := _LEAD.match(line):
                yield Heading(lead[0], RUN_IN_LEVEL)
            return
        title = headings.plain_title(bold[1] if bold else line)
        if self._at_top and headings.is_title(title, first=True) and "=" not in line:
            yield Heading(title, TITLE_LEVEL)
        elif headings.is_label(title) or headings.is_title(title.rstrip(".") if bold else title, first=False):
            yield Heading(title, RUN_IN_LEVEL)
        elif lead := _LEAD.match(line):
            yield Heading(lead[0], RUN_IN_LEVEL)

    def _block(self, block: Block) -> Iterator[Event]:
        def offset(line: int) -> int:
            return min(self.source.line_starts[min(line, len(self.source.line_starts) - 1)], len(self.text))

        self.position = offset(block.last)
        if block.kind == "math":
            start, end = max(offset(block.first + 1) - 1, 0), offset(block.content_last)
            if wrapped := re.fullmatch(r"\s*+\$\$([^$]*)\$\$\s*", self.text[start:end]):
                start, end = start + wrapped.start(1), start + wrapped.end(1)
            yield from self.formula(start, end, offset(block.first))

    def _take_until(self, closer: str) -> int | None:
        """Move past the next `closer`, and give the offset at which it starts."""
        end = -1 if closer in self.unclosed_until else self.text.find(closer, self.position)
        if end < 0:
            self.unclosed_until[closer] = len(self.text)
            return None
        self.position = end + len(closer)
        return end

    def _math_until(self, closer: str, opening: int, inline: bool) -> Iterator[Event]:
        start = self.position
        if closer == "`$":
            self._skip_code_span("`")
            if self.position > start and self.text.startswith("$", self.position):
                self.position += 1
                yield from self.formula(start, self.position - 2, opening, inline)
        elif (end := self._take_until(closer)) is not None:
            yield from self.formula(start, end, opening, inline)

    def _blog_formula(self, start: int, end: int, opening: int) -> Iterator[Event]:
        """Hatena and WordPress have one tag for both kinds of formula."""
        yield from self.formula(start, end, opening, inline=not self._stands_alone(opening, self.position))

    def _stands_alone(self, opening: int, closing: int) -> bool:
        first, last = self.source.line_around(opening)[0], self.source.line_around(closing - 1)[1]
        return self._fills(first, opening, closing, last)

    def _html_comment(self, opening: int) -> Iterator[Event]:
        start = self.position
        if not is_directive(self.text, start, len(self.text)):
            self._take_until("-->")
        elif (end := _COMMENT_EDGE.search(self.text, start)) and end[0] == "-->":
            self.position = end.end()
            yield from self.comment(start, end.start())
        else:
            yield Problem(self.source.place(opening), "the closing --> of this directive is missing")

    def _skip_code_span(self, run: str) -> None:
        if self.position < self.unclosed_until.get(run, 0):
            return
        end = len(self.text)
        for mark in _CODE_SPAN_END.finditer(self.text, self.position):
            if mark[0] == run:
                self.position = mark.end()
                return
            if mark[0][0] == "\n":
                end = mark.start()
                break
        self.unclosed_until[run] = end

    def unescaped(self, start: int, end: int) -> str:
        line_start, _ = self.source.line_around(start)
        in_table = self.text.startswith("|", line_start)
        formula = markdown_escapes.unescape(self.text[start:end], self._escaped, in_table)
        quote = _QUOTE.match(self.text, line_start, min(start, line_start + 100))
        return markdown_escapes.unquote(formula, quote[0].count(">")) if quote else formula

    def is_inline(self, opener: str, opening: int, end: End) -> bool:
        if opener == "$$" and self._doubles_inline:
            first, last = self.source.line_around(opening)
            if end.resume <= last and not self._fills(first, opening, end.resume, last):
                opener = "$"
        elif opener == "$" and end.closed and self._is_set_off(opening, end):
            return False
        return super().is_inline(opener, opening, end)

    def _is_set_off(self, opening: int, end: End) -> bool:
        """A relation between single dollars is a display if it has a paragraph to itself, or acts as one."""
        if not RELATION.search(self.text, opening, end.content) or not self._stands_alone(
            opening, end.resume
        ):
            return False
        first, last = self.source.line_around(opening)[0], self.source.line_around(end.resume - 1)[1]
        before = self.text[max(first - 200, 0) : first].rstrip(" \t>")[:-1].rpartition("\n")[2].strip()
        after = self.text[last + 1 : last + 200].partition("\n")[0].strip()
        listed = self.text[first:opening].strip(" \t>")
        apart = not listed and not before and (not after or after.startswith("$"))
        return apart or bool(_SET_OFF.match(self.text, opening + 1))

    def _fills(self, first: int, opening: int, closing: int, last: int) -> bool:
        """Whether a formula has its line to itself."""
        if (opening - first) + (last - closing) > 80:
            return False
        return not _MARKUP.sub("", self.text[first:opening] + self.text[closing:last]).strip(
            " \t>*-.,。、，．"
        )

    @cached_property
    def _doubles_inline(self) -> bool:
        """GitBook and kramdown write inline math between $$. A bare symbol inside a sentence shows that."""
        return any(
            len(match[1]) < 30
            and not RELATION.search(match[1])
            and not self._fills(line[0], match.start(), match.end(), line[1])
            for match in _DOUBLE_DOLLARS.finditer(self.text)
            for line in [self.source.line_around(match.start())]
        )

    def is_money(self, opening: int, end: End) -> bool:
        """As in "$5 and $10" or "5$ or 10$", and a shell's "$HOME and $PATH"."""
        text, closing = self.text, end.content
        before_amount = _AMOUNT.match(text, opening + 1) is not None
        after_amount = text[opening - 1 : opening].isdigit() and not text[opening + 1 : opening + 2].isalnum()
        if not end.closed:
            self.unclosed_until["$"] = closing if before_amount or after_amount else 0
            return before_amount or after_amount
        following = text[closing + 1 : closing + 2]
        has_math = _MATH_SIGN.search(text, opening, closing) is not None
        if before_amount and following.isdigit():
            return text[closing - 1].isspace() or not has_math
        opens_another = text[closing - 1] in " \n(" and bool(following.strip(" \n.,;:)"))
        if before_amount:
            reads_as_prose = opens_another or _WORD.search(text, opening, closing) is not None
            return reads_as_prose and not has_math and text[opening + 1] != " "
        return after_amount and not has_math and (opens_another or text[closing - 1].isdigit())


def _is_more_than_title(line: str) -> bool:
    return bool(_HOLDS_DISPLAY.search(line) or RELATION.search(line)) or line.count("$") % 2 == 1
