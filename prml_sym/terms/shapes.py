"""Which sizes must agree for a term or a fact to make sense."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from prml_sym.terms import nodes as t
from prml_sym.terms.abbreviations import parameter_shapes
from prml_sym.terms.node import Node
from prml_sym.terms.nodes import ONE, SCALAR, Shape, Term


class Misfit(NamedTuple):
    """The shapes `first` and `second` meet in `where`, and fit only if the two `sizes` are equal."""

    where: Node
    first: Shape
    second: Shape
    sizes: tuple[Term, Term]


def same_size(first: Term, second: Term) -> bool:
    """Equal as sums of products of symbols, whatever the context."""
    if first == second:
        return True
    balance: dict[Term, Fraction] = defaultdict(Fraction)
    pending = [(first, Fraction(1)), (second, Fraction(-1))]
    while pending:
        size, weight = pending.pop()
        if isinstance(size, t.Add):
            pending += [(part, weight) for part in size.terms]
        elif isinstance(size, t.Neg):
            pending.append((size.operand, -weight))
        elif isinstance(size, t.Mul) and isinstance(size.left, t.Number):
            pending.append((size.right, weight * size.left.value))
        elif isinstance(size, t.Number):
            balance[ONE] += weight * size.value
        elif isinstance(size, t.Mul | t.Power):
            balance[reduce(t.Mul, sorted(_size_factors(size), key=repr))] += weight
        else:
            balance[size] += weight
    return not any(balance.values())


def _size_factors(size: Term) -> list[Term]:
    if isinstance(size, t.Power) and size.exponent == t.as_term(2):
        return _size_factors(size.base) * 2
    return [*_size_factors(size.left), *_size_factors(size.right)] if isinstance(size, t.Mul) else [size]


@lru_cache(maxsize=20_000)
def misfits(tree: Node) -> tuple[Misfit, ...]:
    """Each place, innermost first, where sizes that differ as written must be equal."""
    found = [misfit for inside in map(misfits, reversed(tree.children)) for misfit in inside]
    for first, second, sizes in _demands(tree):
        found += [Misfit(tree, first, second, pair) for pair in sizes if not same_size(*pair)]
    return tuple(dict.fromkeys(found))


@lru_cache(maxsize=20_000)
def matrix_as_size(tree: Node) -> Term | None:
    """A matrix that stands as a size, as when one letter is read in two ways. Then no shape makes sense."""
    sizes = tree.shape if isinstance(tree, t.Symbol | t.Identity | t.Zero | t.Stack) else ()
    found = (*(size for size in sizes if not size.scalar), *map(matrix_as_size, tree.children))
    return next((size for size in found if size is not None), None)


def multiply(factors: Sequence[Term]) -> Term:
    """Juxtaposed factors. Where they do not chain, a run such as x^T y is grouped to act as a scalar."""
    result = factors[0]
    rest = list(factors[1:])
    while rest:
        factor = rest.pop(0)
        if not (result.scalar or factor.scalar or same_size(result.shape[1], factor.shape[0])):
            closing = [n for n, later in enumerate(rest) if later.shape[1] == ONE and not later.scalar]
            if factor.shape[0] == ONE and closing:
                factor, rest = multiply([factor, *rest[: closing[0] + 1]]), rest[closing[0] + 1 :]
        result = t.Mul(result, factor)
    return result


_Demand = tuple[Shape, Shape, list[tuple[Term, Term]]]


def _alike(first: Shape, second: Shape) -> _Demand:
    return first, second, list(zip(first, second, strict=True))


def _scalars(*terms: Term) -> list[_Demand]:
    return [_alike(term.shape, SCALAR) for term in terms]


def _square(matrix: Term) -> _Demand:
    return _alike(matrix.shape, (matrix.shape[0], matrix.shape[0]))


def _column(vector: Term) -> _Demand:
    return _alike(vector.shape, (vector.shape[0], ONE))


def _demands(where: Node) -> list[_Demand]:
    match where:
        case t.Add(terms):
            return [_alike(terms[0].shape, term.shape) for term in terms[1:]]
        case t.Cases(branches):
            return [_alike(where.shape, value.shape) for value, _ in branches[1:]]
        case t.Mul(left, right) if not (left.scalar or right.scalar):
            return [(left.shape, right.shape, [(left.shape[1], right.shape[0])])]
        case t.Div(_, denominator):
            return _scalars(denominator)
        case t.Power(base, exponent):
            return [_square(base), *_scalars(exponent)]
        case t.Call(_, operands) | t.Symbol(_, _, operands):
            return _scalars(*operands)
        case t.Delta(left, right) | t.Entry(_, left, right) | t.Range(left, right) | t.Interval(left, right):
            return _scalars(left, right)
        case t.Trace(matrix) | t.Det(matrix) | t.Definite(matrix):
            return [_square(matrix)]
        case t.Diag(vector):
            return [_column(vector)]
        case t.Covariance(left, right):
            return [_column(left), _column(right)]
        case t.Block(rows):
            return [
                _alike(block.shape, (row[0].shape[0], top.shape[1]))
                for row in rows
                for block, top in zip(row, rows[0], strict=True)
            ]
        case t.Stack(body):
            return [_alike(body.shape, (ONE, body.shape[1]))]
        case t.Product(body):
            return _scalars(body)
        case t.Derivative(body, variable) if not (body.scalar or variable.scalar):
            return [_column(body), _column(variable)]
        case t.Definition(head, body):
            return [_alike(head.shape, body.shape)]
        case t.Density(_, value, parameters):
            wanted = parameter_shapes(where)
            return [
                _alike(term.shape, shape) for term, shape in zip((value, *parameters), wanted, strict=True)
            ]
        case t.Relation("=" | "!=", left, right) | t.UpTo(_, left, right):
            return [_alike(left.shape, right.shape)]
        case t.Relation(_, left, right):
            return _scalars(left, right)
    return [_alike(*pair) for pair in where.shape_demands()]
