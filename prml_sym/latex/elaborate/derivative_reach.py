"""What a differential operator acts on.

It is the whole product after it. A shorter reach is offered only where careful readers would differ, since it
makes a forgotten product rule true.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.elaborate.sums import term_end
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
    Letter,
    Row,
    Syntax,
    core,
    has,
    is_transposed,
    letters,
    mark,
    opener,
    relations,
    scripted,
    spelled,
    walk,
)
from prml_sym.latex.syntax.vocabulary import HADAMARD_SIGNS
from prml_sym.terms.node import Key

_DOTS = (r"\cdot", r"\times")
_PRODUCTS = (*_DOTS, *HADAMARD_SIGNS, r"\oslash", r"\otimes")


def is_d(state: State, item: Syntax) -> bool:
    """The d of a differential, and not a quantity or an index."""
    base = core(item)
    if not isinstance(base, Letter) or base.latex != "d" or scripted(item).below:
        return False
    return base.font == "upright" or ("d" not in state.bound and Key("d") not in state.lexicon.declared)


def is_differential(state: State, item: Syntax) -> bool:
    return mark(item) == r"\partial" or is_d(state, item)


def _is_derivative(state: State, item: Syntax) -> bool:
    base = core(item)
    if isinstance(base, Command) and base.name == r"\frac":
        return all(part and is_differential(state, part[0]) for part in base.operands)
    return mark(item) in (r"\nabla", r"\partial")


def _varied_letters(variables: Sequence[Row]) -> set[str]:
    """An entry varies with its vector, and a vector with its entries."""
    return {names.letter_of(core(variable[0]).latex) for variable in variables if variable}


def _varies(row: Row, variables: Sequence[Row]) -> bool:
    return not _varied_letters(variables).isdisjoint(map(names.letter_of, letters(row)))


def names_function(state: State, row: Row, at: int, variables: Sequence[Row]) -> bool:
    """Whether the letter at `at` is what is differentiated, and not just a product's first factor."""
    base = core(row[at])
    if not isinstance(base, Letter) or names.letter_of(base.latex) in _varied_letters(variables):
        return False
    name, bracket = base.latex, bracket_at(row, at + 1)
    if name in state.said.functions or any(name == called for called, _ in state.evidence.calls):
        return True
    if bracket and not has(bracket.items, "+-"):
        return True
    is_scalar = state.lexicon.kind(Key(name, bool(scripted(row[at]).below))) == "scalar"
    is_known = name in state.customs.functions or Key(name) in state.evidence.varied
    return (is_scalar and is_known) or not _varies(row[at : term_end(row, at)], variables)


def takes_every_term(state: State, row: Row, at: int, variables: Sequence[Row]) -> bool:
    """Whether an operator that opens a side was meant to have brackets round all the rest."""
    end = term_end(row, at)
    sides = relations(state.relation)[0]
    if not state.lenient or at != 1 or end == len(row) or row not in sides:
        return False
    is_closed = end - at == 1 and bool(opener(row[at])) and not scripted(row[at]).above
    if is_closed or names_function(state, row, at, variables) or _has_derivative(state, row[at:]):
        return False
    question = f"the terms after the derivative of {spelled(row[at:end])}"
    if state.prefers(question, "outside it", "inside it", likely=True):
        return False
    others = (side for side in sides if side != row)
    if any(_has_derivative(state, side) for side in others) or not _varies(row[end:], variables):
        state.guess(f"the derivative acts on {spelled(row[end:])} too")  # Or a term was left as it stood.
    return True


def _has_derivative(state: State, row: Row) -> bool:
    return any(_is_derivative(state, item) for inner in walk(row) for item in inner)


def reach(state: State, row: Row, at: int, variables: Sequence[Row], *, nabla: bool) -> int:
    """Where the operand that starts at `at` stops, if no plus or minus stops it first."""
    whole = next((n for n in range(at + 1, len(row)) if mark(row[n]) == "|"), len(row))
    end = min(whole, term_end(row, at))
    is_function = names_function(state, row, at, variables)
    first = at + 1 + bool(is_function and bracket_at(row, at + 1))
    if first >= end:
        return whole
    rest = row[first:end]
    varies = _varies(rest, variables)
    if nabla and is_function:
        is_named = bool(scripted(row[at - 1]).below)
        if not (is_named and varies) or is_transposed(row[first - 1]) or mark(rest[0]) in _PRODUCTS:
            is_whole = state.reconsiders("a gradient before other factors", "of the first", "of them all")
            return whole if is_whole and state.lenient else first
    following = next((n for n in range(first, end) if _is_derivative(state, row[n])), None)
    closed = (is_function or bool(opener(row[at]))) and not scripted(row[first - 1]).above
    dot = next((n for n in range(first, end) if mark(row[n]) in _DOTS), None)
    if following is not None and not has(row[at:following], (r"\sum", r"\prod", r"\int")):
        short, likely = following - (mark(row[following - 1]) in _DOTS), nabla or closed
    elif closed and (not varies or sum(_is_derivative(state, item) for item in row) > 1):
        short, likely = first, False
    elif dot is not None and not _varies(row[dot:end], variables):
        short, likely = dot, False
    else:
        return whole
    is_product_rule = any(
        _is_derivative(state, item) and mark(before) not in ("+", "-") for before, item in pairwise(row)
    )
    question = f"the reach of the derivative at {spelled(row[at : short + 1])}"
    if not state.prefers(question, "the next factor", "the rest of the product", likely=likely):
        return whole
    if short == first and varies and not is_product_rule:
        state.guess(f"the derivative acts only on {spelled(row[at:short])}")
    return short
