"""Derivatives that have a notation of their own: f_xy, f^{(3)}, a dot, a divergence, H_f and a Jacobian."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate import algebra, derivatives
from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.elaborate.differentiation import differentiated, variable_of
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.latex.syntax.tree import (
    Command,
    Group,
    Letter,
    Mark,
    Numeral,
    Row,
    Scripted,
    has,
    mark,
    scripted,
    spelled,
    split,
    word,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term

_OF_CALCULUS = ("f", "g", "h", "u", "F")
"""On other letters a subscript is as likely to name a part, as that of a loss does."""
_DOTS: dict[tuple[str, ...], int] = {(r"\dot",): 1, (r"\ddot",): 2}
_ORDERS = ("(1)", "(2)", "(3)", "(4)", "(5)", "(6)")


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    item = scripted(row[at])
    if mark(item) == r"\nabla" and has(row[at + 1 : at + 2], (r"\cdot",)):
        return derivatives.divergence(state, (*row[: at + 1], *row[at + 2 :]), at, skipped=1)
    if word(item) == "div" and not item.above and at + 1 < len(row):
        nabla = replace(item, base=Mark(item.token, r"\nabla"))
        return derivatives.divergence(state, (*row[:at], nabla, *row[at + 1 :]), at)
    if isinstance(item.base, Command) and (matrix := _jacobian(state, item.base)):
        return state.with_scripts(matrix, item), at + 1
    if state.lenient and row[at].latex in ("d", r"\nabla") and at + 1 < len(row) and not has(row, "/"):
        return _by_subscripts(state, row, at + 1)  # As in dL_w.
    if not (state.lenient and isinstance(item.base, Letter)) or item.primes or row[at] is state.head:
        return None
    if names.letter_of(item.base.latex) == "H" and (found := _hessian(state, row, at)):
        return found
    return (_by_subscripts(state, row, at) if item.base.latex in _OF_CALCULUS else None) or _by_primes(
        state, row, at
    )


def _formal(state: State, letter: str) -> list[tuple[Row, ...]]:
    """The usual lists of arguments that are plain letters."""
    lists = state.evidence.calls.get((letter, 0), {}).values()
    return [rows for rows in lists if all(len(row) == 1 and isinstance(row[0], Letter) for row in rows)]


def _by_subscripts(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """The f_xy of an f(x, y) that has a formula. With fewer arguments f_x is a marginal."""
    item, bracket = scripted(row[at]), bracket_at(row, at + 1)
    name, below = item.base.latex, [part.latex for part in item.below]
    if not below or any(map(state.lexicon.is_index, below)) or any(map(names.is_capital, below)):
        return None
    for formal in _formal(state, name):
        is_defined = len(formal) > 1 and Key(name, 0, len(formal)) in state.evidence.bodies
        if not is_defined or not set(below) <= set(map(spelled, formal)):
            continue
        point = split(bracket.items) if bracket else formal
        if len(point) != len(formal):
            continue
        variables = [variable_of(state, part) for part in formal]
        call = state.symbol(name, (), variables)
        if not (call.scalar and state.prefers(item.latex, "a partial derivative", "a name", likely=True)):
            return None
        slope = differentiated(state, call, [(part,) for part in item.below], (item.base,))
        pairs = zip(variables, map(state.term, point), strict=True)
        moved = tuple(
            t.Definition(old, new) for old, new in pairs if old != new and isinstance(old, t.Symbol)
        )
        slope = state.with_scripts(t.At(slope, moved) if moved else slope, replace(item, below=()))
        return (state.with_scripts(slope, row[at + 1]), at + 2) if bracket else (slope, at + 1)
    return None


def _by_primes(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """A dot over a function of one variable, or a bracketed order where no f^{(1)} numbers layers."""
    item, bracket = scripted(row[at]), bracket_at(row, at + 1)
    letter = item.base
    assert isinstance(letter, Letter)
    if order := _DOTS.get(letter.accents):
        item = replace(item, base=replace(letter, accents=()))
    elif bracket and spelled(item.above) in _ORDERS[2:] and not item.below:
        if "1" in map(spelled, state.usage.scripts.get(letter.latex, ())):
            return None
        order, item = _ORDERS.index(spelled(item.above)) + 1, replace(item, above=())
    if not order or item.below:
        return None
    usual = next((rows for rows in _formal(state, item.base.latex) if len(rows) == 1), None)
    if usual is None:
        return None
    is_point = bool(bracket and not has(bracket.items, "+-,"))
    point = row[at + 1] if is_point else Group(item.token, "(", usual[0], ")")
    slope, _ = state.factor((replace(item, primes=order), point), 0)
    return slope, at + 1 + is_point


def _hessian(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """H_f(x) and H f(x), in a scope that speaks of Hessians and calls f."""
    item = scripted(row[at])
    function, start = (item.below, at + 1) if item.below else (row[at + 1 : at + 2], at + 2)
    if "hessian" not in state.said.declarations.mentions or len(function) != 1:
        return None
    point = bracket_at(row, start)
    if not (point and isinstance(function[0], Letter) and _formal(state, function[0].latex)):
        return None
    if not item.below and (item.above or Key(item.base.latex) in state.evidence.bodies):
        return None
    nabla = Scripted(item.token, Mark(item.token, r"\nabla"), above=(Numeral(item.token, "2"),))
    matrix = state.term((nabla, *function, point))
    return state.with_scripts(state.with_scripts(matrix, replace(item, below=())), row[start]), start + 1


def _jacobian(state: State, fraction: Command) -> Term | None:
    """Of one list by another. Many mean its determinant."""
    lists = [
        split(part[1].items)
        for part in fraction.operands
        if len(part) == 2 and mark(part[0]) == r"\partial" and isinstance(part[1], Group)
        if has(part[1].items, ",") and not has(part[1].items, (r"\dots",))
    ]
    if fraction.name != r"\frac" or len(lists) != 2 or len(lists[0]) != len(lists[1]):
        return None
    rows = [[differentiated(state, state.term(top), [by], top) for by in lists[1]] for top in lists[0]]
    matrix = algebra.block(state, rows)
    is_scalar = state.reconsiders("a Jacobian of two lists", "a matrix", "its determinant")
    return t.Det(algebra.square(state, matrix)) if is_scalar else matrix
