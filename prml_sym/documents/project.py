"""From the paths on a command line to scopes.

Each file is checked once. A chapter is read and checked inside its root, but only the files that were asked
for, and those that they include, are reported.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from prml_sym.documents.document import Document
from prml_sym.documents.files import Files, plain_text, shown
from prml_sym.documents.formats import format_of
from prml_sym.documents.ignoring import is_pattern
from prml_sym.documents.lending import with_earlier_definitions
from prml_sym.documents.model import Directive, Formula, Scope
from prml_sym.documents.references import with_quotations
from prml_sym.documents.roots import Roots
from prml_sym.documents.scans import Scans
from prml_sym.documents.scopes import split_into_scopes
from prml_sym.documents.searching import find_writeups
from prml_sym.documents.site import Site
from prml_sym.results import Place, Problem


@dataclass(frozen=True)
class Options:
    root: Path = Path()
    """The project. Nothing is read outside it, except in the folder of a path that is itself named."""
    encoding: str = "utf-8"
    preambles: tuple[Path, ...] = ()
    exclude: tuple[str, ...] = ()
    """As a .gitignore at the root. They apply to searches and includes, not to files that are named."""
    assumptions: tuple[str, ...] = ()
    """LaTeX relations that open every scope."""
    settings_path: str = "prml-sym.toml"
    """Where `assumptions` are said to stand."""
    profile: str | None = None
    """The profile of every scope. Left open, it is that of the book which the text or the project names."""
    unsaved: Mapping[Path, str] = field(default_factory=dict)
    """Texts that are read in the place of files, by each file's real path. The file need not exist."""
    scans: Scans | None = None
    """For a caller that reads one project again and again."""


@dataclass(frozen=True)
class Writeups:
    scopes: tuple[Scope, ...]
    problems: tuple[Problem, ...]
    sources: Mapping[tuple[str, int | None], str]
    """The text of each file, or of each cell of a notebook."""
    unread: tuple[str, ...] = ()
    """The files that a search met with mathematics in a format that is not read."""
    checked: tuple[str, ...] = ()
    """The files that are reported on. Other sources were read only for their macros or their context."""
    _lines: dict[tuple[str, int | None], list[str]] = field(default_factory=dict, compare=False, repr=False)

    def line(self, place: Place) -> str | None:
        key = (place.path, place.cell)
        if key not in self._lines:
            self._lines[key] = self.sources[key].split("\n") if key in self.sources else []
        return self._lines[key][place.line - 1] if 0 < place.line <= len(self._lines[key]) else None


_DEFAULTS = Options()


def read_writeups(paths: Sequence[Path], options: Options = _DEFAULTS) -> Writeups:
    """Finds and reads the write-ups, for every way in. Bad input gives problems, never an exception."""
    files = Files(
        options.root, [*paths, *options.preambles], options.encoding, options.exclude, options.unsaved
    )
    found = find_writeups(paths, files)
    roots = Roots(files)
    asked = {path: roots.root_of(path) for path in found.writeups}
    run = _Run(options, files, asked)
    for root in dict.fromkeys((*asked.values(), *asked)):
        if root not in run.checked:
            run.read(root, macro_files=roots.macro_files(root))
    read = run.writeups()
    unread = (shown(path) for path in dict.fromkeys(found.unread) if (shown(path), None) not in read.sources)
    problems = (*_bad_patterns(options), *dict.fromkeys(found.problems), *read.problems)
    return replace(read, problems=problems, unread=tuple(unread))


def read_text(text: str, path: str = "<text>", options: Options = _DEFAULTS) -> Writeups:
    """The ending of `path` says what kind of text this is. No file is read, and so no preamble."""
    run = _Run(replace(options, preambles=()), None, {Path(path): Path(path)})
    run.read(Path(path), plain_text(text))
    return run.writeups()


def is_excluded(path: Path, options: Options) -> bool:
    return Files(options.root, [path], options.encoding, options.exclude).is_excluded(path)


def _bad_patterns(options: Options) -> Iterator[Problem]:
    for pattern in options.exclude:
        if not is_pattern(pattern):
            yield Problem(
                Place(options.settings_path, 1), f"`{pattern}` in `exclude` is not a gitignore pattern"
            )


class _Run:
    def __init__(self, options: Options, files: Files | None, asked: Mapping[Path, Path]) -> None:
        """`asked` gives the root of each file that is to be reported."""
        self.checked: set[Path] = set()
        self._options = options
        self._files = files
        self._site = Site(files) if files else None
        self._asked = asked
        self._scopes: list[Scope] = []
        self._problems: list[Problem] = []
        self._sources: dict[tuple[str, int | None], str] = {}

    def read(self, root: Path, text: str | None = None, macro_files: Sequence[Path] = ()) -> None:
        options, site = self._options, self._site
        document = Document(self._files, site.default_role(root) if site else "", options.scans)
        if site and format_of(root) != "tex":
            site.add_macros(root, document.macros)
        for path in macro_files:
            document.preamble(path)
        document.problems.clear()  # Nobody asked for those files, so their faults are not this one's.
        standing: list[Directive] = []
        for preamble in options.preambles:
            standing += document.preamble(preamble)
        for relation in options.assumptions:
            standing += document.assumption(relation, options.settings_path)
        book = site.book(root) if site else None
        scopes, problems = split_into_scopes(list(document.read(root, text)), standing, book)
        if options.profile:
            scopes = [replace(scope, profile=options.profile) for scope in scopes]
        reported = self._claim(root, document.included_by)
        passed_over = {shown(path) for path in document.included_by if path not in reported}
        linked = with_earlier_definitions(with_quotations(scopes))
        self._scopes += filter(None, (_reported_only(scope, passed_over) for scope in linked))
        found = (*document.problems, *problems)
        self._problems += [
            problem
            for problem in found
            if problem.place.path not in passed_over
            or (problem.place.path == shown(root) and problem.severity == "error")
        ]
        self._sources.update({(source.path, source.cell): source.text for source in document.sources})

    def _claim(self, root: Path, included_by: Mapping[Path, Path | None]) -> set[Path]:
        """The files of a document that are reported with it."""
        wanted: set[Path] = set()
        for path, parent in included_by.items():
            if path in self._asked or (
                parent in wanted and not (self._files and self._files.is_excluded(path))
            ):
                wanted.add(path)
        fresh = {path for path in wanted - self.checked if root in (path, self._asked.get(path, root))}
        self.checked |= fresh
        return fresh

    def writeups(self) -> Writeups:
        problems = (*(self._site.problems if self._site else ()), *self._problems)
        checked = tuple(sorted(map(shown, self.checked)))
        return Writeups(tuple(self._scopes), tuple(dict.fromkeys(problems)), self._sources, checked=checked)


def _reported_only(scope: Scope, passed_over: set[str]) -> Scope | None:
    """The scope is checked whole, so that no verdict depends on which files were asked for."""
    paths = {item.place.path for item in scope.items if isinstance(item, Formula)}
    return None if paths <= passed_over else replace(scope, unreported=frozenset(paths & passed_over))
