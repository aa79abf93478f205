"""Operations on whole vectors and matrices: entry by entry, softmax, the Kronecker product and vec."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, node
from prml_sym.terms.nodes import ONE, SCALAR, Shape, Term
from prml_sym.terms.substitution import fresh, substitute


def tabulated(shape: Shape, entry: Callable[[Term, Term], Term], taken: Collection[Key]) -> Term:
    """The matrix with this general entry, whose indices are none of those `taken`."""
    rows, columns = shape
    taken = {*taken, *rows.free, *columns.free}
    i, j = fresh(t.Symbol("i"), taken), fresh(t.Symbol("j"), taken)
    cell = entry(ONE if rows == ONE else i, ONE if columns == ONE else j)
    line = cell if columns == ONE else t.Transpose(t.Stack(cell, j, columns))
    return line if rows == ONE else t.Stack(line, i, rows)


def ones(shape: Shape) -> Term:
    return tabulated(shape, lambda row, column: ONE, ())


def basis(index: Term, size: Term) -> Term:
    """The column with a 1 at `index`, and zeros elsewhere."""
    return tabulated((size, ONE), lambda row, _: t.Delta(row, index), index.free)


def diagonal(matrix: Term) -> Term:
    """As a column."""
    return tabulated((matrix.shape[0], ONE), lambda row, _: t.Entry(matrix, row, row), matrix.free)


def mapped(function: Callable[[Term], Term], operand: Term, taken: Collection[Key] = ()) -> Term:
    """A function of a scalar, at each entry. `taken` holds the other symbols that its formula may have."""
    if operand.scalar:
        return function(operand)
    variable = fresh(t.Symbol("u"), {*taken, *operand.free})
    return Map(function(variable), variable, operand)


def _entry(matrix: Term, row: Term, column: Term) -> Term:
    return matrix if matrix.scalar else t.Entry(matrix, row, column)


def _total(body: Callable[[Term], Term], size: Term, taken: Collection[Key]) -> Term:
    if size == ONE:
        return body(ONE)
    index = fresh(t.Symbol("k"), {*taken, *size.free})
    return t.Sum(body(index), index, t.Range(ONE, size))


def _times(first: Term, second: Term) -> Term:
    if isinstance(first, t.Number) and isinstance(second, t.Number):
        return t.Number(first.value * second.value)
    return second if first == ONE else first if second == ONE else t.Mul(first, second)


def _exp(term: Term) -> Term:
    return t.Call("exp", (term,))


def _named(name: str, operand: str) -> str:
    return rf"\operatorname{{{name}}}\left( {operand} \right)"


@node
class Map(t.Binder, t.Abbreviation):
    """The scalar `body` at each entry of `operand`, for which `variable` stands."""

    body: Term
    variable: t.Symbol
    operand: Term

    def _shape(self) -> Shape:
        return self.operand.shape

    def shape_demands(self) -> list[tuple[Any, Any]]:
        return [(self.body.shape, SCALAR)]

    def at(self, value: Term) -> Term:
        return substitute(self.body, {self.variable: value})

    def unfold(self) -> Term:
        return tabulated(self.shape, lambda i, j: self.at(_entry(self.operand, i, j)), self.free)


@node
class Hadamard(t.Abbreviation):
    """The product, entry by entry, of two matrices of one shape."""

    left: Term
    right: Term

    def _shape(self) -> Shape:
        return self.left.shape

    def shape_demands(self) -> list[tuple[Any, Any]]:
        return [(self.left.shape, self.right.shape)]

    def unfold(self) -> Term:
        return tabulated(
            self.shape, lambda i, j: _entry(self.left, i, j) * _entry(self.right, i, j), self.free
        )


def quotient(top: Term, bottom: Term) -> Term:
    """Entry by entry. Either may be a scalar."""
    if bottom.scalar:
        return t.Div(top, bottom)
    reciprocal = mapped(lambda entry: 1 / entry, bottom)
    return reciprocal if top == ONE else t.Mul(top, reciprocal) if top.scalar else Hadamard(top, reciprocal)


def entry_formula(term: Term, array: t.Symbol, entry: Term) -> Term | None:
    """An entry of `term` as a function of the same `entry` of `array`, if it depends on no other."""
    if term == array:
        return entry
    if term.scalar:
        return None if array.key in term.free else term
    if term == ones(term.shape):
        return ONE
    if isinstance(term, Map):
        inner = entry_formula(term.operand, array, entry)
        return inner and term.at(inner)
    is_scaling = isinstance(term, t.Mul) and (term.left.scalar or term.right.scalar)
    if not (is_scaling or isinstance(term, t.Add | t.Neg | t.Div | Hadamard)):
        return None
    parts = {part: entry_formula(part, array, entry) for part in term.children if isinstance(part, Term)}
    if None in parts.values():
        return None
    return (t.Mul(term.left, term.right) if isinstance(term, Hadamard) else term).map(parts.get)


@node
class Softmax(t.Abbreviation):
    """Of a column, or else of each row."""

    operand: Term

    def _shape(self) -> Shape:
        return self.operand.shape

    def unfold(self) -> Term:
        scores = self.operand.T if self.shape[1] == ONE else self.operand

        def share(row: Term, column: Term) -> Term:
            taken = self.free | row.free
            total = _total(lambda k: _exp(_entry(scores, row, k)), scores.shape[1], taken)
            return _exp(_entry(scores, row, column)) / total

        return tabulated(
            self.shape, lambda i, j: share(j, i) if self.shape[1] == ONE else share(i, j), self.free
        )

    def to_latex(self, show: Callable[[Node], str]) -> str:
        return _named("softmax", show(self.operand))


@node
class LogSumExp(t.Abbreviation):
    """Of a column, or else of each row, which gives a column."""

    operand: Term

    def _shape(self) -> Shape:
        return SCALAR if ONE in self.operand.shape else (self.operand.shape[0], ONE)

    def unfold(self) -> Term:
        scores = self.operand.T if self.operand.shape[1] == ONE else self.operand

        def of_row(row: Term, _: Term) -> Term:
            total = _total(lambda k: _exp(_entry(scores, row, k)), scores.shape[1], self.free | row.free)
            return t.Call("log", (total,))

        return tabulated(self.shape, of_row, self.free)

    def to_latex(self, show: Callable[[Node], str]) -> str:
        return _named("logsumexp", show(self.operand))


def _selector(outer: Term, inner: Term, block: Term) -> Term:
    """The matrix of `outer` blocks in one column: an identity of size `inner` at `block`, and else zeros."""
    return tabulated(
        (_times(outer, inner), inner),
        lambda row, column: t.Delta(row, (block - 1) * inner + column),
        block.free,
    )


@node
class Kronecker(t.Abbreviation):
    """Its block (i, j) is `right` times that entry of `left`."""

    left: Term
    right: Term

    def _shape(self) -> Shape:
        first, second = self.left.shape, self.right.shape
        return _times(first[0], second[0]), _times(first[1], second[1])

    def unfold(self) -> Term:
        (rows, columns), (height, width) = self.left.shape, self.right.shape

        def block(i: Term, j: Term) -> Term:
            placed = _selector(rows, height, i) * self.right * _selector(columns, width, j).T
            return _entry(self.left, i, j) * placed

        return _total(lambda i: _total(lambda j: block(i, j), columns, self.free | i.free), rows, self.free)


@node
class Vec(t.Abbreviation):
    """The columns of `matrix`, one below the other."""

    matrix: Term

    def _shape(self) -> Shape:
        return _times(self.matrix.shape[1], self.matrix.shape[0]), ONE

    def unfold(self) -> Term:
        rows, columns = self.matrix.shape
        return _total(
            lambda j: _selector(columns, rows, j) * self.matrix * basis(j, columns), columns, self.free
        )

    def to_latex(self, show: Callable[[Node], str]) -> str:
        return _named("vec", show(self.matrix))
