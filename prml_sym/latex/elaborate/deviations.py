"""Standard deviations and correlations under their usual letters, where the words say that they are those."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Mark,
    Row,
    Word,
    core,
    mark,
    scripted,
    split,
    word,
)
from prml_sym.terms.nodes import Term

_MEANINGS = {r"\sigma": ("deviation", 1), r"\rho": ("correlation", 2)}
_DEVIATION_WORDS = ("sd", "SD", "std", "Std", "stdev")


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    item, bracket = scripted(row[at]), bracket_at(row, at + 1, ("(", "["))
    meaning, count = (
        ("deviation", 1) if word(item) in _DEVIATION_WORDS else _MEANINGS.get(item.base.latex, ("", 0))
    )
    if not meaning or item.primes or row[at] is state.head or not (item.below or bracket):
        return None
    if not word(item) and (
        meaning not in state.said.declarations.mentions or state.lexicon.is_named(item.base.latex)
    ):
        return None
    operands = (
        split(bracket.items)
        if bracket and not item.below
        else [(one,) for one in item.below if not mark(one)]
    )
    known = state.laws
    if len(operands) != count or not all(len(one) == 1 and isinstance(one[0], Letter) for one in operands):
        return None
    if not all(one[0].latex in known.averaged for one in operands) or known.gives_a_value(item):
        return None
    token = item.token
    inside = (*operands[0], Mark(token, ","), *operands[-1])[: 1 if count == 1 else None]
    moment: Row = (Word(token, "Var" if count == 1 else "Corr"), Group(token, "[", inside, "]"))
    term = state.term((Command(token, r"\sqrt", (moment,)),) if count == 1 else moment)
    state.remarks.append(f"{core(item).latex} is a {'standard deviation' if count == 1 else meaning}")
    term = state.with_scripts(term, replace(item, below=()))
    return (term, at + 1) if item.below else (state.with_scripts(term, row[at + 1]), at + 2)
