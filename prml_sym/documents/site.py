"""What the files of a book or a site say about its pages: their subject, and their macros."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from prml_sym.documents import books, metadata
from prml_sym.documents.books import Book
from prml_sym.documents.configuration import Configuration
from prml_sym.documents.files import Files, Unreadable
from prml_sym.latex.tex.macros import Macros
from prml_sym.results import Problem

_SETTINGS = (
    *(
        "book.toml",
        "book.json",
        "_config.yml",
        "_config.yaml",
        "_quarto.yml",
        "_quarto.yaml",
        "_metadata.yml",
    ),
    *("myst.yml", "_bookdown.yml", "_output.yml", "_site.yml", "mkdocs.yml", "mkdocs.yaml", "conf.py"),
    *("hugo.toml", "hugo.yaml", "config.toml"),
)
_READMES = ("readme", "readme.md", "readme.markdown", "readme.rst", "readme.txt", "index.rmd")
_TEMPLATES = (
    *(f"{folder}/**/*.html" for folder in ("_includes", "_layouts", "layouts", "overrides", "_templates")),
    *("_includes/**/*.liquid", "theme/*.hbs", "docusaurus.config.*", "astro.config.*", ".vitepress/config.*"),
)
_SCRIPTS = ("assets/js/*.js", "assets/*.js", "js/*.js", "_static/*.js")
_SETS_UP_MATHEMATICS = re.compile(
    r"(?i)(?!.*\.min\.)(?:.*(?:math|katex|macro).*[-_.](?:conf|setup)|.*macro|mathjax\.)"
)


class Site:
    """A file belongs to each folder from its own up to the project's root, and the nearest speaks first."""

    def __init__(self, files: Files) -> None:
        self.problems: list[Problem] = []
        self._files = files
        self._book_in = cache(self._find_book)
        self._macros_in = cache(self._find_macros)
        self._settings_in = cache(self._find_settings)

    def book(self, document: Path) -> Book | None:
        folders = self._files.folders_above(document)
        names = [document.stem, *(folder.name for folder in folders[:-1])]
        said = (*map(books.in_title, names), *map(self._book_in, folders))
        return next(filter(None, said), None)

    def add_macros(self, document: Path, macros: Macros) -> None:
        for folder in reversed(self._files.folders_above(document)):
            macros.adopt(self._macros_in(folder))

    def default_role(self, document: Path) -> str:
        """What bare backquotes mean to Sphinx."""
        settings = (
            data for folder in self._files.folders_above(document) for data in self._settings_in(folder)
        )
        return next((str(data["default_role"]) for data in settings if "default_role" in data), "")

    def _find_settings(self, folder: Path) -> list[dict[str, object]]:
        parsed = (metadata.parse(path.suffix.lower(), text) for path, text in self._texts(folder, _SETTINGS))
        return [data for data in parsed if isinstance(data, dict)]

    def _find_book(self, folder: Path) -> Book | None:
        said = [books.in_title(metadata.titles(data)) for data in self._settings_in(folder)]
        for _, text in self._texts(folder, _READMES):
            front = metadata.front_matter(text)
            title, _, prose = text[len(front) :].lstrip().partition("\n")
            said.append(books.in_title(f"{metadata.front_titles(front)}\n{title}"))
            said.append(books.in_opening(title, prose.partition("\n##")[0]))
        return next(filter(None, said), None)

    def _find_macros(self, folder: Path) -> Macros:
        """Which page uses which template is not known, so a name on which templates differ is left out."""
        templates = [path for pattern in _TEMPLATES for path in sorted(folder.glob(pattern))]
        scripts = (path for pattern in _SCRIPTS for path in sorted(folder.glob(pattern)))
        templates += [path for path in scripts if _SETS_UP_MATHEMATICS.match(path.name)]
        offered = [self._macros_of(path, folder) for path in templates if self._files.has(path)]
        macros = Macros()
        for each in offered:
            macros.adopt(each)
        commands = macros.known.commands
        for name in {
            name for each in offered for name, its in each.known.commands.items() if its != commands[name]
        }:
            del commands[name]
        for path, _ in self._texts(folder, _SETTINGS):
            macros.adopt(self._macros_of(path, folder))
        return macros

    def _macros_of(self, path: Path, folder: Path) -> Macros:
        configuration = Configuration(macros := Macros(), self._files, [folder])
        configuration.take_file(path)
        self.problems += configuration.problems
        return macros

    def _texts(self, folder: Path, names: tuple[str, ...]) -> Iterator[tuple[Path, str]]:
        """Those that are there, in any letter case."""
        for path in self._files.beside(folder):
            if path.name.lower() in names:
                try:
                    yield path, self._files.read(path)
                except Unreadable:
                    continue
