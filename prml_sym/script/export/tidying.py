"""A statement without the traces of how a program built it. Its value stays the same."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from prml_sym.latex.printing import to_latex
from prml_sym.script.algebra import plus, zero
from prml_sym.terms import nodes as t
from prml_sym.terms.queries import contains, is_zero, sides
from prml_sym.terms.substitution import expand, substitute


def tidied(statement: Any, definitions: Sequence[t.Definition]) -> Any:
    """A step that only regroups or substitutes is left with something to say."""
    for gently in (False, True):
        result = _tidied(statement, definitions, gently)
        if (ends := sides(result)) is None or to_latex(ends[0]) != to_latex(ends[1]):
            return result
    return statement


def _tidied(tree: Any, definitions: Sequence[t.Definition], gently: bool) -> Any:
    if isinstance(tree, t.At):
        plain = substitute(tree.body, tree.bindings)
        if plain != tree and expand(plain, definitions) == expand(tree, definitions):
            tree = plain
    tree = tree.map(lambda child: _tidied(child, definitions, gently))
    if isinstance(tree, t.Div):
        return _fraction(tree)
    return tree if gently else _without_padding(tree)


def _without_padding(tree: Any) -> Any:
    match tree:
        case t.Add(terms):
            return plus(terms, tree.shape)
        case t.Range(lower, upper):
            return t.Range(_with_one_number(lower), _with_one_number(upper))
        case t.Neg(operand) if _unsigned(operand) is not None:
            return _unsigned(operand)
        case t.Neg(operand) | t.Transpose(operand) if is_zero(operand):
            return zero(tree.shape)
        case t.Mul(left, right) if is_zero(left) or is_zero(right):
            return zero(tree.shape)
        case (
            t.Mul(t.ONE, other)
            | t.Mul(other, t.ONE)
            | t.Power(other, t.ONE)
            | t.Transpose(t.Transpose(other))
        ):
            return other
    return tree


def _with_one_number(end: t.Term) -> t.Term:
    """An induction leaves limits such as n + 1 - 1."""
    if not isinstance(end, t.Add):
        return end
    rest, total = [], Fraction()
    for term in end.terms:
        match term:
            case t.Number(value):
                total += value
            case t.Neg(t.Number(value)):
                total -= value
            case _:
                rest.append(term)
    if len(rest) >= len(end.terms) - 1:
        return end
    return plus([*rest, t.Number(total)], end.shape)


def _unsigned(term: t.Term) -> t.Term | None:
    """The term without its leading minus sign, if it has one."""
    match term:
        case t.Neg(operand):
            return operand
        case t.Number(value) if value < 0:
            return t.Number(-value)
        case t.Mul(left, right) if (first := _unsigned(left)) is not None:
            return right if first == t.ONE else t.Mul(first, right)
    return None


def _fraction(fraction: t.Div) -> t.Term:
    top, bottom = fraction.numerator, fraction.denominator
    if (positive := _unsigned(top)) is not None:
        return t.Neg(_fraction(t.Div(positive, bottom)))
    is_letter = isinstance(bottom, t.Symbol) and not bottom.arguments
    if not top.scalar and isinstance(top, t.Identity | t.Symbol | t.Power):
        return t.Mul(bottom**-1 if is_letter else t.Div(t.ONE, bottom), top)
    is_tall = not top.scalar or contains(top, t.Sum, t.Product, t.Integral, t.Div)
    if isinstance(top, t.Derivative):
        return t.Mul(t.Div(t.ONE, bottom), top)
    is_long = is_tall or contains(top, t.Transpose, t.Norm, t.Trace, t.Call)
    if (is_long and isinstance(bottom, t.Number)) or (is_tall and is_letter):
        return _scaled(t.Div(t.ONE, bottom), top)
    return _without_storeys(fraction)


def _without_storeys(fraction: t.Div) -> t.Term:
    """`a / b * c / d` is a product of two fractions, though Python makes a tower of it."""
    factors = _factors(fraction.numerator)
    tall: list[t.Term] = [each for each in factors if isinstance(each, t.Div)]
    if not tall or any(isinstance(each, t.Div) for each in _factors(fraction.denominator)):
        return fraction
    if plain := [each for each in factors if not isinstance(each, t.Div)]:
        return reduce(t.Mul, [*tall, t.Div(reduce(t.Mul, plain), fraction.denominator)])
    return reduce(t.Mul, [t.Div(t.ONE, fraction.denominator), *tall])


def _factors(term: t.Term) -> list[t.Term]:
    if isinstance(term, t.Mul) and term.left.scalar and term.right.scalar:
        return [*_factors(term.left), *_factors(term.right)]
    return [term]


def _scaled(factor: t.Div, term: t.Term) -> t.Term:
    """The factor is a reciprocal, and a leading number becomes its numerator."""
    if isinstance(term, t.Mul):
        return t.Mul(_scaled(factor, term.left), term.right)
    if isinstance(term, t.Number) and term.value.denominator == 1:
        return t.Div(term, factor.denominator)
    return t.Mul(factor, term)
