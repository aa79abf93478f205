"""Functions that are made of others: (f o g)(x), (f + g)(x), and inverses."""

from __future__ import annotations

from dataclasses import replace

from prml_sym.latex.elaborate.calls import bracket_at
from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax.tree import (
    Letter,
    Row,
    Syntax,
    core,
    has,
    mark,
    opener,
    scripted,
    split,
)
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term
from prml_sym.terms.substitution import substitute


def read(state: State, row: Row, at: int) -> tuple[Term, int] | None:
    """A bracket of function names, before its argument."""
    item, point = scripted(row[at]), bracket_at(row, at + 1)
    if not (state.lenient and point and opener(item) == "(") or item.below or item.above:
        return None
    inside = core(item).rows[0]
    heads = [part for part in inside if not mark(part)]
    if len(heads) < 2 or not all(isinstance(core(head), Letter) for head in heads):
        return None
    if not all(_is_function(state, head) for head in heads) or has(point.items, ",;|"):
        return None
    is_composed = all(len(part) == 1 for part in split(inside, (r"\circ",)))
    is_letter = len(point.items) == 1 and isinstance(point.items[0], Letter)
    if not (is_composed or is_letter) or (item.primes and not is_letter):
        return None
    applied: Row = point.items
    if is_composed:
        for head in reversed(heads):
            applied = (head, replace(point, items=applied))
    else:
        applied = tuple(each for part in inside for each in ((part,) if mark(part) else (part, point)))
    term = state.term(applied)
    for _ in range(item.primes):
        term = t.Derivative(term, state.term(point.items))
    return state.with_scripts(term, row[at + 1]), at + 2


def _is_function(state: State, head: Syntax) -> bool:
    name = core(head).latex
    return name in state.said.functions or any(name == called for called, _ in state.evidence.calls)


def inverse_law(state: State, left: Term, right: Term) -> t.Fact | None:
    """What g^{-1}(y) = h(y) claims of a g that has a formula: that h(g(x)) is x."""
    if not (state.lenient and isinstance(left, t.Symbol) and left.name.endswith("^{-1}")) or left.indices:
        return None
    name = left.name.removesuffix("^{-1}")
    usual = state.evidence.calls.get((name, 0), {}).get(1)
    is_defined = Key(name, 0, 1) in state.evidence.bodies or name in state.customs.meanings
    if not is_defined or left.key in right.free or left.key in state.lexicon.declared or not right.scalar:
        return None
    (value,) = left.arguments
    if not isinstance(value, t.Symbol) or value.key != Key(value.name) or value.key not in right.free:
        return None
    # The function's own letter is used, since the text may give that a domain.
    own = state.term(usual[0]) if usual and isinstance(usual[0][0], Letter) else value
    if not own.scalar or (own != value and own.free & right.free):
        return None
    state.unknowns.pop(left.key, None)
    question = f"the equation for {left.name}"
    if state.prefers(question, f"it undoes {name}", f"{name} undoes it", likely=True):
        return t.Relation("=", substitute(right, {value: state.symbol(name, (), (own,))}), own)
    state.guess(f"{name} takes no value twice")
    return t.Relation("=", state.symbol(name, (), (right,)), value)


def cancelled(call: Term) -> Term:
    """g(g^{-1}(y)) is y, and g^{-1}(g(x)) is x."""
    inner = call.arguments[0] if isinstance(call, t.Symbol) and len(call.arguments) == 1 else None
    if not (isinstance(call, t.Symbol) and isinstance(inner, t.Symbol) and len(inner.arguments) == 1):
        return call
    short, long = sorted((call.name, inner.name), key=len)
    return inner.arguments[0] if long == f"{short}^{{-1}}" and call.indices == inner.indices else call
