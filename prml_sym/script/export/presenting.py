"""What every printed form of a script says: its heading, its notation, and each line with its words."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from prml_sym.latex.printing import declaration, to_latex
from prml_sym.script.exercise import Exercise
from prml_sym.script.lines import Line
from prml_sym.terms import nodes as t
from prml_sym.terms.substitution import expand, substitute

_OPENERS = {
    "definition": "Define",
    "assumption": "Assume",
    "derived": "Then",
    "sufficient": "It is enough that",
}


def heading(exercise: Exercise) -> str:
    return f"Exercise {exercise.id}: {exercise.title}" if exercise.id[:1].isdigit() else exercise.title


def justification(line: Line, previous: Line | None) -> str:
    """The line's own words or, where its role is not that of the line before, a word for the role."""
    if line.words or (previous is not None and previous.role == line.role):
        return (
            ""
            if previous is not None and line.role == "cited" and line.words in previous.words
            else line.words
        )
    return _OPENERS.get(line.role, "")


def shown(line: Line) -> Any:
    """The statement, with substitutions written out where that says the same, and no towering fraction."""
    definitions = line.context.definitions

    def tidied(tree: Any) -> Any:
        tree = tree.map(tidied)
        if isinstance(tree, t.At):
            plain = substitute(tree.body, tree.bindings)
            return plain if expand(plain, definitions) == expand(tree, definitions) else tree
        if isinstance(tree, t.Div) and _reads_better_as_product(tree):
            return _scaled(t.Div(t.ONE, tree.denominator), tree.numerator)
        return tree

    return tidied(line.statement)


def _reads_better_as_product(fraction: t.Div) -> bool:
    top, bottom = fraction.numerator, fraction.denominator
    tall = any(isinstance(part, t.Sum | t.Product | t.Integral | t.Div) for part in top.walk())
    if isinstance(bottom, t.Number):
        return tall or any(isinstance(part, t.Transpose | t.Norm | t.Trace | t.Call) for part in top.walk())
    return tall and isinstance(bottom, t.Symbol) and not bottom.arguments


def _scaled(factor: t.Term, term: t.Term) -> t.Term:
    """The product, with a leading minus sign kept in front."""
    if isinstance(term, t.Mul):
        return t.Mul(_scaled(factor, term.left), term.right)
    return t.Neg(_scaled(factor, term.operand)) if isinstance(term, t.Neg) else t.Mul(factor, term)


def with_previous(exercise: Exercise) -> Iterator[tuple[Line, Line | None]]:
    lines = [line for line in exercise.lines if not line.unreadable]
    return zip(lines, [None, *lines], strict=False)


def declared(exercise: Exercise) -> list[str]:
    """Shapes, subsets and properties, as LaTeX relations."""
    defined = {line.statement.head.key for line in exercise.lines if isinstance(line.statement, t.Definition)}
    heads = [head for key, head in exercise.heads.items() if key not in defined]
    return [
        *(declaration(head) for head in heads if not head.scalar or head.arguments),
        *(rf"{to_latex(subset)} \subseteq {to_latex(subset.whole)}" for subset in exercise.subsets),
        *map(to_latex, exercise.properties),
    ]


def notation(exercise: Exercise) -> str:
    """The declarations in a sentence, with symbols that have the same property listed together."""
    groups: dict[str, list[str]] = {}
    for relation in declared(exercise):
        subject, sign, rest = relation.partition(r" \in " if r" \in " in relation else " > ")
        groups.setdefault(sign + rest, []).append(subject)
    others = groups.pop("", [])
    phrases = [f"${', '.join(subjects)}{predicate}$" for predicate, subjects in groups.items()]
    phrases += [f"${relation}$" for relation in others]
    return f"Let {'; '.join(phrases)}." if phrases else ""
