"""Reads one document: a root file and all that it includes, with one set of macros."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from pathlib import Path

from prml_sym.documents.events import Content, FileEdge, Heading, Include
from prml_sym.documents.files import Files, Unreadable, real, shown
from prml_sym.documents.includes import is_tex, locate
from prml_sym.documents.markdown import MarkdownScanner
from prml_sym.documents.model import Directive
from prml_sym.documents.notebooks import markdown_cells
from prml_sym.documents.scanner import Scanner
from prml_sym.documents.source import Source
from prml_sym.documents.tex import TexScanner
from prml_sym.input_limits import INCLUDE_DEPTH, LimitExceeded
from prml_sym.latex.tex.macros import Macros
from prml_sym.latex.tex.macros_input import MacroError
from prml_sym.results import Place, Problem


class Document:
    """With no `files`, nothing can be included. A file that is included twice is read the first time."""

    def __init__(self, files: Files | None) -> None:
        self.problems: list[Problem] = []
        self.sources: list[Source] = []
        self.included_by: dict[Path, Path | None] = {}
        """Each file of the document's text, in reading order, and the one that included it."""
        self._files = files
        self._macros = Macros()
        self._open: list[Path] = []
        self._seen: set[Path] = set()

    def preamble(self, path: Path) -> list[Directive]:
        """Take a file's macros, and give its `assume` and `define` directives."""
        contents = list(self.read(path, as_tex=path.suffix.lower() not in (".md", ".ipynb")))
        self.included_by.clear()
        self._seen.clear()
        return [item for item in contents if isinstance(item, Directive) and item.tokens]

    def assumption(self, relation: str, path: str) -> list[Directive]:
        place = Place(path, 1)
        try:
            tokens = Scanner(Source(relation, path), self._macros).read_tokens(0, len(relation))
        except (MacroError, LimitExceeded) as error:
            self.problems.append(Problem(place, f"an assumption cannot be read: {error}"))
            return []
        return [Directive(place, "assume", tuple(tokens))]

    def read(self, path: Path, text: str | None = None, as_tex: bool = False) -> Iterator[Content]:
        self.included_by[path] = self._open[-1] if self._open else None
        self._seen.add(path)
        self._open.append(path)
        scanner: Callable[[Source, Macros], TexScanner | MarkdownScanner]
        scanner = TexScanner if as_tex or is_tex(path) else MarkdownScanner
        yield FileEdge(opening=True)
        for source in self._sources(path, text):
            for event in scanner(source, self._macros).scan():
                if isinstance(event, Include):
                    yield from self._include(event)
                elif isinstance(event, Problem):
                    self.problems.append(event)
                else:
                    yield event
            yield "\n\n"
        yield FileEdge(opening=False)
        self._open.pop()

    def _sources(self, path: Path, text: str | None = None) -> list[Source]:
        name = shown(path)
        try:
            if text is None:
                text = self._files.read(path) if self._files else ""
            sources = markdown_cells(text, name) if path.suffix.lower() == ".ipynb" else [Source(text, name)]
        except Unreadable as error:
            self.problems.append(Problem(Place(name, error.line), str(error)))
            return []
        self.sources += sources
        return sources

    def _include(self, include: Include) -> Iterator[Content]:
        path = self._find(include)
        if path is None:
            return
        if include.kind == "title":
            self.included_by.setdefault(path, self._open[-1])
            yield from (Heading(source.text.strip()[:300], include.level) for source in self._sources(path))
        elif path in self._open:
            self._report(include, "includes itself, and this include cycle is not followed", error=True)
        elif len(self._open) >= INCLUDE_DEPTH.most:
            self._report(include, f"is {INCLUDE_DEPTH.message}", error=True)
        elif path in self._seen:
            return
        elif include.kind == "package":
            yield from (item for item in self.read(path) if isinstance(item, Directive) and item.tokens)
        else:
            yield from self.read(path, as_tex=include.kind == "tex")

    def _find(self, include: Include) -> Path | None:
        files = self._files
        path = locate(include.name, self._open[-1], self._open[0], files) if files else None
        if files is None or path is None:
            self._report(include, "was not found")
        elif not files.holds(path):
            self._report(include, "is outside the project, so it is not read")
        else:
            return real(path)
        return None

    def _report(self, include: Include, what: str, error: bool = False) -> None:
        if include.kind != "package":
            self.problems.append(
                Problem(include.place, f"`{include.name}` {what}", "error" if error else "warning")
            )
