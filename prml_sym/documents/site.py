"""What the files of a book or a site say about it: its README, and its generator's settings."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from prml_sym.documents import books, metadata
from prml_sym.documents.books import Book
from prml_sym.documents.files import Files, Unreadable

_SETTINGS = (
    *("book.toml", "book.json", "_config.yml", "_config.yaml", "_quarto.yml", "_quarto.yaml", "myst.yml"),
    *("_bookdown.yml", "_site.yml", "mkdocs.yml", "mkdocs.yaml", "hugo.toml", "config.toml", "conf.py"),
)
_READMES = ("readme", "readme.md", "readme.markdown", "readme.rst", "readme.txt", "index.rmd")


class Site:
    """A file belongs to each folder from its own up to the project's root, and the nearest speaks first."""

    def __init__(self, files: Files) -> None:
        self._files = files
        self._book_in = cache(self._find_book)

    def book(self, document: Path) -> Book | None:
        folders = self._files.folders_above(document)
        names = [document.stem, *(folder.name for folder in folders[:-1])]
        said = (*map(books.in_title, names), *map(self._book_in, folders))
        return next(filter(None, said), None)

    def _find_book(self, folder: Path) -> Book | None:
        titles = (metadata.titles(metadata.parse(*file)) for file in self._texts(folder, _SETTINGS))
        said = [*map(books.in_title, titles)]
        for _, text in self._texts(folder, _READMES):
            front, start = metadata.front_matter(text)
            title, _, prose = text[start:].lstrip().partition("\n")
            said.append(books.in_title(f"{metadata.titles(front)}\n{title}"))
            said.append(books.in_opening(title, prose.partition("\n##")[0]))
        return next(filter(None, said), None)

    def _texts(self, folder: Path, names: tuple[str, ...]) -> Iterator[tuple[str, str]]:
        """The ending and the text of those that are there, in any letter case."""
        for path in self._files.beside(folder):
            if path.name.lower() in names:
                try:
                    yield path.suffix.lower(), self._files.read(path)
                except Unreadable:
                    continue
