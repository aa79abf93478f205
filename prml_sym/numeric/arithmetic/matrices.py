"""Matrices of any kind of scalar. A value is a scalar or a `Matrix`, and a 1x1 matrix is always a scalar."""

from __future__ import annotations

import operator
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from flint import arb, arb_mat, ctx, fmpq, fmpq_mat

from prml_sym.numeric.arithmetic.budget import Imprecise, Undefined, meter
from prml_sym.numeric.arithmetic.functions import power, reciprocal
from prml_sym.numeric.arithmetic.scalars import (
    HALF,
    ONE,
    ZERO,
    Layer,
    Scalar,
    bounded,
    exact_integer,
    map_parts,
    may_be_zero,
    parts,
    plain,
    sign,
    without_slopes,
)

Value: TypeAlias = Any
Size: TypeAlias = tuple[int, int]


class Matrix:
    __slots__ = ("columns", "entries", "rows")

    def __init__(self, rows: int, columns: int, entries: list[Scalar]) -> None:
        meter.spent += 1 + len(entries) // 3  # `charge`, unrolled.
        if meter.spent > meter.limit:
            meter.charge(0)
        self.rows, self.columns, self.entries = rows, columns, entries


def matrix(rows: int, columns: int, entries: list[Scalar]) -> Value:
    """From its entries, row after row."""
    return entries[0] if rows == columns == 1 else Matrix(rows, columns, entries)


def tabulate(rows: int, columns: int, entry: Callable[[int, int], Scalar]) -> Value:
    """From a function of the row and column, which count from 0."""
    meter.require(rows * columns)
    if rows == columns == 1:
        return entry(0, 0)
    return matrix(rows, columns, [entry(row, column) for row in range(rows) for column in range(columns)])


def size_of(value: Value) -> Size:
    return (value.rows, value.columns) if type(value) is Matrix else (1, 1)


def entries_of(value: Value) -> list[Scalar]:
    return value.entries if type(value) is Matrix else [value]


def rows_of(value: Value) -> list[list[Scalar]]:
    entries, width = entries_of(value), size_of(value)[1]
    return [entries[start : start + width] for start in range(0, len(entries), width)]


def each(value: Value, change: Callable[[Scalar], Scalar]) -> Value:
    if type(value) is Matrix:
        return Matrix(value.rows, value.columns, list(map(change, value.entries)))
    return change(value)


def identity(size: int) -> Value:
    return tabulate(size, size, lambda row, column: ONE if row == column else ZERO)


def add(left: Value, right: Value) -> Value:
    if type(left) is not Matrix and type(right) is not Matrix:
        return left + right
    if type(left) is not type(right) or left.rows != right.rows or left.columns != right.columns:
        raise Undefined("the shapes in a sum do not fit")
    return Matrix(left.rows, left.columns, list(map(operator.add, left.entries, right.entries)))


def negate(value: Value) -> Value:
    return each(value, operator.neg)


def subtract(left: Value, right: Value) -> Value:
    return add(left, negate(right))


def dot(left: Sequence[Scalar], right: Sequence[Scalar]) -> Scalar:
    total = left[0] * right[0]
    for place in range(1, len(left)):
        total += left[place] * right[place]
    return total


def multiply(left: Value, right: Value) -> Value:
    if type(left) is not Matrix:
        return (
            Matrix(right.rows, right.columns, [left * entry for entry in right.entries])
            if type(right) is Matrix
            else left * right
        )
    if type(right) is not Matrix:
        return Matrix(left.rows, left.columns, [entry * right for entry in left.entries])
    if left.columns != right.rows:
        raise Undefined("the shapes in a product do not fit")
    meter.charge(left.rows * left.columns * right.columns // 2)
    if left.rows == right.columns == 1:
        return dot(left.entries, right.entries)
    columns = [right.entries[start :: right.columns] for start in range(right.columns)]
    return matrix(left.rows, right.columns, [dot(row, column) for row in rows_of(left) for column in columns])


def transpose(value: Value) -> Value:
    if type(value) is not Matrix:
        return value
    entries = [entry for start in range(value.columns) for entry in value.entries[start :: value.columns]]
    return Matrix(value.columns, value.rows, entries)


def assemble(blocks: Sequence[Sequence[Value]]) -> Value:
    """A matrix from rows of blocks."""
    rows: list[list[Scalar]] = []
    for band in blocks:
        if len({size_of(block)[0] for block in band}) != 1:
            raise Undefined("the blocks of a matrix do not fit")
        rows += [[entry for part in row for entry in part] for row in zip(*map(rows_of, band), strict=True)]
    if len({len(row) for row in rows}) != 1:
        raise Undefined("the blocks of a matrix do not fit")
    return matrix(len(rows), len(rows[0]), [entry for row in rows for entry in row])


def _order(value: Value) -> int:
    rows, columns = size_of(value)
    if rows != columns:
        raise Undefined("a matrix is not square")
    return rows


def trace(value: Value) -> Scalar:
    return sum(entries_of(value)[:: _order(value) + 1], ZERO)


def _native(square: Matrix) -> Any:
    """Flint's own matrix, unless some entry is a layer."""
    if any(isinstance(entry, Layer) for entry in square.entries):
        return None
    meter.charge(_order(square) ** 3 // 4)
    exact = all(type(entry) is fmpq for entry in square.entries)
    return (fmpq_mat if exact else arb_mat)(square.rows, square.rows, square.entries)


def _adjugate(square: Matrix) -> tuple[Value, Scalar]:
    """The adjugate and the determinant, by Faddeev-LeVerrier: no pivots, so it suits every layer."""
    size = _order(square)
    partial = identity(size)
    for step in range(1, size):
        product = multiply(square, partial)
        partial = subtract(multiply(trace(product) * fmpq(1, step), identity(size)), product)
    return partial, dot(rows_of(square)[0], partial.entries[::size])


def determinant(value: Value) -> Scalar:
    if type(value) is not Matrix:
        return value
    native = _native(value)
    return _adjugate(value)[1] if native is None else native.det()


def inverse(value: Value) -> Value:
    if type(value) is not Matrix:
        return reciprocal(value)
    native = _native(value)
    if native is None:
        adjugate, volume = _adjugate(value)
        return multiply(adjugate, reciprocal(volume))
    try:
        return Matrix(value.rows, value.rows, [bounded(entry) for entry in native.inv().entries()])
    except ZeroDivisionError:
        failure = Undefined if isinstance(native, fmpq_mat) else Imprecise
        raise failure("a matrix is singular") from None


def matrix_power(base: Matrix, exponent: Scalar) -> Value:
    whole = exact_integer(exponent)
    if whole is None:
        whole = exact_integer(2 * exponent)
        if whole is None or not is_definite(base, strict=True):
            raise Undefined("this power of a matrix has no meaning")
        base = _square_root(base)
    factor = inverse(base) if whole < 0 else base
    result = factor if whole else identity(_order(base))
    for digit in bin(abs(whole))[3:]:
        result = multiply(result, result)
        result = each(multiply(result, factor) if digit == "1" else result, bounded)
    return result


def _square_root(square: Matrix) -> Any:
    """By the Denman-Beavers iteration. It converges quadratically, so the last change bounds the error."""
    root, inverse_root = multiply(arb(1), square), identity(square.rows)
    for _ in range(60):
        better = multiply(HALF, add(root, inverse(inverse_root)))
        inverse_root = multiply(HALF, add(inverse_root, inverse(root)))
        change = max(abs(part).upper() for entry in subtract(better, root).entries for part in parts(entry))
        root = better
        if change < abs(plain(trace(root))) * arb(2) ** (-ctx.prec // 2):
            return widened(root, change)
    raise Imprecise("the root of a matrix did not settle")


def widened(value: Value, error: Scalar) -> Value:
    """With `error` added to the radius of every entry, and of every derivative that it carries."""
    margin = arb(0, arb(error).abs_upper())
    return each(value, lambda entry: map_parts(entry, lambda part: part + margin))


def is_definite(value: Value, strict: bool) -> bool:
    """Symmetric and positive (semi)definite. Balls that overlap count as equal."""
    rows = rows_of(each(value, without_slopes))
    size = _order(value)
    meter.charge(size**3 // 3)
    if not all(may_be_zero(plain(rows[i][j] - rows[j][i])) for i in range(size) for j in range(i)):
        return False
    for step, pivot_row in enumerate(rows):
        pivot = pivot_row[step]
        if not strict and all(may_be_zero(entry) for entry in pivot_row[step:]):
            continue
        if sign(pivot) <= 0:
            return False
        for row in rows[step + 1 :]:
            ratio = row[step] * reciprocal(pivot)
            row[:] = [entry - ratio * above for entry, above in zip(row, pivot_row, strict=True)]
    return True


def cholesky(value: Value) -> Value:
    """The lower triangular L with L L^T equal to a positive definite `value`."""
    rows = rows_of(value)
    lower = [[ZERO] * len(rows) for _ in rows]
    for i, row in enumerate(rows):
        for j in range(i + 1):
            rest = row[j] - dot(lower[i], lower[j])
            lower[i][j] = power(rest, HALF) if i == j else rest * reciprocal(lower[j][j])
    return assemble(lower)
