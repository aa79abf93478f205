"""One function that is typed with more or fewer arguments, as L(w, b), L(w) and L."""

from __future__ import annotations

from prml_sym.latex.elaborate.subscripts import Named
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Letter,
    Row,
    core,
    opener,
    spelled,
    split,
    walk,
)
from prml_sym.terms.node import Key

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
            if is_nested and len(typed) == len(rows) and not _is_beside(state, key, count):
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


def _is_beside(state: State, key: Key, count: int) -> bool:
    """The relation has the letter with `count` arguments too, so it tells the two apart."""
    for row in walk(state.relation):
        for at, item in enumerate(row):
            if item.latex == key.name:
                bracket = row[at + 1] if at + 1 < len(row) and opener(row[at + 1]) == "(" else None
                if (len(split(core(bracket).rows[0], ",;|")) if bracket else 0) == count:
                    return True
    return False
