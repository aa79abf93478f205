"""What the scanners of LaTeX and of Markdown share: formulas, directives and definitions."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from prml_sym.documents import delimiters, displays, labels
from prml_sym.documents.characters import in_plain_latex
from prml_sym.documents.delimiters import INLINE_OPENERS, INNER_ENVIRONMENTS, RELATION, End
from prml_sym.documents.directives import read_directive
from prml_sym.documents.events import Display, Event
from prml_sym.documents.model import Formula
from prml_sym.documents.source import GAP, Source
from prml_sym.input_limits import FORMULA_LENGTH, NESTING, LimitExceeded
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_input import MacroError
from prml_sym.latex.tex.tokens import Token, retyped
from prml_sym.results import Place, Problem

_COMMENT = re.compile(r"\\.|%.*")
_SHOWN_AS_DISPLAY = re.compile(
    r"\\begin\s*\{(?:align|eqnarray|equation|gather|multline|split)|\\tag\b|\\eqalign"
)
_BLANK_LINE = re.compile(r"\n[ \t>]*+\n")
_PARAGRAPH = re.compile(r"(?:.|\n(?![ \t>]*+\n))++")
_BARE_RELATION = re.compile(r"=(?![\"'=])|\\(?:[lg]eq?|approx|propto|equiv)(?![a-zA-Z])")
_SIGN_OF_MATH = re.compile(r"[=<>\\^_+]")
_INLINE_MATH = re.compile(r"\$[^$]*\$")
_KEPT_OF_LONG_FORMULA = 1000
_COMMAND = r"\\(?:[a-zA-Z@]+|.)"
_SPACE = r"(?:\s|%.*)*+"
_DEFINED_NAME = re.compile(
    rf"\*?{_SPACE}(?:\\csname[\w ]{{1,100}}\\endcsname|{_COMMAND}|\{{[^{{}}]{{1,100}}\}})"
)
_PARAMETERS = re.compile(rf"{_SPACE}(?:\[(?:[^\[\]{{}}]|\{{[^{{}}]{{0,99}}\}}){{0,200}}+\]{_SPACE}){{0,2}}")
_DEF_PARAMETERS = re.compile(r"[^{}]{0,200}+")
_LET_TARGET = re.compile(rf"\s*+=?\s*+(?:{_COMMAND}|\{{{_COMMAND}\}}|.)")
_ONE_TOKEN = re.compile(rf"{_COMMAND}|[^{{}}]")
_PARTS = {"environment": 2, "PairedDelimiter": 2, "PairedDelimiterX": 3, "DocumentCommand": 2}


class Scanner:
    """Walks one source from left to right. A subclass knows its format's marks, and moves `position`."""

    is_markdown = False

    def __init__(self, source: Source, macros: Macros) -> None:
        self.source = source
        self.text = source.text
        self.macros = macros
        self.position = 0
        self.unclosed_until: dict[str, int] = {}
        self._last_end = 0
        self._paragraph = range(0)

    def walk(
        self, marks: re.Pattern[str], act: Callable[[re.Match[str]], Iterator[Event]]
    ) -> Iterator[Event]:
        """The prose from here to the end, with what `act` makes of each mark in it."""
        while mark := marks.search(self.text, self.position):
            yield self.text[self.position : mark.start()]
            self.position = mark.end()
            yield from act(mark)
        yield self.text[self.position :]

    def alias(self, command: str) -> str | None:
        """The delimiter that a macro stands for."""
        return None

    def unescaped(self, start: int, end: int) -> str:
        """The LaTeX of a formula, as long as its source."""
        return self.text[start:end]

    def is_inline(self, opener: str, opening: int, end: End) -> bool:
        return opener in INLINE_OPENERS and not _SHOWN_AS_DISPLAY.search(self.text, opening, end.content)

    def is_money(self, opening: int, end: End) -> bool:
        return False

    def take_label(self) -> range | None:
        """Move past a label that follows a display, and give its name."""
        return None

    def math(self, opener: str, opening: int) -> Iterator[Event]:
        """The formula whose opener runs from `opening` to the current position."""
        start = self.position
        if opening < self.unclosed_until.get(opener, 0):
            return
        end = delimiters.find_end(self.text, start, opener, self.is_markdown, self.alias)
        inline = self.is_inline(opener, opening, end)
        if opener == "$" and inline and self.is_money(opening, end):
            self.unclosed_until["$"] = 0 if end.closed else end.content
            yield "$"
        elif opener == "$$" and self._closes_rather(opening, end):
            yield from self.unopened(opener, opening)
        elif end.closed:
            self.position = end.resume
            label = None if inline else self.take_label()
            if opener in INNER_ENVIRONMENTS:
                yield from self.formula(opening, end.resume, opening, label=label)
            else:
                yield from self.formula(start, end.content, opening, inline, opener, label)
        else:
            yield from self._unclosed(opener, opening, end, inline)

    def _closes_rather(self, opening: int, end: End) -> bool:
        """Whether double dollars have a bare relation before them, and no formula after."""
        after = _INLINE_MATH.sub("", self.text[opening + 2 : end.content])
        if end.closed and (self._doubles_pair_up or _SIGN_OF_MATH.search(after)):
            return False
        ends_line = not self.text[self.position : self.position + 2].partition("\n")[0].strip()
        return ends_line and self._bare_relation(opening) is not None

    @cached_property
    def _doubles_pair_up(self) -> bool:
        return self.text.count("$$") % 2 == 0

    def _bare_relation(self, end: int) -> int | None:
        """Where the prose before `end` starts, in its paragraph, if it holds a relation."""
        text = self.text[max(self._last_end, end - _KEPT_OF_LONG_FORMULA) : end]
        paragraph = _BLANK_LINE.split(text.rstrip())[-1]
        return end - len(text) + text.rindex(paragraph) if _BARE_RELATION.search(paragraph) else None

    def unopened(self, opener: str, closing: int) -> Iterator[Event]:
        """Report the display that a closer ends, though nothing opened it."""
        spelt = rf"\begin{{{opener}}}" if opener[0].isalpha() else opener
        fault = f"the opening {spelt} is missing"
        if (start := self._bare_relation(closing)) is None:
            yield Problem(self.source.place(closing), fault, "warning")
        else:
            yield self.faulty(start, closing, start, fault)

    def _unclosed(self, opener: str, opening: int, end: End, inline: bool) -> Iterator[Event]:
        start, fault = self.position, f"the closing {delimiters.closer_of(opener)} is missing"
        has_relation = RELATION.search(self.text, start, end.content)
        if has_relation and not inline:
            self.position = end.resume
            yield self.faulty(start, end.content, opening, fault)
            return
        self.unclosed_until[opener] = end.content
        if has_relation or not self.is_markdown or opener not in (*INLINE_OPENERS, r"\[", r"\\["):
            yield Problem(self.source.place(opening), fault, "warning")

    def faulty(self, start: int, end: int, opening: int, fault: str, inline: bool = False) -> Formula:
        self._last_end = max(end, self.position)
        return Formula(self.source.place(opening), self._as_typed(start, end), inline, fault=fault)

    def formula(
        self,
        start: int,
        end: int,
        opening: int,
        inline: bool = False,
        opener: str = "",
        label: range | None = None,
    ) -> Iterator[Event]:
        yield from self._formula([range(start, end)], opening, inline, opener, label)

    def math_directive(self, opening: int, content: range, options: range) -> Iterator[Event]:
        """Sphinx's and MyST's. `options` may lie inside `content`, and a blank line starts another row."""
        settings = self.text[options.start : options.stop]
        named = labels.OPTION.search(settings)
        label = range(options.start + named.start(1), options.start + named.end(1)) if named else None
        spans = [range(content.start, options.start), range(max(options.stop, content.start), content.stop)]
        if not re.search("no-?wrap", settings):
            spans = [
                range(*row.span())
                for span in spans
                for row in _PARAGRAPH.finditer(self.text, span.start, span.stop)
            ]
        yield from self._formula([span for span in spans if span], opening, False, "", label)

    def _formula(
        self, rows: Sequence[range], opening: int, inline: bool, opener: str, label: range | None
    ) -> Iterator[Event]:
        if not rows:
            return
        place, start, end = self.source.place(opening), rows[0].start, rows[-1].stop
        self._last_end = max(end, self.position)
        if self.text.find("%", start, end) >= 0:
            for comment in _COMMENT.finditer(self.text, start, end):
                if comment[0][0] == "%":
                    yield from self.comment(comment.start() + 1, comment.end())
        try:
            pieces = list(displays.pieces(self._joined(rows, label), opener))
        except (MacroError, LimitExceeded) as error:
            yield self.faulty(start, end, opening, str(error), inline)
            return
        parts: list[Formula | str] = []
        for number, piece in enumerate(pieces):
            if isinstance(piece, str):
                parts.append(piece)
            elif tokens := _trimmed(piece[0]):
                here = Place(place.path, tokens[0].line, tokens[0].column, place.cell) if number else place
                parts.append(Formula(here, tokens, inline or piece[1]))
        yield from parts if inline or len(parts) < 2 else [Display(tuple(parts))]

    def _joined(self, rows: Sequence[range], label: range | None) -> Sequence[Token]:
        _check_length(rows[-1].stop - rows[0].start)
        tokens: list[Token] = []
        for row in rows:
            last = _trimmed(tokens)[-1:]
            if last and last[0].text != "\\\\" and _depth(tokens) == 0:
                tokens.append(Token("\\\\", last[0].line, last[0].column + last[0].width, 0))
            tokens += self.read_tokens(row.start, row.stop)
        if label and _trimmed(tokens):
            at = self.source.place(label.start)
            name = self.text[label.start : label.stop]
            tokens += retyped(rf"\label{{{name}}}", Token("", at.line, at.column, len(label)))
        return tokens

    def paragraph_end(self, offset: int) -> int:
        if offset not in self._paragraph:
            blank = _BLANK_LINE.search(self.text, offset)
            self._paragraph = range(offset, blank.start() if blank else len(self.text))
        return self._paragraph.stop

    def read_tokens(self, start: int, end: int) -> Sequence[Token]:
        """Plain LaTeX, with macros expanded. Raises MacroError or LimitExceeded."""
        _check_length(end - start)
        tokens = self.macros.expand(self._tokens(start, end))
        texts = [token[0] for token in tokens]
        if len(texts) > FORMULA_LENGTH.most:
            raise LimitExceeded(f"with its macros expanded, the formula is {FORMULA_LENGTH.message}")
        if texts.count("{") > NESTING.most:
            depths = accumulate((text == "{") - (text == "}") for text in texts)
            if max(depths) > NESTING.most:
                raise LimitExceeded(f"the formula is {NESTING.message}")
        return tokens

    def _tokens(self, start: int, end: int) -> Sequence[Token]:
        text = self.unescaped(start, end)
        if "%" in text:
            text = _COMMENT.sub(lambda match: GAP * len(match[0]) if match[0][0] == "%" else match[0], text)
        tokens = self.source.tokens(text, start)
        return tokens if text.isascii() else in_plain_latex(tokens)

    def _as_typed(self, start: int, end: int) -> tuple[Token, ...]:
        if end - start > FORMULA_LENGTH.most:
            end = start + _KEPT_OF_LONG_FORMULA
        return _trimmed(self._tokens(start, end))

    def comment(self, start: int, end: int) -> Iterator[Event]:
        if (directive := read_directive(self.source, start, end, self.read_tokens)) is not None:
            yield directive

    def definition(self, definer: str, opening: int) -> Iterator[Event]:
        """Carry out a definition that stands in the prose. One that is beyond us only matters when used."""
        end = self._definition_end(definer)
        if end is None:
            return
        self.position = end
        try:
            self.read_tokens(opening, end)
        except LimitExceeded as error:
            yield Problem(self.source.place(opening), f"this definition is not used: {error}", "warning")
        except MacroError:
            return

    def _definition_end(self, definer: str) -> int | None:
        name = _DEFINED_NAME.match(self.text, self.position)
        if name is None:
            return None
        if definer == r"\let":
            target = _LET_TARGET.match(self.text, name.end())
            return target.end() if target else None
        end: int | None = name.end()
        for _ in range(next((count for kind, count in _PARTS.items() if definer.endswith(kind)), 1)):
            pattern = _DEF_PARAMETERS if definer.endswith("def") else _PARAMETERS
            parameters = None if end is None else pattern.match(self.text, end)
            end = None if parameters is None else self.argument_end(parameters.end())
        return end

    def skip(self, pattern: re.Pattern[str], start: int) -> int:
        return delimiters.skip(pattern, self.text, start)

    def argument_end(self, start: int) -> int | None:
        """The end of the group, or else of the one token, at `start`."""
        token = _ONE_TOKEN.match(self.text, start)
        return token.end() if token else self.source.group_end(start)


def _check_length(length: int) -> None:
    if length > FORMULA_LENGTH.most:
        raise LimitExceeded(f"the formula is {FORMULA_LENGTH.message}")


def _depth(tokens: Sequence[Token]) -> int:
    return sum((token.text in ("{", r"\begin")) - (token.text in ("}", r"\end")) for token in tokens)


def _trimmed(tokens: Sequence[Token]) -> tuple[Token, ...]:
    first, last = 0, len(tokens)
    while first < last and tokens[first].text == " ":
        first += 1
    while first < last and tokens[last - 1].text == " ":
        last -= 1
    return tuple(tokens[first:last])
