"""Rewrites an equation with Kronecker products and vec as one between general entries.

A row of A (x) B is a pair of a row of A and a row of B, and a row of vec X is a column and a row of X. So a
size that is a product is kept as a list of axes, with one index for each, and no index is ever divided. It
gives up where two matrices meet whose axes differ, and the equation is then left as it is.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.arrays import Hadamard, Kronecker, Vec
from prml_sym.terms.node import Node, distinct_parts
from prml_sym.terms.nodes import ONE, Term
from prml_sym.terms.shapes import multiply
from prml_sym.terms.substitution import fresh

_Place = tuple[Term, ...]


class _Tensor(NamedTuple):
    rows: tuple[Term, ...]
    columns: tuple[Term, ...]
    """The sizes of the axes, the slowest first."""
    entry: Callable[[_Place, _Place], Term]


class _AxesDiffer(Exception):
    pass


def by_entries(fact: t.Fact) -> t.Fact:
    if isinstance(fact, t.ForAll):
        return t.ForAll(by_entries(fact.body), fact.variable, fact.domain)
    if not isinstance(fact, t.Relation) or fact.sign != "=" or not q.contains(fact, Kronecker, Vec):
        return fact
    rewriting = _Rewriting(fact)
    try:
        left, right = rewriting.alike((fact.left, fact.right))
        rows, columns = rewriting.indices(left.rows), rewriting.indices(left.columns)
        result: t.Fact = t.Relation("=", left.entry(rows, columns), right.entry(rows, columns))
    except _AxesDiffer:
        return fact
    for index, size in zip((*rows, *columns), (*left.rows, *left.columns), strict=True):
        result = t.ForAll(result, index, t.Range(ONE, size))
    return result


class _Rewriting:
    def __init__(self, whole: Node) -> None:
        self._taken = {part.key for part in distinct_parts(whole) if isinstance(part, t.Symbol)}
        self._numbers = count(1)

    def indices(self, axes: tuple[Term, ...]) -> tuple[t.Symbol, ...]:
        return tuple(fresh(t.Symbol(f"i_{{{next(self._numbers)}}}"), self._taken) for _ in axes)

    def total(self, axes: tuple[Term, ...], body: Callable[[_Place], Term]) -> Term:
        indices: tuple[t.Symbol, ...] = self.indices(axes)
        result = body(tuple(indices))
        for index, size in zip(indices, axes, strict=True):
            result = t.Sum(result, index, t.Range(ONE, size))
        return result

    def alike(self, terms: tuple[Term, ...]) -> list[_Tensor]:
        """A zero or an identity takes the axes of the others."""
        found = {term: self.tensor(term) for term in terms if not isinstance(term, t.Zero | t.Identity)}
        if len({each[:2] for each in found.values()}) != 1:
            raise _AxesDiffer
        rows, columns, _ = next(iter(found.values()))
        return [found.get(term) or _constant(term, rows, columns) for term in terms]

    def scalar(self, term: Term) -> Term:
        return self.tensor(term).entry((), ())

    def tensor(self, term: Term) -> _Tensor:
        if not q.contains(term, Kronecker, Vec):
            return _plain(term)
        match term:
            case Kronecker(left, right):
                return _kronecker(self.tensor(left), self.tensor(right))
            case Vec(matrix):
                rows, columns, entry = self.tensor(matrix)
                return _Tensor(columns + rows, (), lambda i, _: entry(i[len(columns) :], i[: len(columns)]))
            case t.Transpose(matrix):
                rows, columns, entry = self.tensor(matrix)
                return _Tensor(columns, rows, lambda i, j: entry(j, i))
            case t.Add(terms):
                parts = self.alike(terms)
                return parts[0]._replace(entry=lambda i, j: t.Add(tuple(p.entry(i, j) for p in parts)))
            case Hadamard(left, right):
                first, second = self.alike((left, right))
                return first._replace(entry=lambda i, j: first.entry(i, j) * second.entry(i, j))
            case t.Neg(operand):
                return self._each(operand, t.Neg)
            case t.Div(top, bottom):
                return self._each(top, lambda cell: cell / self.scalar(bottom))
            case t.Sum(body, index, domain):
                return self._each(body, lambda cell: t.Sum(cell, index, domain))
            case t.Derivative(body, variable) if variable.scalar:
                return self._each(body, lambda cell: t.Derivative(cell, variable))
            case t.Mul(left, right):
                return self._product(left, right)
        return self._of_a_square(term)

    def _each(self, term: Term, change: Callable[[Term], Term]) -> _Tensor:
        inner = self.tensor(term)
        return inner._replace(entry=lambda i, j: change(inner.entry(i, j)))

    def _product(self, left: Term, right: Term) -> _Tensor:
        if left.scalar or right.scalar:
            factor, other = (left, right) if left.scalar else (right, left)
            return self._each(other, lambda cell: self.scalar(factor) * cell)
        first, second = self.tensor(left), self.tensor(right)
        if first.columns != second.rows:
            raise _AxesDiffer
        return _Tensor(
            first.rows,
            second.columns,
            lambda i, j: self.total(second.rows, lambda k: first.entry(i, k) * second.entry(k, j)),
        )

    def _of_a_square(self, term: Term) -> _Tensor:
        match term:
            case t.Trace(matrix) if (inner := self.tensor(matrix)).rows == inner.columns:
                return _plain(self.total(inner.rows, lambda k: inner.entry(k, k)))
            case t.Norm():
                return self.tensor(term.unfold())
            case t.Power(base, exponent) if base.scalar:
                return _plain(t.Power(self.scalar(base), self.scalar(exponent)))
            case t.Call(function, operands):
                return _plain(t.Call(function, tuple(map(self.scalar, operands))))
            case t.Power(Kronecker(left, right), t.Number(n) as power) if n.denominator == 1 and _squares(
                left, right
            ):
                return self.tensor(Kronecker(left**power, right**power))
            case t.Det(Kronecker(left, right)) if _squares(left, right):
                return self.tensor(t.Det(left) ** right.shape[0] * t.Det(right) ** left.shape[0])
        raise _AxesDiffer


def _squares(*matrices: Term) -> bool:
    return all(matrix.shape[0] == matrix.shape[1] for matrix in matrices)


def _plain(term: Term) -> _Tensor:
    rows, columns = (() if size == ONE else (size,) for size in term.shape)
    return _Tensor(
        rows, columns, lambda i, j: term if term.scalar else t.Entry(term, *(i or (ONE,)), *(j or (ONE,)))
    )


def _constant(term: Term, rows: tuple[Term, ...], columns: tuple[Term, ...]) -> _Tensor:
    if isinstance(term, t.Zero):
        return _Tensor(rows, columns, lambda i, j: t.ZERO)
    if rows != columns:
        raise _AxesDiffer
    return _Tensor(rows, columns, lambda i, j: multiply([ONE, *map(t.Delta, i, j)]))


def _kronecker(left: _Tensor, right: _Tensor) -> _Tensor:
    high, wide = len(left.rows), len(left.columns)
    return _Tensor(
        left.rows + right.rows,
        left.columns + right.columns,
        lambda i, j: left.entry(i[:high], j[:wide]) * right.entry(i[high:], j[wide:]),
    )
