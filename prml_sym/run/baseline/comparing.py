"""One file, then and now: what has become of each recorded step.

Steps are paired as in a diff: first those that are unchanged, wherever they have moved; then an edited one
with the step most like it that stands in its place; last, by the text as typed.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher, get_close_matches

from prml_sym.results import Step
from prml_sym.run.baseline.records import Entry, Record, entry_of, sketch_of
from prml_sym.run.baseline.typed import TypedText, occurrences

_WORD = re.compile(r"\\[A-Za-z]+|[^\s{}]")
_LIKENESS_OF_AN_EDIT = 0.6
_NOT_READ = "this step is still in the file, but is no longer read; is a delimiter missing, or is it in code?"


@dataclass(frozen=True)
class Checked:
    """A file as this run found it."""

    path: str
    steps: Sequence[Step]
    sources: Mapping[int | None, str]

    @property
    def sketch(self) -> tuple[int, ...]:
        return sketch_of(self.sources.values())

    @property
    def judged(self) -> list[Step]:
        return [step for step in self.steps if not _is_open(step)]

    def typed(self) -> dict[int | None, TypedText]:
        return {cell: TypedText(self.path, cell, source) for cell, source in self.sources.items()}


def record_of(file: Checked) -> Record:
    texts = file.typed()
    unjudged = "\0".join(text.without(file.judged) for text in texts.values())

    def entry(step: Step) -> Entry:
        typed = texts[step.place.cell].of(step) if step.verified else ""
        return replace(entry_of(step), typed=typed, copies=unjudged.count(typed) if typed else 0)

    return Record(tuple(map(entry, file.steps)), file.sketch)


def successors(record: Record, file: Checked) -> list[tuple[Entry, Step | None]]:
    """Each entry with the step that it now is. For one that is there but not read, a step is made."""
    pairing = _Pairing(record.entries, file.steps)
    pairing.pair_alike(lambda entry: (entry.key, entry.status))
    pairing.pair_alike(lambda entry: entry.key)
    pairing.pair_edited()
    pairing.pair_typed(file)
    return [(entry, pairing.found.get(number)) for number, entry in enumerate(record.entries)]


def _is_open(step: Step) -> bool:
    return step.verdict in ("unknown", "given")


class _Pairing:
    def __init__(self, entries: Sequence[Entry], steps: Sequence[Step]) -> None:
        self.found: dict[int, Step] = {}
        self._old = dict(enumerate(entries))
        self._new = dict(enumerate(steps))
        """These two hold what is not yet paired."""
        self._changes: list[tuple[range, range]] = []
        old, new = ([(each.key, each.status) for each in side] for side in (entries, map(entry_of, steps)))
        for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
            then, now = range(start, end), range(new_start, new_end)
            if kind == "equal":
                for pair in zip(then, now, strict=True):
                    self._pair(*pair)
            else:
                self._changes.append((then, now))

    def _pair(self, old: int, new: int) -> None:
        del self._old[old]
        self.found[old] = self._new.pop(new)

    def pair_alike(self, key: Callable[[Entry], Hashable]) -> None:
        waiting: dict[Hashable, list[int]] = {}
        for new, step in self._new.items():
            waiting.setdefault(key(entry_of(step)), []).append(new)
        for old, entry in list(self._old.items()):
            if candidates := waiting.get(key(entry)):
                self._pair(old, candidates.pop(0))

    def pair_edited(self) -> None:
        for then, now in self._changes:
            olds = {old: _words(self._old[old].latex) for old in then if old in self._old}
            news = {new: _words(self._new[new].latex) for new in now if new in self._new}
            for new in [new for new in news if _is_open(self._new[new])]:
                old = _closest(news[new], olds)
                if old is not None and _closest(olds[old], news) == new:
                    self._pair(old, new)
                    del olds[old], news[new]

    def pair_typed(self, file: Checked) -> None:
        missing = {old: entry for old, entry in self._old.items() if entry.typed}
        if not missing:
            return
        unexplained = {step for step in self._new.values() if _is_open(step)}
        judged, unjudged = file.judged, list(filter(_is_open, file.steps))
        texts = [(cell, text, text.without(judged)) for cell, text in file.typed().items()]

        def copies(entry: Entry) -> Iterator[Step]:
            for cell, text, rest in texts:
                signs = {text.index(step.place): step for step in unjudged if step.place.cell == cell}
                for extent in occurrences(entry.typed, rest):
                    unread = Step(text.place(extent[-1]), entry.latex, "unknown", "unreadable", _NOT_READ)
                    yield next((signs[index] for index in reversed(extent) if index in signs), unread)

        for old, entry in missing.items():
            if len(found := list(copies(entry))) > entry.copies:
                self.found[old] = next((step for step in found if step in unexplained), found[-1])


def _words(latex: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(latex))


def _closest(words: tuple[str, ...], others: Mapping[int, tuple[str, ...]]) -> int | None:
    best = get_close_matches(words, others.values(), 1, _LIKENESS_OF_AN_EDIT)
    return next((number for number, other in others.items() if other in best), None)
