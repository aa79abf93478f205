"""A barred letter, or dY, as the derivative of the loss, in a scope that has defined one in that way."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import derivatives
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import (
    Command,
    Mark,
    Row,
    Scripted,
    Syntax,
    core,
    is_transposed,
    scripted,
    spelled,
)
from prml_sym.terms.nodes import Term


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    for adjoint, loss in state.usage.adjoints.items() if state.lenient else ():
        found = adjoint.variable(row, at)
        name = core(row[at]).latex
        if found is None or name in state.usage.means or name in state.lexicon.declared_names:
            continue
        if adjoint.way == "subscript" and state.lexicon.is_index(core(found[0]).latex):
            continue
        if adjoint.way == "prefix" and spelled(row[found[1] : found[1] + 2]) == f"/{adjoint.letter}":
            continue  # As in dL/dx.
        variable, outer = _apart(found[0])
        sign = Mark(row[at].token, r"\partial")
        slope: Syntax = Command(row[at].token, r"\frac", ((sign, loss), (sign, variable)))
        value = derivatives.read(state, (Scripted(slope.token, slope, (), outer) if outer else slope,), 0)
        return value and (value[0], found[1])
    return None


def _apart(item: Syntax) -> tuple[Syntax, Row]:
    """A transpose or a square is that of the derivative."""
    parts = scripted(item)
    if not (is_transposed(parts) or spelled(parts.above) == "2"):
        return item, ()
    return replace(parts, above=()) if parts.below or parts.primes else parts.base, parts.above
