"""A sum over the states of a one-hot vector, which is a sum over the place of its 1."""

from __future__ import annotations

from prml_sym.latex.notation.state import State
from prml_sym.latex.syntax import names
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.substitution import fresh, substitute

_CLASSES = t.Symbol("K")
"""The K of "1-of-K"."""


def summed(state: State, body: t.Term, vector: t.Symbol) -> t.Term | None:
    """None unless the body picks by the vector's entries. Without the words, one-hot is a guess."""
    parts = distinct_parts(body)
    entries = {part: index for part in parts if (index := _place(part, vector)) is not None}
    is_said = "one_hot" in state.said.declarations.mentions
    picks = is_said or any(isinstance(part, t.Power) and part.exponent in entries for part in parts)
    binders = (part for part in parts if isinstance(part, t.Sum | t.Product))
    spans = {each.domain for each in binders if each.variable in entries.values()}
    if is_said and not entries and vector.shape == (_CLASSES, t.ONE):
        spans = {t.Range(t.ONE, vector.shape[0])}  # Its entries are in the formulas of its densities.
    if (
        vector.shape[1] != t.ONE
        or not picks
        or len(spans) != 1
        or not isinstance(span := spans.pop(), t.Range)
    ):
        return None
    if span.lower != t.ONE or not state.sizes.unify(vector.shape[0], span.upper):
        return None
    if not is_said:
        state.guess(f"{vector.name} is a one-hot vector")
    place = fresh(t.Symbol("j"), {part.key for part in parts if isinstance(part, t.Symbol)})

    def at_the_place(part: t.Term) -> t.Term:
        return t.Delta(entries[part], place) if part in entries else part.map(at_the_place)

    return t.Sum(substitute(at_the_place(body), {vector: arrays.basis(place, span.upper)}), place, span)


def _place(part: Node, vector: t.Symbol) -> t.Term | None:
    """The k of z_k. A vector that stands only under the sum's sign is not known to have entries."""
    if isinstance(part, t.Entry) and part.matrix == vector:
        return part.row
    is_member = isinstance(part, t.Symbol) and part.scalar and len(part.indices) == 1 and not part.arguments
    if is_member and isinstance(part, t.Symbol) and names.emboldened(part.name) == vector.name:
        return part.indices[0]
    return None
