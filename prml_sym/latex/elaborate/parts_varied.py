"""Derivatives by a part of what is differentiated: by a value such as f(x_i), or by a bracket."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.notation.state import State
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term
from prml_sym.terms.substitution import free_symbols, fresh


def slope(state: State, body: Term, part: Term) -> Term | None:
    """None unless `body` depends on `part` only where it writes that out."""
    if not state.lenient:
        return None
    name = fresh(t.Symbol("u"), body.free | part.free | set(map(Key, state.usage.letters))).name
    own = t.Symbol(name, part.shape)
    if isinstance(part, t.Symbol) and (found := _by_one_of_many(state, body, part, own)):
        return found
    inner = algebra.replaced(body, part, own)
    sizes = {key for symbol in free_symbols(part) for size in symbol.shape for key in size.free}
    varied = {key for key in part.free - sizes if not state.lexicon.is_index(key.name)}
    is_bound = any(isinstance(each, t.Binder) and each.variable.key in part.free for each in body.walk())
    if inner == body or is_bound or not state.evidence.reach(inner.free).isdisjoint(varied):
        return None
    return t.At(t.Derivative(inner, own), (t.Definition(own, part),))


def _by_one_of_many(state: State, body: Term, value: t.Symbol, own: t.Symbol) -> Term | None:
    """The values at the points x_i are a family, whose members vary one by one."""
    calls = {part for part in body.walk() if isinstance(part, t.Symbol) and part.key == value.key}
    if (
        not (calls and value.scalar)
        or value.indices
        or value.key in state.evidence.reach(_others(body, value))
    ):
        return None
    points = [point for call in (value, *calls) for point in call.arguments if isinstance(point, t.Symbol)]
    if len(value.arguments) > 1 or len(points) <= len(calls) or len({point.key for point in points}) > 1:
        return None
    if len(points[0].indices) != 1 or points[0].arguments:
        return None

    def member(part: Any) -> Any:
        if part in calls or part == value:
            return replace(own, indices=part.arguments[0].indices)
        return part.map(member) if value.key in part.free else part

    index = (fresh(t.Symbol("n"), value.free | body.free),)
    meaning = t.Definition(
        replace(own, indices=index), replace(value, arguments=(replace(points[0], indices=index),))
    )
    return t.At(t.Derivative(member(body), member(value)), (meaning,))


def _others(body: Term, part: Term) -> frozenset[Key]:
    """What may depend on `part` unseen. A function that is handed it does so openly."""
    handed = {symbol.key for symbol in free_symbols(body) if part in symbol.arguments}
    return body.free - handed - ({part.key} if isinstance(part, t.Symbol) else set())
