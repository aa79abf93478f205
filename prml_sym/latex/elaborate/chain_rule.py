"""A gradient beside the derivative of its own variable, as in (dL/dY)(dY/dW), is contracted with it.

The derivative of an array by a matrix has more than two axes, so it has a meaning only in such a product.
"""

from __future__ import annotations

from prml_sym.latex.notation.state import State
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.substitution import fresh


def has_many_axes(term: Node) -> bool:
    if not isinstance(term, t.Derivative) or term.body.scalar or term.variable.scalar:
        return False
    return term.body.shape[1] != ONE or term.variable.shape[1] != ONE


def contracted(state: State, first: Term, second: Term) -> Term | None:
    """None where the two are no such pair, or have a matrix product."""
    if not state.lenient or first.scalar or second.scalar:
        return None
    if has_many_axes(first) and _variable(state, second) == first.children[0]:
        first, second = second, first
    if not isinstance(second, t.Derivative) or second.body.scalar or second.variable.scalar:
        return None
    body, is_chain = second.body, _variable(state, first) == second.body
    if not has_many_axes(second):
        if not is_chain or first.shape[1] != ONE:
            return None
        value: Term = t.Mul(t.Transpose(second), first)
    else:
        gradient = t.Transpose(first) if first.shape[0] == ONE == body.shape[1] else first
        if not is_chain and [size == ONE for size in gradient.shape] != [size == ONE for size in body.shape]:
            return None
        state.sizes.unify_shapes(gradient.shape, body.shape)
        held = fresh(t.Symbol("G", body.shape), second.free | {Key(name) for name in state.usage.letters})
        pairing = held.T * body
        slope = t.Derivative(pairing if pairing.scalar else t.Trace(pairing), second.variable)
        value = t.At(slope, (t.Definition(held, gradient),))
    state.gradients[value] = second.variable
    return value


def _variable(state: State, gradient: Term) -> Term | None:
    """What the term is a gradient by."""
    if isinstance(gradient, t.Derivative) and gradient.body.scalar:
        return gradient.variable
    return state.gradients.get(gradient)
