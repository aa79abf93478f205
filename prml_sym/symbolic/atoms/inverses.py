"""Inverses, determinants and square roots of matrices.

A matrix is first taken apart into a scalar and square factors, and only a factor that is neither diagonal nor
itself an inverse gets an atom. Blocks go through the Schur complement of a block known to be invertible.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from fractions import Fraction
from functools import reduce
from itertools import islice
from itertools import product as choices

from prml_sym.symbolic.atoms.elementary import power, rational_power
from prml_sym.symbolic.atoms.guards import delta, within
from prml_sym.symbolic.atoms.matrix import COLUMN, ROW, Matrix, place
from prml_sym.symbolic.atoms.matrix_products import Chain, Chains, added_up, chains, transposed
from prml_sym.symbolic.atoms.products import product
from prml_sym.symbolic.atoms.sums import summation
from prml_sym.symbolic.form.budget import Undefined, Unsupported
from prml_sym.symbolic.form.factoring import lowest_terms, reciprocal
from prml_sym.symbolic.form.polynomial import (
    ANY_SIGN,
    NONNEGATIVE,
    POSITIVE,
    Head,
    Kind,
    Poly,
    Signs,
    Variable,
    View,
    Writer,
    mentioning,
    outline,
)
from prml_sym.terms import nodes as t

HALF = Fraction(1, 2)
MOST_RANK_BOUNDS = 8
FIRST, REST, ALL = slice(1), slice(1, None), slice(None)


def matrix_of(view: View) -> Matrix:
    """The matrix inside an atom of one of this module's kinds."""
    return Matrix.unbound(view.parts[-1], *view.bound)


class OfMatrix(Kind):
    """A scalar that a matrix shares with its transpose."""

    def of(self, matrix: Matrix) -> Poly:
        cell, bound = matrix.bound()
        return matrix.ring.atom(self, None, (cell,), bound, also=[(matrix.T.bound()[0],)])


class EntryOfMatrix(Kind):
    """An entry of a function that commutes with transposing. Its parts: row, column, matrix."""

    contracts = True
    exponent: Fraction

    def apply(self, matrix: Matrix) -> Matrix:
        """The function, in normal form."""
        raise NotImplementedError

    def of(self, matrix: Matrix) -> Matrix:
        """The function, as one atom."""
        size = matrix.height
        return Matrix.block(size, size, self._entry(matrix, place(size, ROW), place(size, COLUMN)))

    def _entry(self, matrix: Matrix, row: Poly, column: Poly) -> Poly:
        (cell, bound), turned = matrix.bound(), (column, row, matrix.T.bound()[0])
        return matrix.ring.atom(self, None, (row, column, cell), bound, also=[turned])

    def rebuild(self, view: View) -> Poly:
        result, (row, column, _) = self.apply(matrix_of(view)), view.parts
        axes = place(result.height, ROW).variables | place(result.width, COLUMN).variables
        groups = result.cell.grouped(mentioning(*axes)) if result.is_whole else {}
        for factors, scale in groups.items() if len(groups) == 1 else ():
            # An entry of one atom is made here, since `Matrix.entry` would ask for it to be rebuilt.
            if operand := self.operand(
                Matrix.block(result.height, result.width, view.ring.monomial(factors))
            ):
                return self._entry(operand, row, column) * scale
        return result.entry(row, column)

    def operand(self, link: Matrix) -> Matrix | None:
        """If the matrix is this function of another, that other."""
        view = link.ring.view(link.cell, self)
        axes = (place(link.height, ROW), place(link.width, COLUMN))
        if view is None or not view.parts[-1].variables.isdisjoint(axes[0].variables | axes[1].variables):
            return None
        if link.ring.bounds(view.bound[0])[1] != link.height or link.height != link.width:
            return None
        return {axes: matrix_of(view), axes[::-1]: matrix_of(view).T}.get((view.parts[0], view.parts[1]))

    def subscripts(self, head: Head) -> Iterable[tuple[Hashable, Poly]]:
        return (("entry", part) for part in head.parts[:2])

    def to_term(self, view: View, writer: Writer) -> t.Term:
        whole = writer.matrix_inside(view) ** self.exponent
        return t.Entry(whole, writer.term(view.parts[0]), writer.term(view.parts[1]))

    def sides(self, view: View, other: View, variable: Variable) -> tuple[Matrix, Poly, Poly] | None:
        """If the two meet in `variable` as in a product F(M) X: M, and the row and column of the product."""
        ring, index = view.ring, view.ring.index(variable)
        span = ring.spans[view.bound[0]]
        if ring.spans[variable] != span or index not in view.parts[:2] or index not in other.parts[:2]:
            return None
        if not ring.axes.isdisjoint(view.parts[2].variables):
            return None
        row, column = (entry.parts[entry.parts[0] == index] for entry in (view, other))
        if (
            any(variable in part.variables for part in (row, column, view.parts[2]))
            or within(column, span) != 1
        ):
            return None
        return matrix_of(view) if view.parts[1] == index else matrix_of(view).T, row, column


class Inverse(EntryOfMatrix):
    exponent = Fraction(-1)

    def apply(self, matrix: Matrix) -> Matrix:
        return inverse(matrix)

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        matrix = matrix_of(view)
        inverted = self.of(matrix)
        return -_sandwich(inverted, of(view.parts[2]), view, inverted)

    def contract(self, view: View, other: View, variable: Variable) -> Poly | None:
        if view.parts[2].as_atom is None or (sides := self.sides(view, other, variable)) is None:
            return None
        matrix, row, column = sides
        return (
            delta(row, column) if matrix.entry(view.ring.index(variable), column) == other.raised() else None
        )

    def signs(self, view: View) -> Signs:
        return (
            POSITIVE
            if view.parts[0] == view.parts[1] and definiteness(matrix_of(view)) != ANY_SIGN
            else ANY_SIGN
        )

    def is_defined(self, view: View) -> bool:
        return is_invertible(matrix_of(view))


def _sandwich(left: Matrix, middle: Poly, view: View, right: Matrix) -> Poly:
    ring, (inner_row, inner_column) = view.ring, view.bound
    outer = left.entry(view.parts[0], ring.index(inner_row)) * right.entry(
        ring.index(inner_column), view.parts[1]
    )
    return summation(outer * middle, *view.bound)


class Root(EntryOfMatrix):
    exponent = HALF
    is_continuous = False

    def apply(self, matrix: Matrix) -> Matrix:
        return root(matrix)

    def contract(self, view: View, other: View, variable: Variable) -> Poly | None:
        if other.kind is not self or (sides := self.sides(view, other, variable)) is None:
            return None
        matrix, row, column = sides
        is_same = self.of(matrix).entry(view.ring.index(variable), column) == other.raised()
        return matrix.entry(row, column) if is_same else None

    def is_defined(self, view: View) -> bool:
        return definiteness(matrix_of(view)) == POSITIVE


class Determinant(OfMatrix):
    def rebuild(self, view: View) -> Poly:
        return determinant(matrix_of(view))

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        ring, (row, column) = view.ring, view.bound
        if not ring.knowledge.is_nonzero(view.raised()):
            raise Unsupported("the derivative of a determinant that may be zero")
        inverted = inverse(matrix_of(view)).entry(ring.index(column), ring.index(row))
        return view.raised() * summation(inverted * of(view.operand), row, column)

    def signs(self, view: View) -> Signs:
        return definiteness(matrix_of(view))

    def to_term(self, view: View, writer: Writer) -> t.Term:
        return t.Det(writer.matrix_inside(view))


class Least(OfMatrix):
    """The least eigenvalue of a symmetric matrix, and -1 for any other. It occurs only in facts."""

    is_continuous = False

    def rebuild(self, view: View) -> Poly:
        return self.of(matrix_of(view))


INVERSE, ROOT, DETERMINANT, LEAST = Inverse(), Root(), Determinant(), Least()


def square_factors(matrix: Matrix) -> tuple[Poly, list[Matrix]]:
    """A square matrix as a scalar times square matrices. If it is invertible, so are they all."""
    memo = matrix.ring.knowledge.memo
    if ("square factors", matrix) not in memo:
        size, terms = matrix.height, chains(matrix)
        scale = _scale(terms) if terms else matrix.ring.zero
        inner = {
            chain: lowest_terms(c * reciprocal(scale)) if c != scale else c.ring.one
            for chain, c in terms.items()
        }
        left, inner = _strip(inner, size)
        right, inner = _strip({transposed(chain): c for chain, c in inner.items()}, size)
        core = [] if list(inner) == [()] else [added_up(inner.items(), size, size).T]
        if not core and inner:
            scale *= inner[()]
        memo["square factors", matrix] = scale, [*left, *core, *(factor.T for factor in reversed(right))]
    known: tuple[Poly, list[Matrix]] = memo["square factors", matrix]
    return known


def _scale(terms: Chains) -> Poly:
    """The coefficient of a chain chosen alike for a matrix, its transpose and their multiples."""
    coefficients = list(terms.values())
    ring = coefficients[0].ring
    if len(coefficients) == 1:
        return coefficients[0]

    def rank(chain: Chain) -> object:
        return -len(chain), sorted(sorted(map(outline, link.cell.terms)) for link in chain)

    usable = [chain for chain, coefficient in terms.items() if ring.knowledge.is_nonzero(coefficient)]
    return terms[min(usable, key=rank)] if usable else ring.one  # type: ignore[arg-type]


def _strip(terms: Chains, size: Poly) -> tuple[list[Matrix], Chains]:
    """Take off the square matrices with which all the chains begin."""
    found: list[Matrix] = []
    while terms:
        first = next(iter(terms))
        length = next((n + 1 for n, link in enumerate(first) if link.width == size), 0)
        if not length or any(chain[:length] != first[:length] for chain in terms):
            break
        found.append(reduce(Matrix.__matmul__, first[:length]))
        terms = {chain[length:]: coefficient for chain, coefficient in terms.items()}
    return found, terms


def _on_diagonal(matrix: Matrix, change: Callable[[Poly], Poly]) -> Matrix:
    return matrix.main_diagonal().map(change).as_diagonal()


def inverse(matrix: Matrix) -> Matrix:
    """The caller vouches that it exists."""
    memo = matrix.ring.knowledge.memo
    if ("inverse", matrix) not in memo:
        memo["inverse", matrix] = _inverse(matrix.squared_up())
    known: Matrix = memo["inverse", matrix]
    return known


def _inverse(matrix: Matrix) -> Matrix:
    if matrix.is_scalar:
        return matrix.map(reciprocal)
    if matrix.is_written_out:
        return _adjugate(matrix).scaled(reciprocal(determinant(matrix)))
    if not matrix.is_whole:
        return _block_inverse(matrix)
    if matrix.is_zero:
        raise Undefined("the inverse of a zero matrix")
    if matrix.is_diagonal:
        return _on_diagonal(matrix, reciprocal)
    scale, factors = square_factors(matrix)
    inverted = (
        _on_diagonal(factor, reciprocal)
        if factor.is_diagonal
        else INVERSE.operand(factor) or INVERSE.of(factor)
        for factor in reversed(factors)
    )
    return reduce(Matrix.__matmul__, inverted).scaled(reciprocal(scale))


def _minor(matrix: Matrix, row: int, column: int) -> Poly:
    cells = tuple(line[:column] + line[column + 1 :] for n, line in enumerate(matrix.cells) if n != row)
    sign = -1 if (row + column) % 2 else 1
    return determinant(Matrix(matrix.heights[1:], matrix.widths[1:], cells)) * sign


def _adjugate(matrix: Matrix) -> Matrix:
    places = range(len(matrix.heights))
    return Matrix(
        matrix.heights, matrix.widths, tuple(tuple(_minor(matrix, j, i) for j in places) for i in places)
    )


def _pivots(matrix: Matrix) -> list[tuple[Matrix, Matrix, Matrix, Matrix]]:
    """The four quarters, seen from the first block and from the rest."""
    a, b, c, d = (matrix.part(rows, columns) for rows in (FIRST, REST) for columns in (FIRST, REST))
    return [(a, b, c, d), (d, c, b, a)]


def _block_inverse(matrix: Matrix) -> Matrix:
    simplest_first = sorted(enumerate(_pivots(matrix)), key=lambda way: len(way[1][0].cell.terms))
    for is_turned, (a, b, c, d) in simplest_first:
        if b.is_zero or c.is_zero or is_invertible(a):
            corner = inverse(a)
            schur = inverse(d - c @ corner @ b)
            upper, lower = -(corner @ b @ schur), -(schur @ c @ corner)
            rows = [[corner - upper @ c @ corner, upper], [lower, schur]]
            return Matrix.joined([row[::-1] for row in rows[::-1]] if is_turned else rows)
    return INVERSE.of(matrix)


def determinant(matrix: Matrix) -> Poly:
    memo = matrix.ring.knowledge.memo
    if ("determinant", matrix) not in memo:
        matrix.ring.budget.spend(4)
        memo["determinant", matrix] = _determinant(matrix.squared_up())
    known: Poly = memo["determinant", matrix]
    return known


def _determinant(matrix: Matrix) -> Poly:
    ring = matrix.ring
    if matrix.is_scalar:
        return matrix.cell
    if matrix.is_written_out:
        return ring.total(cell * _minor(matrix, 0, n) for n, cell in enumerate(matrix.cells[0]) if cell)
    if not matrix.is_whole:
        for a, b, c, d in _pivots(matrix):
            if b.is_zero or c.is_zero:
                return determinant(a) * determinant(d)
            if is_invertible(a):
                return determinant(a) * determinant(d - c @ inverse(a) @ b)
        return DETERMINANT.of(matrix)
    if matrix.is_diagonal:
        return _factor_determinant(matrix)
    if _lacks_rank(matrix):
        return ring.zero
    scale, factors = square_factors(matrix)
    return power(scale, matrix.height) * ring.product(map(_factor_determinant, factors))


def _lacks_rank(matrix: Matrix) -> bool:
    """The rank of a product is at most any size that it passes through, and ranks add at most."""
    size, knowledge = matrix.height, matrix.ring.knowledge
    narrows = [[link.width for link in chain if link.width != size] for chain in chains(matrix)]
    if not all(narrows):
        return False
    bounds = islice(choices(*map(dict.fromkeys, narrows)), MOST_RANK_BOUNDS)
    return any(knowledge.is_positive(size - matrix.ring.total(bound)) for bound in bounds)


def _factor_determinant(factor: Matrix) -> Poly:
    ring = factor.ring
    if factor.is_diagonal:
        return product(factor.main_diagonal().cell, ring.axis(factor.height, ROW), ring.one)
    for kind in (INVERSE, ROOT):
        if operand := kind.operand(factor):
            return rational_power(determinant(operand), kind.exponent)
    return DETERMINANT.of(factor)


def nonzero_if_invertible(matrix: Matrix) -> list[Poly]:
    """Scalars that are all other than 0 just if the matrix is invertible. They may mention its row."""
    matrix = matrix.squared_up()
    if matrix.is_scalar or not matrix.is_whole:
        return [determinant(matrix)]
    scale, factors = (matrix.ring.one, [matrix]) if matrix.is_diagonal else square_factors(matrix)
    return [scale, *(f.main_diagonal().cell if f.is_diagonal else _factor_determinant(f) for f in factors)]


def is_invertible(matrix: Matrix) -> bool:
    return matrix.height == matrix.width and all(
        map(matrix.ring.knowledge.is_nonzero, nonzero_if_invertible(matrix))
    )


def root(matrix: Matrix) -> Matrix:
    """The positive definite root of a matrix that the caller vouches is positive definite."""
    ring, size = matrix.ring, matrix.height
    whole = Matrix.block(size, size, matrix.cell)
    if matrix.is_scalar or whole == whole.main_diagonal().as_diagonal() or whole.is_diagonal:
        return _on_diagonal(matrix, lambda entry: rational_power(entry, HALF))
    if not matrix.is_whole:
        return ROOT.of(matrix)
    scale, factors = square_factors(matrix)
    if not ring.knowledge.is_positive(scale):
        return ROOT.of(matrix)
    if len(factors) == 2 and factors[0] == factors[1] and definiteness(factors[0]) == POSITIVE:
        unscaled = factors[0]
    elif len(factors) == 1 and (operand := INVERSE.operand(factors[0])):
        unscaled = inverse(root(operand))
    else:
        unscaled = ROOT.of(matrix.scaled(reciprocal(scale)))
    return unscaled.scaled(rational_power(scale, HALF))


def definiteness(matrix: Matrix) -> Signs:
    """POSITIVE if it is known to be positive definite, NONNEGATIVE if semidefinite, and else ANY_SIGN."""
    knowledge = matrix.ring.knowledge
    if matrix.is_scalar or (matrix.is_whole and matrix.is_diagonal):
        signs = knowledge.signs(matrix.main_diagonal().cell)
    else:
        signs = knowledge.signs(LEAST.of(matrix))
        if signs != POSITIVE and matrix.is_whole and matrix.height == matrix.width:
            signs &= _definiteness_by_chains(matrix)
    return signs if signs == POSITIVE else ANY_SIGN if signs & ~NONNEGATIVE else NONNEGATIVE


def _definiteness_by_chains(matrix: Matrix) -> Signs:
    """A sum of multiples of W K W^T, each with K definite or absent."""
    knowledge = matrix.ring.knowledge
    if ROOT.operand(matrix):
        return POSITIVE
    if operand := INVERSE.operand(matrix):
        return ANY_SIGN if definiteness(operand) == ANY_SIGN else POSITIVE
    result = NONNEGATIVE
    for chain, coefficient in chains(matrix).items():
        half, is_odd = divmod(len(chain), 2)
        if (
            chain == (matrix,)
            or chain != transposed(chain)
            or not knowledge.has_sign(coefficient, NONNEGATIVE)
        ):
            return ANY_SIGN
        middle = definiteness(chain[half]) if is_odd else POSITIVE
        if middle == ANY_SIGN:
            return ANY_SIGN
        if (
            middle == POSITIVE
            and knowledge.is_positive(coefficient)
            and all(map(is_invertible, chain[:half]))
        ):
            result = POSITIVE
    return result
