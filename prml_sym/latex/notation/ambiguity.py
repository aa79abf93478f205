"""A reading of an ambiguous formula, and the search for the others."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from types import MappingProxyType

from prml_sym.claims import Context, Premise
from prml_sym.latex.notation.caveats import Doubt, Guess
from prml_sym.latex.notation.randomness import fitted_to, joint
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Definition, Fact, Number, Random, Symbol, Term

Choices = Mapping[str, str]
Questions = dict[str, tuple[str, ...]]
"""Each ambiguity that was met, with its answers, the likeliest first."""

MOST_READINGS = 8
MOST_ATTEMPTS = 16
NO_CHOICES: Choices = MappingProxyType({})


class Noting(Mapping[str, str]):
    """Choices that add each question put to them to `asked`."""

    def __init__(self, choices: Choices, asked: set[str]) -> None:
        self._choices, self._asked = choices, asked

    def __getitem__(self, question: str) -> str:
        self._asked.add(question)
        return self._choices[question]

    def __iter__(self) -> Iterator[str]:
        return iter(self._choices)

    def __len__(self) -> int:
        return len(self._choices)


@dataclass(frozen=True)
class Reading:
    statement: Fact | Definition | Term | None
    """None for a relation that only declares a shape or a subset."""
    conditions: tuple[Fact, ...] = ()
    """Hypotheses of this relation alone: its side conditions, and `ranges`."""
    premises: tuple[Premise, ...] = ()
    """What the notation itself implies."""
    defaults: tuple[Premise, ...] = ()
    """The profile's meaning of the symbols that occur."""
    choices: Choices = field(default_factory=dict, hash=False)
    description: str = ""
    doubts: tuple[Doubt, ...] = ()
    """Guesses that could make a right step fail. A reading that has any refutes nothing."""
    ranges: tuple[Fact, ...] = ()
    """The ranges of free indices, as the scope's sums and vectors suggest them."""
    guesses: tuple[Guess, ...] = ()
    """Guesses that could make a wrong step hold. A reading that has any proves nothing outright."""
    customs: tuple[str, ...] = ()
    """The profile's customs that shaped the statement itself."""
    rounding: tuple[tuple[Number, Fraction], ...] = ()
    """Each decimal, with half a unit of its last place."""
    data: frozenset[str] = frozenset()
    """The profile's letters for what is random behind a defined symbol."""

    def within(self, context: Context) -> Context:
        """`context` with the premises, where they neither redefine a symbol nor go round in a circle."""
        random: list[Symbol] = []
        for premise in self.premises:
            if isinstance(premise, Random):
                random += premise.symbols  # One fact for them all, since two would be independent.
            elif not isinstance(premise, Definition) or _is_new(premise, context):
                context = context.extended(premise)
        if random:
            context = context.extended(*fitted_to(joint(random), context, self.data))
        return context


def _is_new(definition: Definition, context: Context) -> bool:
    bodies = {other.head.key: other.free for other in context.definitions}
    if definition.head.key in bodies:
        return False
    reached: set[Key] = set()
    pending = list(definition.free)
    while pending:
        key = pending.pop()
        if key not in reached:
            reached.add(key)
            pending += bodies.get(key, ())
    return definition.head.key not in reached


def explore(
    attempt: Callable[[Choices, Questions], Reading | None], kept: Choices, most: int
) -> tuple[Reading, ...]:
    """The readings that agree with `kept`, those with the fewest unlikely answers first.

    `attempt` notes each question that it meets, even if it then fails.
    """
    found: list[Reading] = []
    failure: Unreadable | None = None
    pending = deque([dict(kept)])
    seen = [dict(kept)]
    for _ in range(MOST_ATTEMPTS):
        if not pending or len(found) == most:
            break
        choices, questions = pending.popleft(), Questions()
        try:
            reading = attempt(choices, questions)
        except Unreadable as error:
            failure, reading = failure or error, None
        if reading and not any(_same(reading, other) for other in found):
            found.append(reading)
        for question, answers in questions.items():
            others = [{**choices, question: answer} for answer in answers[1:] if question not in choices]
            others = [other for other in others if other not in seen and len(seen) < 4 * MOST_ATTEMPTS]
            pending += others
            seen += others
    if failure and not found:
        raise failure
    return tuple(found)


def _same(first: Reading, second: Reading) -> bool:
    return (first.statement, first.premises, first.conditions) == (
        second.statement,
        second.premises,
        second.conditions,
    )
