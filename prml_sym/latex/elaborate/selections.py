"""Sums over the members that meet a condition, as under i: y_i = k, y_i = k and x_i in C."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.notation.binders import selecting_index, stands_free
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Row,
    Scripted,
    Syntax,
    core,
    mark,
    opener,
    relations,
    split,
    walk,
)


def selected(state: State, operator: Scripted, rest: Row) -> tuple[Scripted, Row]:
    """The operator over the index alone, and the condition. That is empty for any other subscript."""
    below = operator.below
    bar = next((at for at, item in enumerate(below) if mark(item) in (":", "|")), 0)
    if bar and relations(below[bar:])[1] and len(split(below[:bar])) < 3:
        return replace(operator, below=below[:bar]), below[bar + 1 :]
    index = selecting_index(operator)
    if index is None or index.latex in state.bound or not state.lenient:
        return operator, ()
    if any(stands_free(side, index.latex) for side in relations(state.relation)[0]):
        return operator, ()
    if mark(below[1]) != "in":
        return replace(operator, below=(index,)), below
    if len(below) != 3 or not isinstance(core(below[2]), Letter) or _is_a_state(below[0], rest):
        return operator, ()
    return replace(operator, below=(index, *below[1:])), ()


def _is_a_state(member: Syntax, rest: Row) -> bool:
    """It is an argument of a probability, so the sum is over its values."""
    return any(
        core(head).latex in ("p", "P", "q", r"\mathrm{Pr}") and member in bracket.items
        for row in walk(rest)
        for head, bracket in zip(row, map(core, row[1:]), strict=False)
        if isinstance(bracket, Group) and opener(bracket) == "("
    )
