"""Differentials outside an integral, as in du = 2x dx and d(XY) = (dX)Y + X dY.

That of a variable with no formula is an arbitrary step of its shape. Any other is linear in those steps.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.elaborate.derivative_reach import is_d
from prml_sym.latex.elaborate.differentiation import variable_of
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
    Letter,
    Row,
    Scripted,
    core,
    has,
    mark,
    opener,
    relations,
    scripted,
    spelled,
    word,
)
from prml_sym.latex.syntax.vocabulary import FUNCTION_WORDS
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.substitution import free_symbols, fresh

_COEFFICIENTS = ("a", "b", "c", "A", "B", "C")


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    if not (state.lenient and _starts_one(state, row, at)) or not _is_meant(state, row, at):
        return None
    if word(row[at + 1]):
        operand, end = state.factor(row, at + 1)
    else:
        end = at + 2 + (opener(row[at + 1]) == "" and _is_called(state, row, at + 1))
        operand = state.term(row[at + 1 : end])
    steps = _variables(state)
    varied = operand.matrix if isinstance(operand, t.Transpose) else operand
    if varied in steps and isinstance(varied, t.Symbol):
        if len(steps) > 1 or len(list(_places(state, state.relation))) < 2:
            state.doubt("dependence", f"how {varied.name} varies is not stated")
        return _step(varied) if varied is operand else algebra.transposed(state, _step(varied)), end
    reached = state.evidence.reach(operand.free)
    moving = [variable for variable in steps if variable.key in reached]
    if not moving or isinstance(operand, t.Power) and isinstance(core(row[at + 1]), Letter):
        return state.opaque(row[at:end], "is a differential", operand.shape, varies=False), end
    for key in sorted(reached - {key for variable in steps for key in variable.free}):
        if _may_vary(state, key, operand):
            state.guess(f"{key.name} is held fixed")
    return algebra.add(state, [_along(state, operand, variable) for variable in moving]), end


def _starts_one(state: State, row: Row, at: int) -> bool:
    if at + 1 >= len(row) or isinstance(row[at], Scripted) or not is_d(state, row[at]):
        return False
    following = core(row[at + 1])
    is_bracket = opener(following) in ("(", "[", "|") and not has(following.rows[0], ",;|")
    return isinstance(following, Letter) or is_bracket or word(following) in FUNCTION_WORDS


def _places(state: State, row: Row) -> Iterator[tuple[Row, int]]:
    """Each d outside the integrals and the derivatives of a row."""
    for at, item in enumerate(row):
        base = core(item)
        if mark(item) == r"\int":
            return
        if is_d(state, item):
            yield row, at
        elif not (isinstance(base, Command) and all(part and is_d(state, part[0]) for part in base.rows)):
            yield from (place for inner in base.rows for place in _places(state, inner))


def _is_meant(state: State, row: Row, at: int) -> bool:
    """An italic d is one where the scope has calculus, or where each side has one and none stands alone."""
    if isinstance(item := row[at], Letter) and item.font == "upright":
        return True
    if state.usage.calculus and isinstance(core(row[at + 1]), Letter):
        return True
    sides = [list(_places(state, side)) for side in relations(state.relation)[0]]
    is_quantity = "d" in state.usage.in_scripts or "d" in state.usage.last_factors
    return (
        all(sides) and not is_quantity and all(_starts_one(state, *place) for side in sides for place in side)
    )


def _is_called(state: State, row: Row, at: int) -> bool:
    is_function = (core(row[at]).latex, 0) in state.evidence.calls
    return is_function and at + 1 < len(row) and opener(row[at + 1]) == "("


def _variables(state: State) -> list[t.Symbol]:
    """The letters whose differentials the relation has, and that no formula gives."""
    found: dict[t.Symbol, None] = {}
    for row, at in _places(state, state.relation):
        if _starts_one(state, row, at) and isinstance(core(row[at + 1]), Letter):
            if _is_called(state, row, at + 1):
                continue
            item = scripted(row[at + 1])
            is_power = spelled(item.above) in ("T", r"\top", "-1", "2")
            symbol = variable_of(state, (replace(item, above=()) if is_power else item,))
            if isinstance(symbol, t.Symbol) and symbol.key not in state.evidence.bodies:
                found[symbol] = None
    return [symbol for symbol in found if not symbol.indices]


def _step(variable: t.Symbol) -> t.Symbol:
    return replace(variable, name=rf"\mathrm{{d}}{variable.name}")


def _may_vary(state: State, key: Key, operand: Term) -> bool:
    """Its differential may have been forgotten."""
    sizes = {size for symbol in free_symbols(operand) for part in symbol.shape for size in part.free}
    if key in sizes or key.arguments or key in state.evidence.bodies or key.name[0] == "?":
        return False
    letter = names.letter_of(key.name)
    is_plain = letter in _COEFFICIENTS or state.lexicon.is_index(letter) or state.usage.is_count(letter)
    return not (is_plain or state.said.is_constant(key.name))


def _along(state: State, operand: Term, variable: t.Symbol) -> Term:
    """The change in `operand` as `variable` takes its step."""
    step = _step(variable)
    if variable.scalar:
        return t.Mul(t.Derivative(operand, variable), step)
    taken = operand.free | set(map(Key, state.usage.letters))
    indices = [
        ONE if size == ONE else fresh(t.Symbol(i), taken)
        for i, size in zip("ij", variable.shape, strict=True)
    ]
    change: Term = t.Mul(t.Derivative(operand, t.Entry(variable, *indices)), t.Entry(step, *indices))
    for index, size in zip(indices, variable.shape, strict=True):
        change = t.Sum(change, index, t.Range(ONE, size)) if isinstance(index, t.Symbol) else change
    return change
