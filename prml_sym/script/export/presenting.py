"""What every printed form of a script says: its heading, its notation, and each line with its words."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from prml_sym.latex.printing import declaration, to_latex
from prml_sym.script.exercise import Exercise
from prml_sym.script.export.tidying import tidied
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node

OPENERS = {
    "definition": "Define",
    "assumption": "Assume",
    "derived": "Then",
    "sufficient": "It is enough that",
}


def heading(exercise: str, title: str) -> str:
    return f"Exercise {exercise}: {title}" if exercise[:1].isdigit() else title


def justification(line: Line, previous: Line | None) -> str:
    """The line's own words or, where its role is not that of the line before, a word for the role."""
    if line.words or (previous is not None and previous.role == line.role):
        return (
            ""
            if previous is not None and line.role == "cited" and line.words in previous.words
            else line.words
        )
    return OPENERS.get(line.role, "")


def shown(line: Line) -> Any:
    return tidied(line.statement, line.context.definitions)


def with_previous(exercise: Exercise) -> Iterator[tuple[Line, Line | None]]:
    lines = [line for line in exercise.lines if not line.unreadable]
    return zip(lines, [None, *lines], strict=False)


def declared(exercise: Exercise, show: Callable[[Node], str] = to_latex) -> list[str]:
    """Shapes, subsets and properties, as LaTeX relations."""
    defined = {line.statement.head.key for line in exercise.lines if isinstance(line.statement, t.Definition)}
    heads = [head for key, head in exercise.heads.items() if key not in defined]
    return [
        *(
            show(head) + declaration(head).removeprefix(to_latex(head))
            for head in heads
            if not head.scalar or head.arguments
        ),
        *(rf"{to_latex(subset)} \subseteq {to_latex(subset.whole)}" for subset in exercise.subsets),
        *map(show, exercise.properties),
    ]


def notation(exercise: Exercise, show: Callable[[Node], str] = to_latex) -> str:
    """The declarations in a sentence, with symbols that have the same property listed together."""
    groups: dict[str, list[str]] = {}
    for relation in declared(exercise, show):
        sign = next((each for each in (r" \in ", r" \succ ") if each in relation), " > ")
        subject, sign, rest = relation.partition(sign)
        groups.setdefault(sign + rest, []).append(subject)
    others, real = groups.pop("", []), groups.pop(r" \in \mathbb{R}", [])
    if real := [each for each in real if not any(each in subjects for subjects in groups.values())]:
        groups[r" \in \mathbb{R}"] = real
    phrases = [f"${', '.join(subjects)}{predicate}$" for predicate, subjects in groups.items()]
    phrases += [f"${relation}$" for relation in others]
    return f"Let {'; '.join(phrases)}." if phrases else ""
