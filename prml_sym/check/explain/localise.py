"""Where two sides differ. What they share cancels, so a symbol of unknown meaning in it does not matter."""

from __future__ import annotations

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.node import Node
from prml_sym.terms.shapes import multiply


def differing(left: t.Term, right: t.Term) -> tuple[t.Term, t.Term]:
    """The smallest pair of parts in which the sides differ."""
    if isinstance(left, t.Add) and isinstance(right, t.Add):
        ours, theirs = _unshared(list(left.terms), list(right.terms))
        if ours and theirs and len(ours) < len(left.terms):
            return differing(_sum(ours), _sum(theirs))
    elif isinstance(left, t.Mul) and isinstance(right, t.Mul):
        ours, theirs = _unshared_ends(q.factors(left), q.factors(right))
        if ours and theirs and len(ours) < len(q.factors(left)):
            return differing(multiply(ours), multiply(theirs))
    elif type(left) is type(right) and _labels(left) == _labels(right) and not isinstance(left, t.Symbol):
        pairs = [pair for pair in zip(left.children, right.children, strict=False) if pair[0] != pair[1]]
        if len(pairs) == 1 and len(left.children) == len(right.children):
            first, second = pairs[0]
            if isinstance(first, t.Term) and isinstance(second, t.Term) and not isinstance(left, _AVERAGING):
                return differing(first, second)
    return left, right


_AVERAGING = t.Derivative | t.Integral | t.Expectation | t.Covariance | t.Limit | t.Trace | t.Det
"""Their values may agree where their operands do not."""


def _labels(node: Node) -> list[object]:
    return [value for value in node.field_values if not isinstance(value, Node | tuple)]


def _sum(terms: list[t.Term]) -> t.Term:
    return t.Add(tuple(terms)) if len(terms) > 1 else terms[0]


def _unshared(ours: list[t.Term], theirs: list[t.Term]) -> tuple[list[t.Term], list[t.Term]]:
    for term in list(ours):
        if term in theirs:
            ours.remove(term)
            theirs.remove(term)
    return ours, theirs


def _unshared_ends(ours: list[t.Term], theirs: list[t.Term]) -> tuple[list[t.Term], list[t.Term]]:
    for end in (0, -1):
        while len(ours) > 1 and len(theirs) > 1 and ours[end] == theirs[end]:
            del ours[end], theirs[end]
    return ours, theirs
