"""An exercise as a text: sentences, each of some words and the formulas that they lead to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from prml_sym.latex.printing import SIGNS
from prml_sym.results import Outcome
from prml_sym.script.algebra import plus
from prml_sym.script.exercise import Exercise
from prml_sym.script.export.presenting import OPENERS, shown
from prml_sym.script.export.tidying import tidied
from prml_sym.script.export.working import Working
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t
from prml_sym.terms.queries import quantifiers, unquantified


class Judged(NamedTuple):
    """What is known of a line once it is judged."""

    outcome: Outcome
    working: Working = Working()


Judgements = Mapping[int, Judged]
"""By the number of the line. Without them, a solution has no marks and no working."""


@dataclass(frozen=True)
class Formula:
    """A chain `first = ... = ...`, or with no links any other statement."""

    first: Any
    links: tuple[tuple[str, t.Term], ...] = ()
    """Each sign in LaTeX, with the member after it."""
    ranges: tuple[t.ForAll, ...] = ()
    tag: str | None = None
    mark: str = ""
    """proved, tested, cited, refuted or unknown; empty for what claims nothing."""
    is_exact: bool = True

    def continued_by(self, other: Formula) -> Formula | None:
        """One chain, if the other starts from the same left side, or from where this one ends."""
        are_equations = all(sign == "=" for sign, _ in (*self.links, *other.links))
        is_alike = (self.mark, self.ranges) == (other.mark, other.ranges) and self.mark not in (
            "refuted",
            "unknown",
        )
        if not (self.links and other.links and are_equations and is_alike) or self.tag:
            return None
        if not (self.is_exact and other.is_exact):
            return None
        if other.first not in (self.first, self.links[-1][1]):
            return None
        links = tuple(link for link in other.links if link not in self.links)
        return replace(self, links=self.links + links, tag=other.tag) if links else None


@dataclass
class Sentence:
    words: str
    blocks: tuple[int, ...]
    formulas: list[Formula] = field(default_factory=list)

    @property
    def runs_on(self) -> bool:
        """It goes on from the formula before it."""
        return self.words[:1].islower()


def formula_of(line: Line, judged: Judged | None) -> Formula:
    statement = shown(line)
    mark: str = "" if judged is None or judged.outcome == "given" else judged.outcome
    mark = "cited" if line.role == "cited" and mark != "refuted" else mark
    between, right = judged.working if judged else Working()
    if isinstance(statement, t.Definition):
        return Formula(statement.head, (("=", statement.body),), (), line.tag)
    fact = unquantified(statement)
    ranges = tuple(quantifiers(statement))
    if isinstance(fact, t.UpTo):
        with_constant = "=", plus((fact.right, t.Symbol(r"\text{const}")), fact.right.shape)
        link = (r"\propto", fact.right) if fact.freedom == "factor" else with_constant
        return Formula(fact.left, (link,), ranges, line.tag, mark, is_exact=False)
    if not isinstance(fact, t.Relation):
        return Formula(statement, tag=line.tag, mark=mark)
    last = (SIGNS[fact.sign], fact.right if right is None else right)
    links = (*(("=", member) for member in between), last)
    return Formula(fact.left, links, ranges, line.tag, mark)


def sentences(exercise: Exercise, judgements: Judgements) -> Iterator[Sentence]:
    current: Sentence | None = None
    previous: Line | None = None
    for number, line in enumerate(exercise.lines):
        if line.unreadable:
            continue
        formula = formula_of(line, judgements.get(number))
        if current is None or _starts_a_sentence(line, previous):
            yield from filter(None, [current])
            current = Sentence(_words(line, previous), line.blocks, [formula])
        elif line.role == "derived" and (chain := current.formulas[-1].continued_by(formula)):
            current.formulas[-1] = chain
        else:
            current.formulas.append(formula)
        if line.goal is not None:  # The verdict is on the goal, and not on the choice.
            current.formulas[-1] = replace(formula, mark="")
            yield current
            goal = Formula(tidied(line.goal, line.context.definitions), mark=formula.mark)
            current = Sentence("for then", line.blocks, [goal])
        previous = line
    yield from filter(None, [current])


def _starts_a_sentence(line: Line, previous: Line | None) -> bool:
    if previous is None or previous.goal is not None or line.why:
        return True
    return (line.role, line.blocks, line.source) != (previous.role, previous.blocks, previous.source)


def _words(line: Line, previous: Line | None) -> str:
    """They lead into the formula: a whole sentence ends in a colon."""
    opens_a_block = bool(line.blocks) and (previous is None or line.blocks[-1] not in previous.blocks)
    opener = "Suppose that" if opens_a_block and line.role == "assumption" else OPENERS.get(line.role, "Then")
    words = line.why
    if line.source:
        return f"We cite a known result: {line.source}. {_leading_in(words or 'It gives', 'It gives')}"
    return _leading_in(words, opener) if words else opener


def _leading_in(words: str, opener: str) -> str:
    last_sentence = re.split(r"\.\s", re.sub(r"\$[^$]*\$", "", words))[-1]
    if words.endswith(("?", "!")) or (words.endswith(".") and ":" in last_sentence):
        return f"{words} {opener}"
    return words[:-1] + ":" if words.endswith(".") else words
