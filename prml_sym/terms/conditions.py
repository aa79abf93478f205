"""What a term needs in order to be defined, for reporting. No verdict rests on this list."""

from __future__ import annotations

from collections.abc import Iterator

from prml_sym.named_functions import FUNCTIONS
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node
from prml_sym.terms.nodes import INFINITY, ONE, ZERO, Fact, Term


def conditions(tree: Node) -> Iterator[Fact]:
    """Inner parts first. What holds on its face, such as 1 + exp(x) > 0, is left out."""
    for child in tree.children:
        for condition in conditions(child):
            if isinstance(tree, t.Binder) and child is tree.body and tree.variable.key in condition.free:
                condition = t.ForAll(condition, tree.variable, _reach(tree))
            yield condition
    yield from (need for need in _needs(tree) if not _evident(need))


def _reach(binder: t.Binder) -> t.Domain:
    if isinstance(binder, t.Stack):
        return t.Range(ONE, binder.height)
    return next((part for part in binder.children[2:] if isinstance(part, t.Domain)), t.Space())


def _needs(tree: Node) -> list[Fact]:
    match tree:
        case t.Div(_, denominator):
            return [t.Relation("!=", denominator, ZERO)]
        case t.Power(base, exponent):
            return _power_needs(base, exponent)
        case t.Call(function, operands):
            return list(FUNCTIONS[function].needs(*operands))
        case t.Abbreviation():
            return list(tree.requirements())
        case t.Integral(body, variable, domain) if not isinstance(body, t.Density):
            return [t.Integral(abs(body) if body.scalar else t.Norm(body), variable, domain) < INFINITY]
        case t.Sum(_, _, t.Range(_, t.INFINITY)):
            return [(abs(tree) if tree.scalar else t.Norm(tree)) < INFINITY]
    return []


def _power_needs(base: Term, exponent: Term) -> list[Fact]:
    value = _rational(exponent)
    if value is None:
        return []  # A symbolic exponent may well be a positive integer, which needs nothing.
    if value.value.denominator == 1:
        return [t.Relation("!=", base if base.scalar else t.Det(base), ZERO)] if value.value < 0 else []
    if not base.scalar:
        return [t.Definite(base)]
    return [base > 0 if value.value < 0 else base >= 0]


def _rational(term: Term) -> t.Number | None:
    match term:
        case t.Number():
            return term
        case t.Neg(operand) if inner := _rational(operand):
            return t.Number(-inner.value)
        case t.Div(top, t.Number(bottom)) if bottom and (inner := _rational(top)):
            return t.Number(inner.value / bottom)
    return None


def _evident(need: Fact) -> bool:
    if isinstance(need, t.Member):
        return need.domain in (t.REALS, t.Space())
    return isinstance(need, t.Relation) and need.right == ZERO and _positive(need.left)


def _positive(term: Term) -> bool:
    match term:
        case t.Number(value):
            return value > 0
        case t.Call(function):
            return FUNCTIONS[function].positive
        case t.Constant() | t.Density("Normal" | "St"):
            return True
        case t.Add() | t.Mul() | t.Div():
            return all(isinstance(part, Term) and _positive(part) for part in term.children)
        case t.Power(base):
            return _positive(base)
    return False
