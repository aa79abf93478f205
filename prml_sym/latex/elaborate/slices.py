"""A row or a column of a matrix, as in A_{i,:} and A_{.j}."""

from __future__ import annotations

from prml_sym.latex.elaborate.subscripts import is_placeholder, subscript_parts
from prml_sym.latex.elaborate.symbols import note_index
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import Scripted
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key


def read(state: State, item: Scripted) -> t.Term | None:
    """None unless the scope has the matrix. Without it the dot may stand for a total or a mean."""
    parts = subscript_parts(item.below, paired=False) if item.below else []
    whole = list(map(is_placeholder, parts))
    if len(parts) != 2 or sum(whole) != 1 or not all(parts) or item.primes:
        return None
    key = Key(item.base.latex)
    if not state.lexicon.knows(key) or state.lexicon.kind(key) != "matrix":
        state.doubt("other", f"what the dot or colon of {item.latex} stands for is not worked out")
        return None
    axis = whole.index(False)
    matrix, index = state.symbol(key.name), state.term(parts[axis])
    note_index(state, index, t.ONE, matrix.shape[axis])
    unit = arrays.basis(index, matrix.shape[axis])
    if axis:
        line = t.Mul(matrix, unit)
    elif state.reconsiders(f"a row of {key.name}", "a row", "a column"):
        line = t.Mul(t.Transpose(matrix), unit)
    else:
        line = t.Mul(t.Transpose(unit), matrix)
    return state.with_scripts(line, Scripted(item.token, item.base, (), item.above))
