"""Indicators: 1{a = b}, a blackboard 1 or I with its condition in brackets or below, and [a = b]."""

from __future__ import annotations

from collections.abc import Collection

from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import Group, Letter, Numeral, Row, Syntax, core, has, letters, scripted, word
from prml_sym.latex.syntax.vocabulary import SIGN_KINDS
from prml_sym.terms.nodes import Term
from prml_sym.terms.probability import Indicator

_BRACKETS = ("(", "[", r"\{")
_CONDITIONS = ("=", "!=", "<", "<=", ">", ">=", "in", "notin")


def condition_at(row: Row, at: int, events: Collection[str] = ()) -> tuple[Row, int] | None:
    """The condition of an indicator that starts here, and the position after it. It may name `events`."""

    def is_condition(inside: Row) -> bool:
        named = letters(inside) - {"c"}
        return has(inside, _CONDITIONS) or bool(named and named <= set(events))

    item = scripted(row[at])
    if _is_sign(item.base):
        bracket = bracket_at(row, at + 1, _BRACKETS)
        if item.below and is_condition(below := _unbracketed(item.below)):
            return below, at + 1
        if (
            bracket
            and not item.below
            and not item.above
            and is_condition(inside := _unbracketed(bracket.items))
        ):
            return inside, at + 2
    elif isinstance(item.base, Group) and item.base.opener == "[" and not item.below:
        inside = _unbracketed(item.base.items)
        if has(inside, _CONDITIONS) and not has(inside, (*(SIGN_KINDS - set(_CONDITIONS)), "|")):
            return inside, at + 1
    return None


def _is_sign(base: Syntax) -> bool:
    if isinstance(base, Letter):
        return base.letter in ("I", r"\chi", r"\delta") and not base.accents
    return (isinstance(base, Numeral) and base.digits == "1") or word(base).lower() in (
        "ind",
        "indicator",
        "i",
    )


def _unbracketed(row: Row) -> Row:
    while len(row) == 1 and isinstance(inner := row[0], Group) and inner.opener in _BRACKETS:
        row = inner.items
    return row


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    found = condition_at(row, at)
    follows_a_name = at and isinstance(core(row[at]), Group) and word(row[at - 1])
    if found is None or follows_a_name:
        return None
    condition, end = found
    term: Term = Indicator(tuple(state.fact(condition)))
    above = scripted(row[end - 1]).above
    return (term ** state.term(above) if above else term), end
