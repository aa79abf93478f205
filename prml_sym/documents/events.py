"""What a scanner finds in a file, in reading order."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from prml_sym.documents.model import Directive, Formula
from prml_sym.results import Place, Problem

TITLE_LEVEL = -2
"""The level of a file's title, above every heading."""
RUN_IN_LEVEL = 7
"""The level of a line or an environment that serves as a heading, below every real one."""


@dataclass(frozen=True)
class Heading:
    title: str
    level: int


@dataclass(frozen=True)
class Title:
    """What the document calls itself, outside its headings."""

    text: str


@dataclass(frozen=True)
class ExerciseChoice:
    """An `exercise` directive."""

    place: Place
    exercise: str | None


@dataclass(frozen=True)
class RowChoice:
    """A directive for rows of the next display, counted from 1. With none, it is for the row it stands on."""

    place: Place
    kind: Literal["claim", "given", "skip"]
    rows: tuple[int, ...]


@dataclass(frozen=True)
class Display:
    """A display that text between its rows cuts into several formulas."""

    parts: tuple[Formula | str, ...]


@dataclass(frozen=True)
class Markup:
    """Raw HTML or a template's tag, which may configure MathJax or KaTeX."""

    place: Place
    text: str


@dataclass(frozen=True)
class Include:
    """Another file's text goes here. A package is optional too; a title is a heading's text."""

    place: Place
    name: str
    kind: Literal["text", "optional", "package", "title"]
    level: int = 0


@dataclass(frozen=True)
class FileEdge:
    opening: bool


Content = str | Formula | Directive | Heading | Title | ExerciseChoice | FileEdge
"""A string is prose."""
Event = Content | Display | RowChoice | Markup | Include | Problem
