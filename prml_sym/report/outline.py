"""A report's steps in the document's own order: under its headings, and after its sentences."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from prml_sym.documents.model import Formula, Scope
from prml_sym.report import prose
from prml_sym.report.model import Report
from prml_sym.results import Place, Step


class Lead(NamedTuple):
    """Where a step stands. The heading and the sentence are HTML."""

    section: object
    heading: str
    passage: int = 0
    sentence: str = ""


class Passage(NamedTuple):
    sentence: str
    steps: list[Step]


class Section(NamedTuple):
    heading: str
    passages: list[Passage]

    @property
    def steps(self) -> list[Step]:
        return [step for passage in self.passages for step in passage.steps]


def _up_to_each_display(scope: Scope) -> Iterator[list[Formula]]:
    run: list[Formula] = []
    for formula in scope.formulas:
        run.append(formula)
        if not formula.inline:
            yield run
            run = []
    if run:
        yield run


def leads_of(report: Report) -> dict[Step, Lead]:
    """A script's steps have only their exercise."""
    signs = {tuple(vars(step.place).values()) for step in report.steps}
    found: dict[Place, Lead] = {}
    for section, scope in enumerate(report.scopes):
        heading = prose.heading(scope.title or (f"Exercise {scope.exercise}" if scope.exercise else ""))
        sentences = (each for run in _up_to_each_display(scope) for each in prose.sentences(run))
        for passage, (sentence, formulas) in enumerate(sentences):
            for formula in formulas:
                at = formula.place
                starts = [(at.line, at.column), *((each.line, each.column) for each in formula.tokens)]
                spots = ((at.path, line, column, at.cell) for line, column in starts)
                found |= {
                    Place(*spot): Lead(section, heading, passage, sentence) for spot in spots if spot in signs
                }
    return {
        step: found.get(step.place)
        or Lead(step.exercise, prose.as_text(f"Exercise {step.exercise}") if step.exercise else "")
        for step in report.steps
    }


def sections(steps: Sequence[Step], leads: Mapping[Step, Lead]) -> Iterator[Section]:
    for (_, heading), members in groupby(steps, lambda step: leads[step][:2]):
        passages = groupby(members, lambda step: leads[step][2:])
        yield Section(heading, [Passage(sentence, list(own)) for (_, sentence), own in passages])
