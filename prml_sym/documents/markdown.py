"""Scans Markdown as GitHub, MathJax blogs, mdBook, GitBook, MyST, Quarto, MDX and notebooks take it.

Markdown's own rules would cut formulas up (a row that starts with `+` is a list), so the raw text is scanned.
A block counts only where the scan reaches it outside a formula.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from prml_sym.documents import containers, headings, labels, markdown_escapes, metadata
from prml_sym.documents.delimiters import DISPLAY_ENVIRONMENTS, ENVIRONMENT, INNER_ENVIRONMENTS, End
from prml_sym.documents.directives import is_directive
from prml_sym.documents.events import TITLE_LEVEL, Event, Heading, Include, Markup, Title
from prml_sym.documents.formats import Format
from prml_sym.documents.markdown_blocks import Block, blocks
from prml_sym.documents.markdown_dollars import Dollars
from prml_sym.documents.markdown_headings import heading_at
from prml_sym.documents.rst import RstScanner, Style
from prml_sym.documents.scanner import Scanner
from prml_sym.documents.source import Source
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_definitions import DEFINERS
from prml_sym.results import Problem

_INCLUDE = re.compile(
    r"(?:\{\{\s?#include\s+|\{\{< include [\"']?|\{%-? ?include_relative |--8<-- \")"
    r"(?P<file>[^\s:{}\"'>]{1,500})(?:[^{}\n]{0,100}[}%]\}|[^\"\n]{0,100}\")"
)
_MARK = re.compile(
    rf"\n|{ENVIRONMENT}|{labels.REFERENCE}|\\\\[\[(]|\\[a-zA-Z]+|\\.|\$`|\$\$?|`+|<!--|\{{ ?/\*"
    rf"|{_INCLUDE.pattern}|{labels.ROLE}|\]\([^\s()$]*+\$[^\s()]{{0,500}}\)|\[tex:|\[latex\]"
    r"|<script type=.math/tex(?P<mode>[^<>]{1,30})>|<(?P<element>pre|code|script|style)\b[^<>]{0,500}>"
    r"|<(?P<box>/?(?:div|details|[A-Z][a-z]{2,20}))(?P<attributes>\s[^<>$\\]{0,300})?>"
    r"|\{%-? ?(?P<liquid>highlight|codeblock|comment|math|katex)\b[^%]{0,100}%\}"
    r"|\{%-? ?include (?P<partial>[\w./-]{1,200})(?: ?-?%\})?"
)
_OPENERS = ("$", "$$", r"\(", r"\[", r"\\(", r"\\[")
_COMMENT_LINE = re.compile(r"[ \t]*+%")
_TARGET = re.compile(r"\([\w:./-]+\)=[ \t]*")
_MODULE_CODE = re.compile(
    r"(?:import .*[\"'{]|export (?:const|default|function|let)\b)(?:.|\n(?![ \t]*+\n))*+"
)
_CLASS = re.compile(r"\bclass(?:Name)?=[\"']?([\w -]+)")
_QUOTE = re.compile(r"(?:[ \t]*+>){1,20}")
_CODE_SPAN_END = re.compile(r"`+|\n[ \t>]*+(?=\n)")
_INLINE_CODE = re.compile(
    r"<script(?![^<>]{0,30}math/tex\b[^-])(?:[^<]|<(?!/?script))*+</script|(?<!\$)`[^`\n]+`"
)
_WORDPRESS = re.compile(r"latex\s([^$]{1,4000}?)(?:&(?:amp;)?(?:s|bg|fg)=\w{1,12})*\$")
_SHORTCODE = re.compile(r"((?:[^\[]|\[(?!/?latex\])){1,4000}+)\[/latex\]")
_HATENA = re.compile(r"((?:\\++[^\\]|[^\\\[\]]|\[(?!tex:)(?:[^\[\]]{0,200}+\])?){1,8000}+)\]")


class MarkdownScanner(Scanner):
    is_markdown = True

    def __init__(self, source: Source, macros: Macros, dialect: Format = "markdown") -> None:
        super().__init__(source, macros)
        self._dialect = dialect
        self._front = metadata.front_matter(self.text)
        self._blocks: dict[int, list[Block]] = {}
        lines = self.text.split("\n")
        for block in blocks(self.text, dialect):
            self._blocks.setdefault(self._offset(block.first), []).append(block)
            if block.fence.kind in ("code", "html"):
                lines[block.first : block.last] = [
                    " " * len(line) for line in lines[block.first : block.last]
                ]
        # The strings of a program or a configuration say nothing of how this author types formulas.
        body = len(self._front)
        shown = " " * body + _INLINE_CODE.sub(lambda code: " " * len(code[0]), "\n".join(lines)[body:])
        self._escaped = markdown_escapes.is_escaped(shown)
        self._dollars = Dollars(source, shown)
        self._at_top = source.cell in (None, 1)
        self._closings: dict[str, list[str]] = {}
        """For fences, and for each HTML tag: the closing prose of the containers that are open."""

    def scan(self) -> Iterator[Event]:
        self.position = len(self._front)
        if self._front:
            yield Title(metadata.front_titles(self._front))
            title = metadata.FRONT_TITLE.search(self._front)
            if title and headings.exercise_named(headings.plain_title(title[1])):
                yield Heading(title[1].strip(" \"'"), TITLE_LEVEL)
        yield from self._line_start()
        yield from self.walk(_MARK, self._act)
        yield from reversed(self._closings.get("fence", []))

    def _act(self, mark: re.Match[str]) -> Iterator[Event]:
        text, opening = mark[0], mark.start()
        environment = mark["environment"]
        if text == "\n":
            yield text
            yield from self._line_start()
        elif text == "$" and (wordpress := _WORDPRESS.match(self.text, self.position)):
            yield from self._blog_formula(wordpress, opening)
        elif text in ("[tex:", "[latex]"):
            if tagged := (_HATENA if text == "[tex:" else _SHORTCODE).match(self.text, self.position):
                yield from self._blog_formula(tagged, opening)
        elif text in _OPENERS:
            yield from self.math(text, opening)
        elif environment in DISPLAY_ENVIRONMENTS or environment in INNER_ENVIRONMENTS:
            begins = mark["edge"] == "begin"
            yield from self.math(environment, opening) if begins else self.unopened(environment, opening)
        elif environment:
            yield from containers.edge(environment, begins=mark["edge"] == "begin")
        elif text == r"\]" and self._dollars.stands_alone(opening, self.position):
            yield from self.unopened(r"\[", opening)
        elif text == "$`":
            if (span := self._code_span("`")) and self.text.startswith("$", self.position):
                self.position += 1
                yield from self.formula(span.start, span.stop, opening, inline=True)
        elif text[0] == "`":
            self._code_span(text)
        elif role := mark["role"] or mark["myst_role"]:
            yield from self._role(role, opening)
        elif mark["reference"]:
            yield labels.cited(text)
        elif text in DEFINERS:
            yield from self.definition(text, opening)
        elif text[0] == "\\" or text[0] == "]":
            yield text
        else:
            yield from self._tag(mark)

    def _tag(self, mark: re.Match[str]) -> Iterator[Event]:
        """A tag or a comment of HTML, JSX or a template language."""
        opening, start = mark.span()
        if mark["file"]:
            yield Include(self.source.place(opening), mark["file"], "text")
        elif mark["partial"]:
            yield Markup(self.source.place(opening), mark[0])
        elif mark["box"]:
            yield from self._box(mark["box"], mark["attributes"] or "")
        elif mark["mode"] or mark["liquid"] in ("math", "katex"):
            closer = "</script>" if mark["mode"] else f"{{% end{mark['liquid']} %}}"
            inline = mark["mode"] is not None and "display" not in mark["mode"]
            if (end := self._take_until(mark[0], closer, len(self.text))) is not None:
                yield from self.formula(start, end, opening, inline)
            else:
                yield from self._unclosed_block(closer, opening)
        elif mark["element"]:
            yield from self._hidden(f"<{mark['element']}", f"</{mark['element']}>", opening)
            if mark["element"] == "script":
                yield Markup(self.source.place(opening), self.text[opening : self.position])
        elif mark["liquid"]:
            yield from self._hidden(mark[0], f"end{mark['liquid']}", opening)
        else:
            yield from self._comment(mark[0], "-->" if mark[0] == "<!--" else "*/", opening)

    def _line_start(self) -> Iterator[Event]:
        while waiting := self._blocks.pop(self.position, None):
            for block in waiting:
                yield from self._block(block)
        start, end = self.source.line_around(self.position)
        line = self.text[start:end]
        if start < self.position or not line.strip():
            return
        if (comment := _COMMENT_LINE.match(line)) and is_directive(line, comment.end(), len(line)):
            self.position = end
            yield from self.comment(start + comment.end(), end)
        elif _TARGET.fullmatch(line):
            self.position = end
        elif self._dialect == "mdx" and (code := _MODULE_CODE.match(self.text, start)):
            self.position = code.end()
        else:
            heading, self.position = heading_at(self.text, start, end, self._at_top)
            if heading and (include := _INCLUDE.search(heading.title)) and self.position > start:
                yield Include(self.source.place(start), include["file"], "title", heading.level)
            elif heading:
                yield heading
            self._at_top = self._at_top and line.startswith(("<!--", "{/*"))

    def _offset(self, line: int) -> int:
        return min(self.source.line_starts[min(line, len(self.source.line_starts) - 1)], len(self.text))

    def _block(self, block: Block) -> Iterator[Event]:
        fence, opening = block.fence, self._offset(block.first)
        first_line = self.source.line_around(opening)[1]
        argument = self.text.rfind(fence.argument, opening, first_line) if fence.argument else first_line
        body = range(self._offset(block.body.start), self._offset(block.body.stop))
        self.position = self._offset(block.last)
        if not block.closed:
            yield from self._unclosed_block("fence", opening, fence.kind == "math")
        elif fence.kind == "math":
            yield from self._math_block(block, range(argument, body.stop), range(first_line, body.start))
        elif fence.kind == "container":
            is_prose = argument >= 0 and (not containers.takes_title(fence.name) or "$" in fence.argument)
            title = "" if is_prose and fence.takes_options else fence.argument
            yield from containers.opening(fence.name, title)
            self._closings.setdefault("fence", []).append(containers.closing(fence.name, title))
            self.position = argument if title != fence.argument else self.position
        elif fence.kind == "end" and self._closings.get("fence"):
            yield self._closings["fence"].pop()
        elif fence.kind == "include" and not re.search(":literal:|:code:", self.text[opening : body.start]):
            yield Include(self.source.place(opening), fence.argument, "text")
        elif fence.kind == "rst":
            yield from RstScanner(self.source, self.macros, Style(), body).scan()
        elif fence.kind == "html":
            yield Markup(self.source.place(opening), self.text[body.start : body.stop])

    def _math_block(self, block: Block, content: range, options: range) -> Iterator[Event]:
        opening = self._offset(block.first)
        if wrapped := re.fullmatch(r"\s*+\$\$([^$]*)\$\$\s*", self.text[content.start : content.stop]):
            yield from self.formula(content.start + wrapped.start(1), content.start + wrapped.end(1), opening)
        elif block.fence.takes_options:
            yield from self.math_directive(opening, content, options)
        else:
            yield from self.formula(content.start, content.stop, opening)

    def _unclosed_block(self, closer: str, opening: int, is_math: bool = True) -> Iterator[Event]:
        fault = f"the closing {closer} is missing"
        if is_math:
            start, self.position = self.position, self.paragraph_end(self.position)
            yield self.faulty(start, self.position, opening, fault)
        else:
            yield Problem(self.source.place(opening), f"{fault}, so what follows is read as text", "warning")

    def _box(self, tag: str, attributes: str) -> Iterator[Event]:
        closings = self._closings.setdefault(tag.lstrip("/"), [])
        if tag.startswith("/"):
            yield closings.pop() if closings else ""
        elif not attributes.endswith("/"):
            names = [tag, *" ".join(_CLASS.findall(attributes)).split()]
            name = next(filter(containers.kind_of, names), None)
            yield from containers.opening(name) if name else ()
            closings.append(containers.closing(name) if name else "")

    def _role(self, role: str, opening: int) -> Iterator[Event]:
        run = self.text[self.position : self.skip(_CODE_SPAN_END, self.position)]
        self.position += len(run)
        if (span := self._code_span(run)) and role == "math":
            yield from self.formula(span.start, span.stop, opening, inline=True)
        elif span:
            yield labels.role_as_prose(role, self.text[span.start : span.stop])
        elif role == "math":
            yield Problem(self.source.place(opening), "this formula is not read: its closing ` is missing")

    def _take_until(self, opener: str, closer: str, limit: int) -> int | None:
        """Move past the next `closer`, and give its offset. A second opener before it takes it away."""
        edges = re.compile(f"{re.escape(closer)}|{re.escape(opener)}")
        edge = edges.search(self.text, self.position, limit)
        if edge is None or edge[0] != closer:
            return None
        self.position = edge.end()
        return edge.start()

    def _hidden(self, opener: str, closer: str, opening: int) -> Iterator[Event]:
        """As in CommonMark, what opens inside a sentence closes in its paragraph, or else is only text."""
        line_start, _ = self.source.line_around(opening)
        before = self.text[max(line_start, opening - 200) : opening].rstrip()
        in_sentence = bool(before.strip(" \t>*+-.0123456789")) and not before.endswith((">", "$$"))
        limit = self.paragraph_end(opening) if in_sentence else len(self.text)
        if self._take_until(opener, closer, limit) is None and not in_sentence:
            yield from self._unclosed_block(closer, opening, is_math=False)

    def _comment(self, opener: str, closer: str, opening: int) -> Iterator[Event]:
        start = self.position
        if not is_directive(self.text, start, len(self.text)):
            yield from self._hidden(opener, closer, opening)
        elif (end := self._take_until(opener, closer, len(self.text))) is not None:
            yield from self.comment(start, end)
        else:
            yield Problem(self.source.place(opening), f"the closing {closer} of this directive is missing")
        if closer == "*/" and self.position > start:
            self.position = self.skip(re.compile(r" ?\}"), self.position)

    def _blog_formula(self, tagged: re.Match[str], opening: int) -> Iterator[Event]:
        """Hatena and WordPress have one tag for both kinds of formula."""
        self.position = tagged.end()
        inline = not self._dollars.stands_alone(opening, self.position)
        yield from self.formula(*tagged.span(1), opening, inline)

    def _code_span(self, run: str) -> range | None:
        """Move past the span that `run` opens, and give its content."""
        if self.position < self.unclosed_until.get(run, 0):
            return None
        end = len(self.text)
        for mark in _CODE_SPAN_END.finditer(self.text, self.position):
            if mark[0] == run:
                start, self.position = self.position, mark.end()
                return range(start, mark.start())
            if mark[0][0] == "\n":
                end = mark.start()
                break
        self.unclosed_until[run] = end
        return None

    def unescaped(self, start: int, end: int) -> str:
        line_start, _ = self.source.line_around(start)
        in_table = self.text.startswith("|", line_start)
        formula = markdown_escapes.unescape(self.text[start:end], self._escaped, in_table)
        quote = _QUOTE.match(
            self.text, line_start, min(start, line_start + 100) if start > line_start else end
        )
        if quote is None:
            return formula
        lead = "\n" * (start == line_start)
        return markdown_escapes.unquote(lead + formula, quote[0].count(">")).removeprefix(lead)

    def take_label(self) -> range | None:
        label = labels.AFTER_DISPLAY.match(self.text, self.position)
        if label is None:
            return None
        if not (label[1] or "").isalpha():  # A plain word may as well be a remark.
            self.position = label.end()
        return range(*label.span(label.lastindex or 0))

    def is_inline(self, opener: str, opening: int, end: End) -> bool:
        if opener == "$$" and self._dollars.is_in_sentence(opening, end):
            opener = "$"
        elif opener == "$" and end.closed and self._dollars.is_set_off(opening, end):
            return False
        return super().is_inline(opener, opening, end)

    def is_money(self, opening: int, end: End) -> bool:
        return self._dollars.is_money(opening, end)
