"""Derivatives by the value of a function, as of a loss by f(x_i)."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from prml_sym.latex.elaborate import algebra
from prml_sym.latex.notation.state import State
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term
from prml_sym.terms.substitution import fresh


def slope(state: State, body: Term, value: t.Symbol) -> Term | None:
    """None unless `body` depends on the function only through values that it writes out."""
    calls = {part for part in body.walk() if isinstance(part, t.Symbol) and part.key == value.key}
    is_hidden = value.key in state.evidence.reach(body.free - {value.key})
    if not (state.lenient and calls and value.scalar) or value.indices or is_hidden:
        return None
    own = fresh(t.Symbol("u"), body.free | value.free | set(map(Key, state.usage.letters)))
    return _by_one_of_many(state, body, value, own, calls) or _by_the_only(body, value, own, calls)


def _by_one_of_many(
    state: State, body: Term, value: t.Symbol, own: t.Symbol, calls: set[t.Symbol]
) -> Term | None:
    """The values at the points x_i are a family, whose members vary one by one."""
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


def _by_the_only(body: Term, value: t.Symbol, own: t.Symbol, calls: set[t.Symbol]) -> Term | None:
    """Where the argument also stands by itself, it may be meant to vary with the value."""
    inner = algebra.replaced(body, value, own)
    is_bound = any(isinstance(part, t.Binder) and part.variable.key in value.free for part in body.walk())
    if calls != {value} or is_bound or not inner.free.isdisjoint(value.free):
        return None
    return t.At(t.Derivative(inner, own), (t.Definition(own, value),))
