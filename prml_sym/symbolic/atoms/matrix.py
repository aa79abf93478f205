"""A matrix as a grid of blocks, each given by its general entry. Small numeric sizes are written out."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from prml_sym.symbolic.atoms.guards import GUARD, delta, within
from prml_sym.symbolic.atoms.rewriting import substitute
from prml_sym.symbolic.atoms.sums import summation
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.polynomial import Poly, Variable
from prml_sym.symbolic.form.ring import Ring
from prml_sym.terms.node import remembered

ROW, COLUMN, INNER, BOUND_ROW, BOUND_COLUMN = range(5)
"""The roles of `Ring.axis`. A block's entry uses the first two; nothing else may have any of them free."""
MOST_WRITTEN_OUT = 4

Sizes = tuple[Poly, ...]


def place(size: Poly, role: int) -> Poly:
    return size if size == 1 else size.ring.index(size.ring.axis(size, role))


def _moves(*changes: tuple[Poly, int, int]) -> dict[Variable, Variable]:
    return {size.ring.axis(size, old): size.ring.axis(size, new) for size, old, new in changes if size != 1}


def _parts(size: Poly) -> Sizes:
    count = size.constant
    is_small = count is not None and 1 < count <= min(MOST_WRITTEN_OUT, size.ring.unrolled)
    return (size.ring.one,) * int(count or 0) if is_small else (size,)


def _starts(sizes: Sizes) -> Iterator[tuple[Poly, Poly]]:
    """Each size, with the number of rows or columns before it."""
    return zip(sizes, accumulate(sizes, initial=sizes[0].ring.zero), strict=False)


def common(first: Sizes, second: Sizes) -> Sizes:
    """A partition in which to combine two partitions of one size."""
    return first if len(first) >= len(second) else second


@dataclass(frozen=True)
class Matrix:
    heights: Sizes
    widths: Sizes
    cells: tuple[tuple[Poly, ...], ...]

    @staticmethod
    def scalar(value: Poly) -> Matrix:
        return Matrix.block(value.ring.one, value.ring.one, value)

    @staticmethod
    def block(height: Poly, width: Poly, cell: Poly) -> Matrix:
        return Matrix((height,), (width,), ((cell,),))

    @staticmethod
    def build(height: Poly, width: Poly, entry: Callable[[Poly, Poly], Poly]) -> Matrix:
        return Matrix.partitioned(_parts(height), _parts(width), entry)

    @staticmethod
    def partitioned(heights: Sizes, widths: Sizes, entry: Callable[[Poly, Poly], Poly]) -> Matrix:
        rows = [start + place(size, ROW) for size, start in _starts(heights)]
        columns = [start + place(size, COLUMN) for size, start in _starts(widths)]
        return Matrix(heights, widths, tuple(tuple(entry(row, column) for column in columns) for row in rows))

    @staticmethod
    def identity(size: Poly) -> Matrix:
        return Matrix.build(size, size, delta)

    @staticmethod
    def joined(rows: Sequence[Sequence[Matrix]]) -> Matrix:
        heights = [max((block.heights for block in row), key=len) for row in rows]
        widths = [max((block.widths for block in column), key=len) for column in zip(*rows, strict=True)]
        cells: list[tuple[Poly, ...]] = []
        for row, height in zip(rows, heights, strict=True):
            fitted = [block.cut(height, width).cells for block, width in zip(row, widths, strict=True)]
            cells += [sum(pieces, ()) for pieces in zip(*fitted, strict=True)]
        return Matrix(sum(heights, ()), sum(widths, ()), tuple(cells))

    @property
    def ring(self) -> Ring:
        return self.heights[0].ring

    @remembered
    def height(self) -> Poly:
        return self.ring.total(self.heights)

    @remembered
    def width(self) -> Poly:
        return self.ring.total(self.widths)

    @property
    def is_whole(self) -> bool:
        return len(self.heights) == len(self.widths) == 1

    @property
    def is_scalar(self) -> bool:
        return self.heights == self.widths == (self.ring.one,)

    @property
    def is_written_out(self) -> bool:
        return all(size == 1 for size in self.heights + self.widths)

    @property
    def is_zero(self) -> bool:
        return not any(self.entries())

    @remembered
    def cell(self) -> Poly:
        """The general entry of the whole matrix; for a scalar, its value."""
        return self.cut((self.height,), (self.width,)).cells[0][0]

    def entries(self) -> list[Poly]:
        """The general entry of each block."""
        return [cell for row in self.cells for cell in row]

    def part(self, rows: slice, columns: slice) -> Matrix:
        return Matrix(
            self.heights[rows], self.widths[columns], tuple(row[columns] for row in self.cells[rows])
        )

    def entry(self, row: Poly, column: Poly) -> Poly:
        """The caller vouches that the place is in range."""
        ring = self.ring
        found = []
        for (height, top), cells in zip(_starts(self.heights), self.cells, strict=True):
            in_rows = ring.one if len(self.heights) == 1 else _inside(row - top, height)
            for (width, left), cell in zip(_starts(self.widths), cells if in_rows else (), strict=False):
                in_columns = ring.one if len(self.widths) == 1 else _inside(column - left, width)
                if cell and in_columns:
                    values = {ring.axis(height, ROW): row - top, ring.axis(width, COLUMN): column - left}
                    found.append(in_rows * in_columns * substitute(cell, values))
        return ring.total(found)

    def cut(self, heights: Sizes, widths: Sizes) -> Matrix:
        """The same matrix in other blocks."""
        if (heights, widths) == (self.heights, self.widths):
            return self
        return Matrix.partitioned(heights, widths, self.entry)

    def map(self, change: Callable[[Poly], Poly]) -> Matrix:
        return Matrix(self.heights, self.widths, tuple(tuple(map(change, row)) for row in self.cells))

    def scaled(self, factor: Poly) -> Matrix:
        return self.map(lambda cell: cell * factor)

    def __neg__(self) -> Matrix:
        return self.map(Poly.__neg__)

    def __add__(self, other: Matrix) -> Matrix:
        heights, widths = common(self.heights, other.heights), common(self.widths, other.widths)
        pairs = zip(self.cut(heights, widths).cells, other.cut(heights, widths).cells, strict=True)
        return Matrix(heights, widths, tuple(tuple(map(Poly.__add__, *pair)) for pair in pairs))

    def __sub__(self, other: Matrix) -> Matrix:
        return self + -other

    @remembered
    def T(self) -> Matrix:
        cells = tuple(
            tuple(
                row[column].renamed(_moves((height, ROW, COLUMN), (width, COLUMN, ROW)))
                for height, row in zip(self.heights, self.cells, strict=True)
            )
            for column, width in enumerate(self.widths)
        )
        return Matrix(self.widths, self.heights, cells)

    def __matmul__(self, other: Matrix) -> Matrix:
        ring = self.ring
        inner = common(self.widths, other.heights)
        left, right = self.cut(self.heights, inner), other.cut(inner, other.widths)

        def product(size: Poly, first: Poly, second: Poly) -> Poly:
            if size == 1:
                return first * second
            body = first.renamed(_moves((size, COLUMN, INNER))) * second.renamed(_moves((size, ROW, INNER)))
            return summation(body, ring.axis(size, INNER))

        columns = list(zip(*right.cells, strict=True))
        cells = tuple(
            tuple(ring.total(map(product, inner, row, col)) for col in columns) for row in left.cells
        )
        return Matrix(self.heights, other.widths, cells)

    def squared_up(self) -> Matrix:
        """A square matrix with its rows and its columns cut alike."""
        sizes = common(self.heights, self.widths)
        return self.cut(sizes, sizes)

    def total(self) -> Poly:
        """The sum of all entries."""
        ring = self.ring
        return ring.total(
            summation(cell, *place(height, ROW).variables, *place(width, COLUMN).variables)
            for height, row in zip(self.heights, self.cells, strict=True)
            for width, cell in zip(self.widths, row, strict=True)
        )

    def main_diagonal(self) -> Matrix:
        """As a column."""
        square = self.squared_up()
        return Matrix.partitioned(square.heights, (self.ring.one,), lambda row, _: square.entry(row, row))

    def trace(self) -> Poly:
        return self.main_diagonal().total()

    def squared_norm(self) -> Poly:
        return self.map(lambda cell: cell * cell).total()

    def as_diagonal(self) -> Matrix:
        """The diagonal matrix of a column."""

        def entry(row: Poly, column: Poly) -> Poly:
            return delta(row, column) * self.entry(row, self.ring.one)

        return Matrix.partitioned(self.heights, self.heights, entry)

    @remembered
    def is_diagonal(self) -> bool:
        """For a square matrix in one block."""
        unit = delta(place(self.height, ROW), place(self.height, COLUMN)).as_atom
        has_delta = GUARD in self.cell.kinds and all((unit, 1) in monomial for monomial in self.cell.terms)
        return has_delta or self.is_zero

    def bound(self) -> tuple[Poly, tuple[Variable, Variable]]:
        """The general entry, over a row and a column variable that an atom can bind."""
        ring, height, width = self.ring, self.height, self.width
        cell = self.cell.renamed(_moves((height, ROW, BOUND_ROW), (width, COLUMN, BOUND_COLUMN)))
        return cell, (ring.axis(height, BOUND_ROW), ring.axis(width, BOUND_COLUMN))

    @staticmethod
    def unbound(cell: Poly, row: Variable, column: Variable) -> Matrix:
        """The inverse of `bound`, for any two variables that count from 1."""
        ring = cell.ring
        if not ring.axes.isdisjoint(cell.variables - {row, column}):
            raise Unsupported("a matrix that depends on the row of another")
        height, width = ring.bounds(row)[1], ring.bounds(column)[1]
        return Matrix.build(height, width, lambda i, j: substitute(cell, {row: i, column: j}))


def _inside(position: Poly, size: Poly) -> Poly:
    return delta(position, size) if size == 1 else within(position, (size.ring.one, size))
