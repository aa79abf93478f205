"""A sum over the states of a one-hot vector, which is a sum over the place of its 1."""

from __future__ import annotations

from prml_sym.latex.notation.state import State
from prml_sym.terms import arrays
from prml_sym.terms import nodes as t
from prml_sym.terms.node import distinct_parts
from prml_sym.terms.substitution import fresh, substitute


def summed(state: State, body: t.Term, vector: t.Symbol) -> t.Term | None:
    """None unless the body picks by the vector's entries. Without the words, one-hot is a guess."""
    entries = [p for p in distinct_parts(body) if isinstance(p, t.Entry) and p.matrix == vector]
    powers = [p.exponent for p in distinct_parts(body) if isinstance(p, t.Power) and p.exponent in entries]
    is_said = "one_hot" in state.said.declarations.mentions
    if vector.shape[1] != t.ONE or not (entries if is_said else powers):
        return None
    if not is_said:
        state.guess(f"{vector.name} is a one-hot vector")
    taken = {part.key for part in distinct_parts(body) if isinstance(part, t.Symbol)}
    place, size = fresh(t.Symbol("j"), taken), vector.shape[0]

    def at_the_place(part: t.Term) -> t.Term:
        return (
            t.Delta(part.row, place)
            if part in entries and isinstance(part, t.Entry)
            else part.map(at_the_place)
        )

    picked = substitute(at_the_place(body), {vector: arrays.basis(place, size)})
    return t.Sum(picked, place, t.Range(t.ONE, size))
