"""Scans a LaTeX file. Comments, verbatim text, pictures and \\iffalse branches are passed over.

A user's macro in the prose is expanded and scanned in turn, since it may hold a display or a heading.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from prml_sym.documents import containers, headings
from prml_sym.documents.delimiters import DISPLAY_ENVIRONMENTS, ENVIRONMENT, INNER_ENVIRONMENTS
from prml_sym.documents.events import RUN_IN_LEVEL, Event, Heading, Include, Title
from prml_sym.documents.scanner import Scanner
from prml_sym.documents.source import Expansion, Source
from prml_sym.input_limits import NESTING, Limit, LimitExceeded
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_definitions import DEFINERS, Macro, Original
from prml_sym.latex.tex.macros_input import MacroError
from prml_sym.latex.tex.macros_primitives import is_conditional
from prml_sym.latex.tex.tokens import join, tokenize
from prml_sym.results import Problem

_MARK = re.compile(rf"%.*\n?|{ENVIRONMENT}|\\[a-zA-Z@]+|\\.|\$\$?")
_COST_OF_A_SCAN = 40
_LEVELS = {r"\part": -1, r"\chapter": 0, r"\section": 1, r"\subsection": 2, r"\subsubsection": 3}
_RUN_IN = (r"\paragraph", r"\subparagraph", r"\textbf", r"\textit", r"\emph", r"\underline", r"\textsc")
_BOLD_GROUP = re.compile(r"[^{}\n]{1,80}(?=\})")
_MATH_ENVIRONMENTS = DISPLAY_ENVIRONMENTS | INNER_ENVIRONMENTS | {"math"}
_UNREAD = re.compile(r"[vV]erbatim\*?|lstlisting|minted|comment|alltt|tikzpicture|filecontents\*?|pycode")
_EXERCISES = re.compile(r"exercise|problem|question|prob|exer|ex|homeworkProblem", re.IGNORECASE)
_LISTS = re.compile(r"(?:compact|inpara)?(?:enum(?:erate)?|item(?:ize)?|description|(?:sub)?parts)\*?")
_NEW_THEOREM = re.compile(
    r"\\(?:sp)?new(?:tcb|md)?theorem(?:env)?\*?\s*(?:\[[^\]]{0,200}\]\s*)?"
    r"\{([^{}]{1,40})\}\s*(?:\[[^\]]{0,40}\]\s*)?\{((?:[^{}]|\{[^{}]{0,60}\}){1,60})\}"
    r"|\\declaretheorem\s*\[[^\]]{0,200}?\b(?:name|title)=\{?(\w+)[^\]]{0,200}\]\s*\{(\w+)\}"
)
_BEGUN = re.compile(r"\\begin ?\{([\w*]+)\}")
_PLAIN_OPTION = re.compile(r"[ \t]*\[([^\]$\n]{1,200})\]")
_TITLE_ARGUMENT = re.compile(r"[ \t]*[\[{]([^\]}\n]{1,80})[\]}]")
_BEFORE_GROUP = re.compile(r" ?\*?\s*+(?:\[[^\[\]]{0,200}\]\s*+)?")
_SPACE = re.compile(r"(?:\s|%.*)*+")
_OPTIONAL = re.compile(r"\s*+\[([^\[\]]{0,500})\]")
_INLINE_VERBATIM = re.compile(r"\*?(?:\[[^\]\n]{0,80}\])?(?:\{[^}\n]{0,500}\}|([^\w\s]).{0,500}?\1)")
_DELIMITER = re.compile(r"\\(?:begin|end)\{[\w*]+\}|\\[\[\]()]|\$\$?")
_OPENS_DISPLAY = re.compile(r"\\begin ?\{([\w*]+)\}|(?<!\\)\\\[|\$\$")
_CONDITIONAL = re.compile(r"%.*|\\newif\s*\\[a-zA-Z@]+|\\[a-zA-Z@]+|\\.")
INCLUDE = re.compile(
    r"\\(?:(?:input|include|subfile|subfileinclude|InputIfFileExists)\s*\{(?P<file>[^{}\n]{1,500})\}"
    r"|input[ \t]+(?P<bare>[\w./-]{1,500})"
    r"|(?:sub)?(?:import|inputfrom|includefrom)\*?\s*\{(?P<folder>[^{}\n]{0,500})\}\s*\{(?P<imported>[^{}\n]{1,500})\})"
)


def included_name(include: re.Match[str]) -> str:
    folder = include["folder"].rstrip("/") + "/" if include["folder"] else ""
    return folder + (include["file"] or include["bare"] or include["imported"]).strip().strip('"')


@dataclass
class _Growth:
    """What one use of a macro in the prose has produced so far."""

    allowance: int
    limit: Limit
    spent: int = 0


class TexScanner(Scanner):
    def __init__(self, source: Source, macros: Macros, depth: int = 0, growth: _Growth | None = None) -> None:
        super().__init__(source, macros)
        self._depth = depth
        self._growth = growth
        self._optional: set[str] = set()
        """The files that the text has asked for with \\IfFileExists."""

    def scan(self) -> Iterator[Event]:
        while mark := _MARK.search(self.text, self.position):
            yield self.text[self.position : mark.start()]
            self.position = mark.end()
            if mark[0][0] == "%":
                yield from self.comment(mark.start() + 1, mark.end())
            else:
                meaning = self.alias(mark[0])
                yield from self._act((meaning and _MARK.match(meaning)) or mark, mark.start())
        yield self.text[self.position :]

    def alias(self, command: str) -> str | None:
        macro = self.macros.known.commands.get(command)
        if macro is None:
            return None
        if isinstance(macro, Original):
            text = macro.text
        elif isinstance(macro, Macro) and not macro.delimiters and len(macro.body) < 60:
            text = "".join(map(str, macro.body)).replace(" ", "")
        else:
            return None
        edges = _DELIMITER.findall(text)
        opening = [edge.startswith((r"\begin", r"\[", r"\(")) for edge in edges]
        if len(edges) == 1 or ("$" not in text and len(set(opening)) == 1):
            return str(edges[0 if opening[0] else -1])
        return None

    def _act(self, mark: re.Match[str], opening: int) -> Iterator[Event]:
        command = mark[0]
        if command in ("$", "$$", r"\(", r"\["):
            yield from self.math(command, opening)
        elif command == r"\]":
            yield from self.unopened(r"\[", opening)
        elif mark["edge"]:
            yield from self._environment(mark["environment"], mark["edge"] == "begin", opening)
        elif command in DEFINERS:
            yield from self.definition(command, opening)
        elif command in _LEVELS and (title := self._group()) is not None:
            yield Heading(title, _LEVELS[command])
        elif include := INCLUDE.match(self.text, opening):
            self.position = include.end()
            yield self._include(include, opening)
        elif theorem := _NEW_THEOREM.match(self.text, opening):
            self.position = theorem.end()
            self.macros.known.theorems[theorem[1] or theorem[4]] = headings.plain_title(
                theorem[2] or theorem[3]
            )
        elif command == r"\IfFileExists":
            self._optional.add((self._group() or "").removesuffix(".tex"))
        elif command in (r"\usepackage", r"\RequirePackage", r"\documentclass"):
            yield from self._packages(".cls" if command == r"\documentclass" else ".sty", opening)
        elif isinstance(macro := self.macros.known.commands.get(command), Macro):
            yield from self._use(macro, opening)
        elif not self._pass_over(command):
            yield from self._prose_command(command, opening)

    def _include(self, include: re.Match[str], opening: int) -> Include:
        name = included_name(include)
        optional = "IfFileExists" in include[0] or name.removesuffix(".tex") in self._optional
        if "\\" in name:
            with suppress(MacroError, LimitExceeded):
                name = "".join(
                    token.text for token in self.macros.expand(tokenize(name)) if token.text != " "
                )
        return Include(self.source.place(opening), name, "optional" if optional else "text")

    def _prose_command(self, command: str, opening: int) -> Iterator[Event]:
        start = self.position
        if command == r"\ensuremath" and (math := self._group()) is not None:
            yield from self.formula(self.position - 1 - len(math), self.position - 1, opening, inline=True)
            return
        title = None
        if command in (r"\title", r"\subtitle"):
            yield Title(self._group() or "")
        if command in _RUN_IN:
            title = self._group()
        elif command in (r"\bf", r"\bfseries", r"\it") and (bold := _BOLD_GROUP.match(self.text, start)):
            title, self.position = bold[0], bold.end()
        elif _EXERCISES.fullmatch(command[1:]) and (number := self._group()) is not None:
            title = f"Exercise {number}"
        if title is not None and self._is_heading(title, opening):
            yield Heading(title, RUN_IN_LEVEL)
        else:
            self.position = start
            yield self.text[opening:start]

    def _is_heading(self, title: str, opening: int) -> bool:
        line_start, _ = self.source.line_around(opening)
        if opening - line_start > 80 or headings.plain_title(self.text[line_start:opening]):
            return False
        plain = headings.plain_title(title)
        return headings.is_label(plain) or headings.is_title(plain.rstrip("."), first=False)

    def _pass_over(self, command: str) -> bool:
        if command in (r"\verb", r"\lstinline", r"\url", r"\href", r"\path"):
            verbatim = _INLINE_VERBATIM.match(self.text, self.position)
            self.position = verbatim.end() if verbatim else self.position
        elif command == r"\iffalse":
            self._skip_branch()
        elif command == r"\endinput":
            self.position = len(self.text)
        else:
            return False
        return True

    def _skip_branch(self) -> None:
        """With no \\fi, nothing is skipped: a formula is better checked than lost."""
        if self.position < self.unclosed_until.get(r"\iffalse", 0):
            return
        depth = 0
        for mark in _CONDITIONAL.finditer(self.text, self.position):
            if depth == 0 and mark[0] in (r"\else", r"\fi"):
                self.position = mark.end()
                return
            takes_arguments = self.text.startswith("{", mark.end())
            depth += (is_conditional(mark[0]) and not takes_arguments) - (mark[0] == r"\fi")
        self.unclosed_until[r"\iffalse"] = len(self.text)

    def _environment(self, name: str, begins: bool, opening: int) -> Iterator[Event]:
        if name in _MATH_ENVIRONMENTS or self._wraps_display(name):
            yield from self.math(name, opening) if begins else self.unopened(name, opening)
        elif begins and _UNREAD.fullmatch(name):
            yield from self._skip_environment(name, opening)
        elif _LISTS.fullmatch(name):
            yield r"\begin{itemize}" if begins else r"\end{itemize}"
        elif box := self._box(name):
            yield from containers.opening(box, self._title_of(box)) if begins else [containers.closing(box)]
        elif not begins:
            self.position = len(self.text) if name == "document" else self.position
            yield "\n"

    def _box(self, environment: str) -> str | None:
        """The name of the theorem, proof or the like that an environment is, or wraps."""
        known = self.macros.known
        wrapped = _BEGUN.findall(known.environments.get(environment, "")[:1000])
        names = (known.theorems.get(name, name) for name in (environment, *wrapped))
        return next(
            filter(
                containers.kind_of, ("exercise" if _EXERCISES.fullmatch(name) else name for name in names)
            ),
            None,
        )

    def _title_of(self, box: str) -> str:
        """An exercise's number may stand in braces too."""
        title = _PLAIN_OPTION.match(self.text, self.position)
        self.position = title.end() if title else self.position
        title = title or (_TITLE_ARGUMENT.match(self.text, self.position) if box == "exercise" else None)
        return title[1] if title else ""

    def _wraps_display(self, environment: str) -> bool:
        code = self.macros.known.environments.get(environment, "")[:1000]
        return any(name in DISPLAY_ENVIRONMENTS or not name for name in _OPENS_DISPLAY.findall(code))

    def _skip_environment(self, name: str, opening: int) -> Iterator[Event]:
        closer = rf"\end{{{name}}}"
        end = -1 if name in self.unclosed_until else self.text.find(closer, self.position)
        if end < 0:
            self.unclosed_until[name] = len(self.text)
            yield Problem(self.source.place(opening), f"the closing {closer} is missing", "warning")
        else:
            self.position = end + len(closer)

    def _packages(self, ending: str, opening: int) -> Iterator[Event]:
        for name in (self._group() or "").split(","):
            self.macros.load_package(name.strip())
            yield Include(self.source.place(opening), name.strip() + ending, "package")

    def _group(self) -> str | None:
        """Take the group that follows a star and an optional argument."""
        start = self.skip(_BEFORE_GROUP, self.position)
        end = self.source.group_end(start)
        if end is None or end - start > 2000:
            return None
        self.position = end
        return self.text[start + 1 : end - 1]

    def _use(self, macro: Macro, opening: int) -> Iterator[Event]:
        after_name = self.position
        arguments = self._arguments(macro)
        if arguments is None:
            self.position = after_name
        elif self._growth is not None:
            yield from self._expand(macro, arguments, opening, self._growth)
        else:
            typed = self.position - opening
            allowance, limit = self.macros.allowance(typed)
            growth = _Growth(allowance + 4 * typed, limit)
            try:
                events = list(self._expand(macro, arguments, opening, growth))
            except LimitExceeded as error:
                events = [
                    Problem(self.source.place(opening), f"{self.text[opening:after_name]} goes {error}")
                ]
            self.macros.charge(typed, growth.spent)
            yield from events

    def _arguments(self, macro: Macro) -> list[range | str] | None:
        """Where each argument stands, or the default's text."""
        if macro.prefix or any(macro.delimiters):
            return None
        arguments: list[range | str] = []
        if macro.default is not None:
            given = _OPTIONAL.match(self.text, self.position)
            arguments.append(range(*given.span(1)) if given else join(macro.default))
            self.position = given.end() if given else self.position
        while len(arguments) < len(macro.delimiters):
            start = self.skip(_SPACE, self.position)
            if (end := self.argument_end(start)) is None:
                return None
            braces = self.text[start] == "{"
            arguments.append(range(start + braces, end - braces))
            self.position = end
        return arguments

    def _expand(
        self, macro: Macro, arguments: list[range | str], opening: int, growth: _Growth
    ) -> Iterator[Event]:
        NESTING.check(self._depth)
        growth.spent += _COST_OF_A_SCAN
        texts: list[str] = []
        origins: list[int] = []
        for part in macro.body:
            piece = part if isinstance(part, str) else arguments[part]
            growth.spent += len(piece) + 1
            if growth.spent > growth.allowance:
                raise LimitExceeded(growth.limit.message)
            if isinstance(piece, str):
                texts.append(piece + " " * (piece[:1] == "\\" and piece[1:].isalpha()))
                origins += [opening] * len(texts[-1])
            else:
                texts.append(self.text[piece.start : piece.stop])
                origins += piece
        if origins:
            expansion = Expansion("".join(texts), self.source, origins)
            yield from TexScanner(expansion, self.macros, self._depth + 1, growth).scan()
