"""Reads one document: a root file and all that it includes, with one set of macros."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path

from prml_sym.documents import includes, metadata, rst
from prml_sym.documents.configuration import Configuration, may_configure
from prml_sym.documents.events import Content, Display, Event, FileEdge, Heading, Include, Markup, RowChoice
from prml_sym.documents.files import Files, Unreadable, shown
from prml_sym.documents.formats import Format, format_of
from prml_sym.documents.markdown import MarkdownScanner
from prml_sym.documents.model import Directive
from prml_sym.documents.notebooks import markdown_cells
from prml_sym.documents.rows import with_row_marks
from prml_sym.documents.scanner import Scanner
from prml_sym.documents.scans import Scans
from prml_sym.documents.source import Source
from prml_sym.documents.tex import TexScanner
from prml_sym.input_limits import INCLUDE_DEPTH, LimitExceeded
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_input import MacroError
from prml_sym.results import Place, Problem

_Scanned = Content | Display | RowChoice


class Document:
    """With no `files`, nothing can be included. A file that is included twice is read the first time."""

    def __init__(self, files: Files | None, default_role: str = "", scans: Scans | None = None) -> None:
        self.problems: list[Problem] = []
        self.sources: list[Source] = []
        self.included_by: dict[Path, Path | None] = {}
        """Each file of the document's text, in reading order, and the one that included it."""
        self.macros = Macros()
        self._files = files
        self._scans = scans
        self._style = rst.Style(default_role)
        self._open: list[Path] = []
        self._seen: set[Path] = set()

    def preamble(self, path: Path) -> list[Directive]:
        """Take a file's macros, and give its `assume` and `define` directives."""
        contents = list(self._read(path, format_of(path, "tex")))
        self.included_by.clear()
        self._seen.clear()
        return [item for item in contents if isinstance(item, Directive) and item.tokens]

    def assumption(self, relation: str, path: str) -> list[Directive]:
        place = Place(path, 1)
        try:
            tokens = Scanner(Source(relation, path), self.macros).read_tokens(0, len(relation))
        except (MacroError, LimitExceeded) as error:
            self.problems.append(Problem(place, f"an assumption cannot be read: {error}"))
            return []
        return [Directive(place, "assume", tuple(tokens))]

    def read(self, path: Path, text: str | None = None) -> Iterator[Content]:
        return with_row_marks(self._read(path, format_of(path), text), self.problems)

    def _read(self, path: Path, kind: Format, text: str | None = None) -> Iterator[_Scanned]:
        self.included_by[path] = self._open[-1] if self._open else None
        self._seen.add(path)
        self._open.append(path)
        yield FileEdge(opening=True)
        sources = self._sources(path, text)
        if kind != "tex":
            self._configure(path, kind, sources)
        for source in sources:
            for event in self._events(source, kind):
                if isinstance(event, Include):
                    yield from self._include(event, kind)
                elif isinstance(event, Problem):
                    self.problems.append(event)
                elif not isinstance(event, Markup):
                    yield event
            yield "\n\n"
        yield FileEdge(opening=False)
        self._open.pop()

    def _events(self, source: Source, kind: Format) -> Iterator[Event]:
        if self._scans and kind == "tex":
            return self._scans.of(source, self.macros)
        return _scan(source, kind, self.macros, self._style)

    def _configure(self, path: Path, kind: Format, sources: Sequence[Source]) -> None:
        """A page's configuration holds for all of it, wherever it stands, so it is looked for first."""
        for source in (source for source in sources if may_configure(source.text)):
            folders = self._files.folders_above(path) if self._files else []
            configuration = Configuration(self.macros, self._files, folders)
            configuration.take_data(metadata.front_data(metadata.front_matter(source.text)), source.place(0))
            for event in _scan(source, kind, Macros(), rst.Style()):
                if isinstance(event, Markup):
                    configuration.take_markup(event.text, event.place)
            self.problems += configuration.problems

    def _sources(self, path: Path, text: str | None = None) -> list[Source]:
        name = shown(path)
        try:
            if text is None:
                text = self._files.read(path) if self._files else ""
            sources = markdown_cells(text, name) if format_of(path) == "notebook" else [Source(text, name)]
        except Unreadable as error:
            self.problems.append(Problem(Place(name, error.line), str(error)))
            return []
        self.sources += sources
        return sources

    def _include(self, include: Include, kind: Format) -> Iterator[_Scanned]:
        files = self._files
        path = includes.locate(include.name, self._open[-1], self._open[0], files) if files else None
        if path is None:
            if include.kind not in ("package", "optional") and (complaint := self._missing(include.name)):
                self._report(include, complaint)
        elif include.kind == "title":
            self.included_by.setdefault(path, self._open[-1])
            yield from (Heading(source.text.strip()[:300], include.level) for source in self._sources(path))
        elif path in self._open:
            self._report(include, "includes itself, and this include cycle is not followed")
        elif len(self._open) >= INCLUDE_DEPTH.most:
            self._report(include, f"is {INCLUDE_DEPTH.message}")
        elif path in self._seen:
            return
        elif include.kind == "package":
            yield from (
                item for item in self._read(path, "tex") if isinstance(item, Directive) and item.tokens
            )
        else:
            yield from self._read(path, kind if kind == "tex" else format_of(path, kind))

    def _missing(self, name: str) -> str | None:
        """What to say of a file that is not there. Nothing is looked at outside the project."""
        if includes.holds_no_writing(name):
            return None
        if self._files is None:
            return "was not found"
        candidates = includes.candidates(name, self._open[-1], self._open[0], self._files)
        if not (candidates and self._files.holds(candidates[0])):
            return "is outside the project, so it is not read"
        if any(map(self._files.is_excluded, candidates)):
            return None
        return "was not found; if a build makes it, name it in the setting `exclude`"

    def _report(self, include: Include, what: str) -> None:
        if include.kind != "package":
            self.problems.append(Problem(include.place, f"`{include.name}` {what}"))


def _scan(source: Source, kind: Format, macros: Macros, style: rst.Style) -> Iterator[Event]:
    if kind == "tex":
        return TexScanner(source, macros).scan()
    return (
        rst.RstScanner(source, macros, style) if kind == "rst" else MarkdownScanner(source, macros, kind)
    ).scan()
