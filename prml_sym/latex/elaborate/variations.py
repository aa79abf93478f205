"""δF / δf(x), with the functional above the line or after it."""

from __future__ import annotations

from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import Command, Letter, Row, opener, spelled
from prml_sym.terms import nodes as t
from prml_sym.terms.variations import Variation


def read(state: State, row: Row, at: int) -> tuple[t.Term, int] | None:
    item = row[at]
    if not isinstance(item, Command) or item.name != r"\frac":
        return None
    top, bottom = item.operands
    if spelled(top[:1]) != r"\delta" or spelled(bottom[:1]) != r"\delta":
        return None
    if len(bottom) != 3 or opener(bottom[2]) != "(" or not (top[1:] or row[at + 1 :]):
        return None
    function = state.term(bottom[1:])
    if not isinstance(function, t.Symbol) or not function.arguments:
        return None
    body, end = (_functional(state, top[1:]), at + 1) if top[1:] else state.product(row, at + 1)
    found = Variation(body, function)
    if found.worked_out() is None and function.key not in state.evidence.reach(body.free) - body.free:
        state.gap(f"the functional derivative by {spelled(bottom[1:])} is not worked out")
    return found, end


def _functional(state: State, row: Row) -> t.Term:
    """A bare F is the F[f] that the scope defines."""
    if len(row) == 1 and isinstance(row[0], Letter):
        named = [key for key in state.evidence.bodies if key.name.startswith(f"{row[0].latex}[")]
        if len(named) == 1 and not named[0].arguments:
            return t.Symbol(named[0].name)
    return state.term(row)
