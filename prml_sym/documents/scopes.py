"""Splits one document into scopes.

Every heading starts one, except a lower heading inside an exercise, and one such as "Solution".
An `assume` or `define` reaches the sections under its own; before a file's first heading, the whole file.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import PurePath

from prml_sym.documents import books, headings
from prml_sym.documents.books import Book
from prml_sym.documents.events import (
    RUN_IN_LEVEL,
    TITLE_LEVEL,
    Content,
    ExerciseChoice,
    FileEdge,
    Heading,
    Title,
)
from prml_sym.documents.model import Directive, Formula, Scope
from prml_sym.input_limits import STANDING_DIRECTIVES
from prml_sym.latex.tex.tokens import spell
from prml_sym.results import Place, Problem

_CIRCLED = {ord("①") + place: f"({place + 1})" for place in range(20)}
"""They label parts and equations. NFKC would leave bare numbers."""
_LONGEST_PREFACE = 5000


@dataclass
class _Reach:
    """A section or a file, and the directives that hold to its end."""

    level: int
    directives: list[Directive] = field(default_factory=list)
    headed: bool = False
    preface: list[str] = field(default_factory=list)
    book: Book | None = None


@dataclass
class _Draft:
    title: str = ""
    level: int = TITLE_LEVEL
    choice: ExerciseChoice | None = None
    exercise: str | None = None
    is_exercise: bool = False
    items: list[Formula | Directive] = field(default_factory=list)
    prose: list[list[str]] = field(default_factory=lambda: [[]])
    """The text before each formula, and after the last."""
    statement_start: int | None = None
    solution_start: int | None = None
    preface: tuple[str, ...] = ()

    @property
    def formulas(self) -> int:
        return len(self.prose) - 1

    def goes_on_under(self, title: str, level: int) -> bool:
        """Whether a heading belongs to this scope, and does not start the next."""
        exercise, part = headings.exercise_named(title), headings.part_opened(title)
        lower = level > self.level
        if exercise is not None:
            return exercise == self.exercise and (lower or part == "solution")
        fresh = self.statement_start is None and self.solution_start is None
        if self.is_exercise:
            return lower or (fresh if part == "statement" else part is not None)
        if part == "statement":
            return level == RUN_IN_LEVEL and fresh
        if level == RUN_IN_LEVEL:
            return part is not None
        return part == "solution" and self.solution_start is None and headings.is_label(title)

    def words(self) -> str:
        formulas = (item for item in self.items if isinstance(item, Formula))
        inline = [f"${spell(each.tokens).replace('$', '')}$" if each.inline else "\n\n" for each in formulas]
        pieces = (
            "".join(parts).replace("$", "") + then
            for parts, then in zip(self.prose, [*inline, ""], strict=True)
        )
        return unicodedata.normalize("NFKC", "".join(pieces)[:_LONGEST_PREFACE]).strip()

    def scope(self, book: Book | None) -> Scope:
        prose = [unicodedata.normalize("NFKC", "".join(parts).translate(_CIRCLED)) for parts in self.prose]
        first = 0 if self.is_exercise else self.statement_start
        statement = range(0) if first is None else range(first, self.solution_start or 0)
        items, count = [], 0
        for item in self.items:
            if isinstance(item, Formula):
                before, after = prose[count : count + 2]
                item = replace(item, before=before, after=after, statement=count in statement)
                count += 1
            items.append(item)
        if book is None and self.exercise and books.credits_exercise(" ".join(prose), self.exercise):
            book = "prml"
        named_at = self.choice.place if self.choice else None
        profile = book if book == "prml" else None
        return Scope(
            self.title, self.exercise, tuple(items), preface=self.preface, named_at=named_at, profile=profile
        )


class _Outline:
    def __init__(self, standing: Sequence[Directive], book: Book | None) -> None:
        self._book = book
        self.scopes: list[Scope] = []
        self.problems: list[Problem] = []
        self._files = [_Reach(TITLE_LEVEL, list(standing), headed=True)]
        self._sections: list[_Reach] = []
        self._draft = _Draft(items=list(standing))
        self._waiting: list[Directive] = []

    def add(self, content: Content) -> None:
        if isinstance(content, str):
            self._draft.prose[-1].append(content)
        elif isinstance(content, Formula):
            self._draft.items.append(content)
            self._draft.prose.append([])
            if not content.inline:
                self._waiting = []
        elif isinstance(content, Directive):
            self._direct(content)
        elif isinstance(content, Heading):
            self._head(content)
        elif isinstance(content, FileEdge):
            self._cross(content)
        elif isinstance(content, ExerciseChoice):
            self._choose(content)

    def close(self) -> None:
        for directive in self._waiting:
            self._warn(
                directive.place, f"`{directive.kind}` does nothing: no display follows it in its section"
            )
        self._waiting = []
        if self._draft.formulas:
            self.scopes.append(self._draft.scope(self._sections[-1].book if self._sections else self._book))

    def _warn(self, place: Place, message: str) -> None:
        self.problems.append(Problem(place, message, "warning"))

    def _direct(self, directive: Directive) -> None:
        self._draft.items.append(directive)
        if directive.kind not in ("assume", "define"):
            self._waiting.append(directive)
        elif self._files[-1].headed and self._sections:
            self._sections[-1].directives.append(directive)
        else:
            self._files[-1].directives.append(directive)

    def _cross(self, edge: FileEdge) -> None:
        if edge.opening:
            self._files.append(_Reach(TITLE_LEVEL))
        elif not (file := self._files.pop()).headed:
            inside_section = self._files[-1].headed and self._sections
            (self._sections if inside_section else self._files)[-1].directives += file.directives

    def _head(self, heading: Heading) -> None:
        title = headings.plain_title(heading.title)
        exercise, part = headings.exercise_named(title), headings.part_opened(title)
        if self._draft.goes_on_under(title, heading.level):
            self._draft.prose[-1].append(f"\n\n{title}\n\n")
        else:
            self._open(title, heading.level, exercise)
        if part == "solution" and self._draft.solution_start is None:
            self._draft.solution_start = self._draft.formulas
        elif part == "statement" and self._draft.statement_start is None:
            self._draft.statement_start = self._draft.formulas

    def _open(self, title: str, level: int, exercise: str | None) -> None:
        choice = None if exercise else self._draft.choice
        self.close()
        on_notation = headings.sets_notation(self._draft.title)
        enclosing = [self._files[-1], *self._sections][-2 if on_notation and self._sections else -1]
        enclosing.preface = [*enclosing.preface[:2], self._draft.words()]
        for file in self._files:
            file.headed = True
        in_exercise = self._draft.is_exercise
        while self._sections and (self._sections[-1].level >= level or in_exercise):
            in_exercise = False
            self._sections.pop()
        book = books.in_title(title) or (self._sections[-1].book if self._sections else self._book)
        self._sections.append(_Reach(level, book=book))
        exercise = choice.exercise if choice else exercise
        is_exercise = exercise is not None or headings.poses_problem(title)
        self._draft = _Draft(title, level, choice, exercise, is_exercise, self._standing())
        reaches = (*self._files, *self._sections)
        self._draft.preface = tuple(words for reach in reaches for words in reach.preface if words)

    def _choose(self, choice: ExerciseChoice) -> None:
        draft = self._draft
        if draft.formulas and choice.exercise != draft.exercise:
            self.close()
            if draft.exercise is not None and self._sections:
                self._sections[-1].directives.clear()
            draft = self._draft = _Draft(
                draft.title, draft.level, items=self._standing(), preface=draft.preface
            )
        draft.choice, draft.exercise = choice, choice.exercise
        draft.is_exercise = draft.is_exercise or choice.exercise is not None

    def _standing(self) -> list[Formula | Directive]:
        standing: list[Formula | Directive] = []
        for reach in (*self._files, *self._sections):
            room = STANDING_DIRECTIVES.most - len(standing)
            if len(reach.directives) > room:
                message = f"this directive is {STANDING_DIRECTIVES.message}"
                self.problems.append(Problem(reach.directives[room].place, message))
                del reach.directives[room:]
            standing += reach.directives
        return standing


def _book_of(contents: Sequence[Content]) -> Book | None:
    """The one that a document names in its title, its first heading or its words before any display."""
    opening = list(takewhile(lambda each: not isinstance(each, Formula) or each.inline, contents))
    titles = [each.text for each in opening if isinstance(each, Title)]
    titles += [each.title for each in opening if isinstance(each, Heading)][:1]
    words = (f"\n\n{each.title}\n\n" if isinstance(each, Heading) else each for each in opening)
    prose = "".join(each for each in words if isinstance(each, str))
    title = "\n".join(titles)
    return books.in_title(title) or books.in_opening(title, re.sub(r"\n\s+\n", "\n\n", prose))


def _with_exercises(scopes: Sequence[Scope]) -> Iterator[Scope]:
    """In a file where nothing else names an exercise, its name or its opening words may."""
    firsts = [next(item for item in scope.items if isinstance(item, Formula)) for scope in scopes]
    paths = [first.place.path for first in firsts]
    named = {path for path, scope in zip(paths, scopes, strict=True) if scope.exercise or scope.named_at}
    for number, (scope, first, path) in enumerate(zip(scopes, firsts, paths, strict=True)):
        if path in named or any(map(str.isdigit, scope.title)):
            yield scope
            continue
        exercise = headings.exercise_of_file(PurePath(path).stem)
        if exercise is None and number == 0 and not scope.title:
            exercise = books.exercise_in_opening(first.before)
        yield replace(scope, exercise=exercise)


def split_into_scopes(
    contents: Sequence[Content], standing: Sequence[Directive], book: Book | None
) -> tuple[list[Scope], list[Problem]]:
    """`book` is the project's, which the document's own words overrule."""
    outline = _Outline(standing, _book_of(contents) or book)
    for content in contents:
        outline.add(content)
    outline.close()
    return list(_with_exercises(outline.scopes)), outline.problems
