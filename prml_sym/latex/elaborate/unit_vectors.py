"""Vectors of ones that are typed plain, matrices of ones, the standard basis, and masks such as [z > 0]."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import broadcasting, constants
from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.elaborate.symbols import note_index
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Group,
    Letter,
    Numeral,
    Row,
    Scripted,
    core,
    is_transposed,
    letters,
    relations,
    scripted,
    split,
)
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, ZERO, Term

_INDICATORS = ("1", "I", r"\mathbb{I}", r"\mathbf{I}")
_ORDERS: tuple[t.Comparison, ...] = ("<", "<=", ">", ">=")


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    item = scripted(row[at])
    if isinstance(item.base, Group) or item.base.latex in _INDICATORS:
        return _mask(state, row, at) or _ones(state, item, at)
    return _basis(state, row, at) if isinstance(item.base, Letter) and item.base.letter == "e" else None


def _ones(state: State, item: Scripted, at: int) -> tuple[Term, int] | None:
    if not isinstance(item.base, Numeral):
        return None
    sizes = split(item.below, (r"\times", ","))
    if not item.below:
        return (constants.ones(state, item), at + 1) if is_transposed(item) else None
    if len(sizes) > 2 or not all(len(size) == 1 and _is_size(state, size) for size in sizes):
        return None
    if len(sizes) == 1:
        return constants.ones(state, item), at + 1
    rows, columns = map(state.term, sizes)
    state.count(rows * columns)
    return state.with_scripts(arrays.ones((rows, columns)), replace(item, below=())), at + 1


def _is_size(state: State, size: Row) -> bool:
    """And not the event of an indicator."""
    only = size[0]
    if not isinstance(only, Letter) or only.font:
        return isinstance(only, Numeral)
    has_arrays = state.usage.transposes or state.usage.bold or not state.lenient
    is_count = not names.is_capital(only.latex) or state.usage.is_count(only.latex) or only.latex in "BDHKMNT"
    return has_arrays and is_count and only.latex not in state.indexing


def _mask(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """The indicator of a comparison of each entry with a number."""
    item = scripted(row[at])
    bracket = bracket_at(row, at + 1, ("(", "[", r"\{"))
    if isinstance(item.base, Group):
        condition, end = item.base.items if item.base.opener in ("(", "[") else (), at + 1
    elif item.below:
        only = core(item.below[0])
        condition, end = (
            only.items if len(item.below) == 1 and isinstance(only, Group) else item.below,
            at + 1,
        )
    else:
        condition, end = bracket.items if bracket else (), at + 2
    sides, kinds = relations(condition)
    sign = next((sign for sign in _ORDERS if kinds == [sign]), None)
    if sign is None or not sides[1] or letters(sides[1]) or not _may_be_array(state, sides[0]):
        return None
    subject, bound = map(state.term, sides)
    if subject.scalar and not broadcasting.is_entrywise(state):
        return None
    value = broadcasting.mapped(
        state, lambda entry: t.Cases(((ONE, (t.Relation(sign, entry, bound),)), (ZERO, ()))), subject
    )
    return state.with_scripts(
        value, replace(scripted(row[end - 1]), below=()) if item.below else row[end - 1]
    ), end


def _may_be_array(state: State, side: Row) -> bool:
    shaped = {names.stem_of(key.name) for key in state.evidence.kinds}
    return any(name in shaped or state.lexicon.kind(Key(name)) != "scalar" for name in letters(side))


def _basis(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """Without words, a bold e_i is the basis by custom, unless the scope gives it a formula or a meaning."""
    item = scripted(row[at])
    name = item.base.latex
    if len(item.below) != 1 or item.primes or not state.lenient or name in state.lexicon.declared_names:
        return None
    if item.above and not is_transposed(item):
        return None
    if name in state.said.basis:
        size = state.flexible_size()
        index = state.term(item.below)
        note_index(state, index, ONE, size)
        return state.with_scripts(arrays.basis(index, size), replace(item, below=())), at + 1
    head = state.lexicon.heads.get(Key(name, 1))
    if (
        name != r"\mathbf{e}"
        or not head
        or head.key in state.evidence.bodies
        or state.lexicon.knows(Key(name))
    ):
        return None
    if state.prefers(f"{name} with a subscript", "the standard basis", "any vectors", likely=False):
        index = t.Symbol("i")
        note_index(state, state.term(item.below), ONE, head.shape[0])
        state.standing.append(
            t.Definition(replace(head, indices=(index,)), arrays.basis(index, head.shape[0]))
        )
    return None
