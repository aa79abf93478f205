"""O(h^2) and o(1/n)."""

from __future__ import annotations

from contextlib import suppress

from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.errors import Unreadable
from prml_sym.latex.syntax.tree import Letter, Row, has, spelled
from prml_sym.terms import nodes as t
from prml_sym.terms.asymptotics import Order

ONLY_AN_ORDER = "is only an order of size"


def read(state: State, row: Row, at: int) -> tuple[t.Term, int] | None:
    item, bracket = row[at], bracket_at(row, at + 1, ("(",))
    if not isinstance(item, Letter) or item.latex not in ("O", r"\mathcal{O}", "o") or bracket is None:
        return None
    if item.latex in state.lexicon.declared_names or item is state.head or has(bracket.items, ",;"):
        return None
    with suppress(Unreadable):
        bound = state.term(bracket.items)
        state.gap(f"{spelled(row[at : at + 2])} {ONLY_AN_ORDER}")
        return state.with_scripts(Order(bound, item.letter == "o"), row[at + 1]), at + 2
    return None
