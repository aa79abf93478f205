"""The result of one run, and the rule that says which steps fail it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from prml_sym.documents.model import Scope
from prml_sym.results import OUTCOMES, Mutant, Outcome, Place, Problem, Step

Severity = Literal["error", "warning", "note"]
Gate = Literal["refuted", "unknown", "trusted"]
"""The mildest step that fails a run: refuted for `check`, unknown for `verify`, trusted for `--strict`."""

_WEAKEST_FIRST: tuple[Outcome, ...] = ("refuted", "unknown", "tested", "proved", "given")
_OPENLY_GIVEN = ("definition", "marked", "skipped", "cited")


def count_verdicts(steps: Iterable[Step]) -> dict[Outcome, int]:
    counts = Counter(step.verdict for step in steps)
    return {outcome: counts[outcome] for outcome in OUTCOMES}


def group_steps(steps: Iterable[Step], name: Callable[[Step], str]) -> dict[str, list[Step]]:
    groups: dict[str, list[Step]] = {}
    for step in steps:
        groups.setdefault(name(step), []).append(step)
    return groups


@dataclass(frozen=True, repr=False)
class Report:
    """Every step in reading order, and the bad input that was met on the way."""

    steps: tuple[Step, ...]
    problems: tuple[Problem, ...] = ()
    sources: Mapping[tuple[str, int | None], str] = field(default_factory=dict)
    """The text of each file, or notebook cell, by path and cell."""
    gate: Gate = "refuted"
    baselined: frozenset[Step] = frozenset()
    """Refutations that a baseline already records. They fail nothing."""
    mutants: tuple[Mutant, ...] | None = None
    unread: tuple[str, ...] = ()
    """The files with mathematics in a format that is not read."""
    checked: tuple[str, ...] = ()
    """The write-ups that the run speaks for, with or without steps."""
    fallen: frozenset[Step] = frozenset()
    """Steps that a baseline records as verified, and that no longer are. They fail the run."""
    familiar: frozenset[Step] = frozenset()
    """Steps that a baseline records as unverified. A warning about each would bury what is new."""
    show_trusted: bool = False
    """The results that were taken on trust get a message each."""
    scopes: tuple[Scope, ...] = field(default=(), compare=False)
    """The sections that the steps stand in, with their headings and their prose."""

    @property
    def summary(self) -> dict[Outcome, int]:
        """How many steps got each verdict."""
        return count_verdicts(self.steps)

    @property
    def profiles(self) -> list[str]:
        """The profiles that were in force."""
        return sorted({step.profile for step in self.steps if step.profile})

    @property
    def verdict(self) -> Outcome:
        """The weakest verdict among the claims. With bad input or no step, it is at best `unknown`."""
        verdicts = {step.verdict for step in self.steps}
        if self.exit_status == 2:
            verdicts.add("unknown")
        return next((verdict for verdict in _WEAKEST_FIRST if verdict in verdicts), "unknown")

    @property
    def exit_status(self) -> int:
        """2 for bad input or a lost step, else 1 if anything fails, else 0."""
        if any(problem.severity == "error" for problem in self.problems) or any(s.lost for s in self.steps):
            return 2
        return int(any(map(self.fails, self.steps)) or bool(self.mutants_that("survived")))

    def fails(self, step: Step) -> bool:
        if step in self.fallen:
            return True
        if step.verdict == "refuted":
            return step not in self.baselined
        if step.verdict == "unknown":
            return step.lost or self.gate != "refuted"
        on_trust = step.verdict == "given" and not step.inline and step.reason not in _OPENLY_GIVEN
        return on_trust and self.gate == "trusted"

    def severity(self, step: Step) -> Severity:
        if self.fails(step):
            return "error"
        news = step.suspect or (step.verdict == "unknown" and step not in self.familiar)
        return "warning" if news else "note"

    def mutants_that(self, fate: str) -> list[Mutant]:
        return [mutant for mutant in self.mutants or () if mutant.fate == fate]

    @cached_property
    def _source_lines(self) -> dict[tuple[str, int | None], list[str]]:
        return {name: text.split("\n") for name, text in self.sources.items()}

    def source_line(self, place: Place) -> str | None:
        lines = self._source_lines.get((place.path, place.cell), [])
        return lines[place.line - 1] if 0 < place.line <= len(lines) and lines[place.line - 1] else None

    def __repr__(self) -> str:
        from prml_sym.report.terminal import render_full

        return render_full(self, problems=True, undecided=True).rstrip("\n")

    def _repr_html_(self) -> str:
        from prml_sym.report.html import render_for_notebook

        return render_for_notebook(self)
