"""Loads the words of each language from `profiles/words`: patterns by name, and a lexicon of phrases."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator
from functools import cache, cached_property
from importlib.resources import files
from typing import Any, NamedTuple

from prml_sym.check.prose.marks import PLACEHOLDERS

_NOT_MID_WORD = r"(?!(?<=[a-z])[a-z])"
_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")
_UNIT = re.compile(r"[a-zà-ɏ0-9]+(?:'[a-z]+)?|[^\s-]")
_KANA = re.compile("[ぁ-ヺ]")
_HAN = re.compile("[一-鿿]")
_HAN_FOR_EACH_KANA = 10
_WITH_GROUPS = ("gloss_noun", "gloss_adjective", "gloss_complement", "gloss_statement", "gloss_frame")


class Word(NamedTuple):
    """A phrase of the lexicon with its classes, or else one word or character."""

    text: str
    classes: frozenset[str]
    start: int
    end: int

    def has(self, *classes: str) -> bool:
        return not self.classes.isdisjoint(classes)


class Words:
    """The words of some languages taken together. They are matched against lower-case text."""

    def __init__(self, languages: tuple[str, ...]) -> None:
        folder = files("prml_sym.profiles") / "words"
        self._tables: list[dict[str, Any]] = [
            tomllib.loads((place / f"{language}.toml").read_text("utf-8"))
            for place in (folder, folder / "glosses")
            for language in languages
        ]
        self._patterns: dict[str, re.Pattern[str]] = {}
        self._apart: dict[str, list[re.Pattern[str]]] = {}
        self._is_compiled = False

    def __getitem__(self, name: str) -> re.Pattern[str]:
        """The pattern `table.key`. It matches nothing if no language has it."""
        if name not in self._patterns:
            self._patterns[name] = _compiled("|".join(self._choices(name)) or "(?!)")
        return self._patterns[name]

    def compile_all(self) -> None:
        """For a process that forks many workers, each of which would otherwise compile its own."""
        if self._is_compiled:
            return
        self._is_compiled = True
        for table in {table for language in self._tables for table in language} - {"parts", "lexicon"}:
            for key in self.keys(table):
                name = f"{table}.{key}"
                (self.each if table in _WITH_GROUPS else self.__getitem__)(name)
        self.split("words", 0, 5)

    def each(self, name: str) -> list[re.Pattern[str]]:
        """The patterns of `table.key` one by one, so that each may name its own groups."""
        if name not in self._apart:
            self._apart[name] = list(map(_compiled, self._choices(name)))
        return self._apart[name]

    def _choices(self, name: str) -> Iterator[str]:
        table, key = name.split(".")
        for language in self._tables:
            for choice in language.get(table, {}).get(key, ()):
                yield _expanded(choice, language.get("parts", {}))

    def keys(self, table: str) -> list[Any]:
        return list(dict.fromkeys(key for language in self._tables for key in language.get(table, ())))

    def split(self, text: str, start: int, end: int) -> list[Word]:
        """The longest phrase wins. A hyphen is a space, and a plural is its singular."""
        units = list(_UNIT.finditer(text, start, end))
        found, at = [], 0
        while at < len(units):
            last, classes = max(self._phrases_at(units, at), default=(at, frozenset[str]()))
            if not classes and self["clause.qualifying"].fullmatch(units[at][0]):
                classes = frozenset(["qualifying"])
            first, end = units[at].start(), units[last].end()
            found.append(Word(text[first:end], classes, first, end))
            at = last + 1
        return found

    def _phrases_at(self, units: list[re.Match[str]], first: int) -> Iterator[tuple[int, frozenset[str]]]:
        begun: list[tuple[str, ...]] = [()]
        for at in range(first, len(units)):
            longer = ((*start, unit) for start in begun for unit in _singulars(units[at][0]))
            begun = [key for key in dict.fromkeys(longer) if key in self._lexicon]
            if not begun:
                return
            if classes := next(filter(None, map(self._lexicon.get, begun)), None):
                yield at, classes

    @cached_property
    def _lexicon(self) -> dict[tuple[str, ...], frozenset[str]]:
        """The beginning of a phrase is there too, with no class."""
        lexicon: dict[tuple[str, ...], frozenset[str]] = {}
        for language in self._tables:
            for classes, phrases in language.get("lexicon", {}).items():
                for phrase in phrases.split(","):
                    units = tuple(_UNIT.findall(phrase))
                    for length in range(1, len(units)):
                        lexicon.setdefault(units[:length], frozenset())
                    lexicon[units] = lexicon.get(units, frozenset()).union(classes.split())
        return lexicon


def words_for(text: str) -> Words:
    """English goes with either of the others, which share characters and so are kept apart."""
    kana, han = len(_KANA.findall(text)), len(_HAN.findall(text))
    return _loaded(("en", "ja") if kana * _HAN_FOR_EACH_KANA > han else ("en", "zh") if han else ("en",))


@cache
def _loaded(languages: tuple[str, ...]) -> Words:
    return Words(languages)


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{_NOT_MID_WORD}(?:{pattern}){_NOT_MID_WORD}")


def _expanded(pattern: str, parts: dict[str, list[str]]) -> str:
    def meaning(match: re.Match[str]) -> str:
        return PLACEHOLDERS.get(match[1]) or f"(?:{_expanded('|'.join(parts[match[1]]), parts)})"

    return _PLACEHOLDER.sub(meaning, pattern)


def _singulars(word: str) -> tuple[str, ...]:
    if len(word) < 4 or not word.endswith("s"):
        return (word,)
    return word, word[:-1], word.removesuffix("es"), word.removesuffix("ies") + "y"
