"""One function that is typed with more or fewer arguments, as L(w, b), L(w) and L."""

from __future__ import annotations

from collections.abc import Sequence

from prml_sym.latex.elaborate.subscripts import Named
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Letter,
    Row,
    core,
    opener,
    scripted,
    spelled,
    split,
    walk,
)
from prml_sym.terms.node import Key

_PARAMETERS = ("w", r"\theta", r"\beta")
_OVERLOADED = (
    "f",
    "g",
    "k",
    "p",
    "q",
    "F",
    "H",
    "K",
    "P",
    "Q",
    "V",
    r"\pi",
    r"\phi",
    r"\psi",
    r"\mu",
    r"\alpha",
)
"""With other arguments these name another function, as a marginal density does."""


def as_defined(state: State, parts: Named, rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """The arguments of a call that the scope gives no formula, as the one that has a formula takes them."""
    key, bodies = Key(parts.name, len(parts.indices), len(rows)), state.evidence.bodies
    if not state.lenient or key in bodies or key in state.lexicon.declared or state.head is not None:
        return rows
    if not all(len(row) == 1 and isinstance(core(row[0]), Letter) for row in rows):
        return rows
    typed = {core(row[0]).latex: row for row in rows}
    found: tuple[Row, ...] | None = None
    for count, usual in state.evidence.calls.get(key[:2], {}).items():
        formal = [spelled(row) for row in usual]
        if key._replace(arguments=count) in bodies and names.letter_of(key.name) not in _OVERLOADED:
            is_nested = typed.keys() <= set(formal) or set(formal) <= set(map(spelled, rows))
            if _is_beside(state, key, count):
                continue
            if _lists_entries(rows, usual) or _lists_entries(usual, rows):
                found = usual
            elif is_nested and len(typed) == len(rows):
                found = tuple(typed.get(name, row) for name, row in zip(formal, usual, strict=True))
    bare = key._replace(arguments=0)
    if found is None and bare in bodies and not _is_beside(state, key, 0):
        reached = state.evidence.reach(frozenset([bare]))
        if all(isinstance(row[0], Letter) and Key(row[0].latex) in reached - {bare} for row in rows):
            found = ()
    if found is None:
        return rows
    question = f"{key.name} with {len(rows)} argument{'s' * (len(rows) > 1)}"
    is_same = state.prefers(question, "the function that is defined", "another function", likely=True)
    return found if is_same else rows


def _lists_entries(entries: Sequence[Row], whole: Sequence[Row]) -> bool:
    """As theta_0, theta_1 do those of theta."""
    is_numbered = all(len(row) == 1 and spelled(scripted(row[0]).below).isdecimal() for row in entries)
    stems = {names.letter_of(row[0].latex) for row in entries}
    is_one = len(whole) == len(whole[0]) == 1 and isinstance(whole[0][0], Letter)
    return is_one and is_numbered and len(entries) > 1 and stems == {names.letter_of(whole[0][0].latex)}


def with_its_parameter(state: State, parts: Named, count: int) -> Named:
    """The h of h(x) is h_theta, if only that has a formula and the relation does not tell them apart."""
    key, bodies = Key(parts.name, 0, count), state.evidence.bodies
    if not state.lenient or parts.indices or key in bodies or key in state.lexicon.declared:
        return parts
    labelled = [
        other.name for other in bodies if other[1:] == key[1:] and other.name.startswith(f"{key.name}_")
    ]
    if len(labelled) != 1 or names.letter_of(labelled[0].partition("_{")[2]) not in _PARAMETERS:
        return parts
    is_told_apart = any(item.latex == labelled[0] for row in walk(state.relation) for item in row)
    if is_told_apart or names.letter_of(key.name) in _OVERLOADED:  # An f(x) is what f_theta(x) is fitted to.
        return parts
    is_same = state.prefers(key.name, labelled[0], "another function", likely=True)
    return parts._replace(name=labelled[0]) if is_same else parts


def _is_beside(state: State, key: Key, count: int) -> bool:
    """The relation has the letter with `count` arguments too, so it tells the two apart."""
    for row in walk(state.relation):
        for at, item in enumerate(row):
            if item.latex == key.name:
                bracket = row[at + 1] if at + 1 < len(row) and opener(row[at + 1]) == "(" else None
                if (len(split(core(bracket).rows[0], ",;|")) if bracket else 0) == count:
                    return True
    return False
