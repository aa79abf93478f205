"""An equation between antiderivatives, as the equation between their derivatives."""

from __future__ import annotations

from prml_sym.latex.notation.state import State
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node
from prml_sym.terms.nodes import Term
from prml_sym.terms.queries import unaveraged


def differentiated(state: State, left: Term, right: Term) -> t.Relation | None:
    """None unless an integral has no limits, and its variable is also free."""
    for variable in dict.fromkeys(integral.variable for integral in state.unlimited):
        integrals = [one for one in state.unlimited if one.variable == variable]
        free = [_is_free(variable, side) for side in (left, right)]
        slopes = [_slope(side, variable, integrals) for side in (left, right)]
        if not any(free) or slopes[0] is None or slopes[1] is None:
            continue
        likely = any(
            _holds(side, integrals) and not is_free for side, is_free in zip((left, right), free, strict=True)
        )
        question = f"an integral over {variable.name} with no limits, where {variable.name} is also free"
        if state.prefers(question, "an antiderivative", "over the whole domain", likely=likely):
            state.remarks.append("both sides are differentiated")
            state.doubts = [doubt for doubt in state.doubts if doubt.kind != "range"]
            return t.Relation("=", slopes[0], slopes[1])
    return None


def _is_free(variable: t.Symbol, tree: Node) -> bool:
    """A moment of x is no function of x."""
    if variable.key not in tree.free:
        return False
    return tree == variable or any(_is_free(variable, child) for child in unaveraged(tree))


def _holds(term: Term, integrals: list[t.Integral]) -> bool:
    return any(part in integrals for part in term.walk())


def _slope(term: Term, variable: t.Symbol, integrals: list[t.Integral]) -> Term | None:
    """None where an integral is in anything but a linear combination."""
    if not _holds(term, integrals):
        return t.Derivative(term, variable)
    if isinstance(term, t.Integral):
        return term.body if term in integrals and not _holds(term.body, integrals) else None
    parts = [part for part in term.children if isinstance(part, Term)]
    varied = [part for part in parts if _holds(part, integrals) or variable.key in part.free]
    is_scaled = (
        isinstance(term, t.Mul) and len(varied) == 1 or isinstance(term, t.Div) and varied == parts[:1]
    )
    if not (is_scaled or isinstance(term, t.Add | t.Neg)):
        return None
    slopes = {part: _slope(part, variable, integrals) for part in (varied if is_scaled else parts)}
    if any(slope is None for slope in slopes.values()):
        return None
    return term.map(lambda part: slopes.get(part, part))
