"""Brings the inverse or determinant of A + U V to that of I + V A^-1 U, in one chosen rotation.

Matrices that Woodbury's, the push-through or Sylvester's identity relate have the same rotations, so they can
be written in one atom. Only an A known to be invertible is taken out, and I + V U is invertible just if
I + U V is.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import reduce
from typing import NamedTuple

from prml_sym.symbolic.atoms.inverses import (
    DETERMINANT,
    INVERSE,
    determinant,
    inverse,
    is_invertible,
    matrix_of,
)
from prml_sym.symbolic.atoms.matrix import COLUMN, ROW, Matrix
from prml_sym.symbolic.atoms.matrix_products import Chains, added_up, chains, multiplied_out
from prml_sym.symbolic.atoms.rewriting import map_atoms, rebuilt, rewrite_kind, with_parts
from prml_sym.symbolic.form.factoring import assemble, factor, reciprocal
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import Atom, Poly, View

MOST_OUTER_PRODUCTS = 2


class Rotation(NamedTuple):
    """The matrix is `pivot` (I + `left` `right`). `core` is I + `right` `left`."""

    pivot: Matrix
    left: Matrix
    right: Matrix
    core: Matrix


def _splits(matrix: Matrix) -> Iterator[tuple[Matrix, Matrix]]:
    """Ways to write a square matrix as a product."""
    size, terms = matrix.height, chains(matrix)
    yield multiplied_out((), size), matrix
    yield from _outer_product(matrix)
    yield from _few_outer_products(terms, size)
    first = next(iter(terms), ())
    for length in range(1, len(first) + 1):
        if all(chain[:length] == first[:length] for chain in terms):
            rest: Chains = {chain[length:]: value for chain, value in terms.items()}
            yield multiplied_out(first[:length], size), added_up(rest.items(), first[length - 1].width, size)
        if len(terms) > 1 and all(chain[-length:] == first[-length:] for chain in terms):
            rest = {chain[:-length]: value for chain, value in terms.items()}
            yield added_up(rest.items(), size, first[-length].height), multiplied_out(first[-length:], size)


def _outer_product(matrix: Matrix) -> Iterator[tuple[Matrix, Matrix]]:
    ring, size = matrix.ring, matrix.height
    row, column = ring.axis(size, ROW), ring.axis(size, COLUMN)
    if any(row in atom[1] and column in atom[1] for atom in matrix.cell.atoms):
        return
    number, powers = factor(matrix.cell)
    left = assemble(size, [power for power in powers if row in power[0].variables]) * number
    right = assemble(size, [power for power in powers if row not in power[0].variables])
    if column not in left.variables:
        yield Matrix.block(size, ring.one, left), Matrix.block(ring.one, size, right)


def _few_outer_products(terms: Chains, size: Poly) -> Iterator[tuple[Matrix, Matrix]]:
    """Their columns side by side, times their rows one above another."""
    rows: dict[Matrix, Matrix] = {}
    for chain, value in terms.items():
        cut = next((place for place, link in enumerate(chain, 1) if link.width == 1), 0)
        if not 0 < cut < len(chain):
            return
        column, row = multiplied_out(chain[:cut], size), multiplied_out(chain[cut:], size).scaled(value)
        rows[column] = rows[column] + row if column in rows else row
    if 1 < len(rows) <= MOST_OUTER_PRODUCTS:
        yield Matrix.joined([list(rows)]), Matrix.joined([[row] for row in rows.values()])


def _rotations(matrix: Matrix) -> Iterator[Rotation]:
    size, terms = matrix.height, chains(matrix)
    for chain, coefficient in terms.items() if len(terms) > 1 else ():
        if matrix.ring.knowledge.is_nonzero(coefficient) and all(map(is_invertible, chain)):
            pivot = multiplied_out(chain, size).scaled(coefficient)
            undone = reduce(Matrix.__matmul__, map(inverse, reversed(chain)), multiplied_out((), size))
            for left, right in _splits((undone @ (matrix - pivot)).scaled(reciprocal(coefficient))):
                yield Rotation(pivot, left, right, Matrix.identity(right.height) + right @ left)


def _rank(rotation: Rotation) -> tuple[bool, int, int, int]:
    core, ring = rotation.core, rotation.core.ring
    length = 0 if core.is_written_out else sum(map(len, chains(core)))
    return not core.is_written_out, length, ring.number(core.height), ring.number(_identity(core))


def _identity(core: Matrix) -> Hashable:
    return frozenset((core, core.T))


def least_rotation(matrix: Matrix) -> Rotation | None:
    memo = matrix.ring.knowledge.memo
    if ("rotation", matrix) not in memo:
        memo["rotation", matrix] = (
            min(_rotations(matrix), key=_rank, default=None) if matrix.is_whole else None
        )
    known: Rotation | None = memo["rotation", matrix]
    return known


def _least_similar(matrix: Matrix) -> Matrix:
    """For square U and V, c I + U V has the determinant of c I + V U, even where c is 0."""
    terms = chains(matrix) if matrix.is_whole else {}
    if len(terms) < 2 or () not in terms:
        return matrix
    shift = multiplied_out((), matrix.height).scaled(terms[()])
    similar = [shift + right @ left for left, right in _splits(matrix - shift) if left.width == matrix.height]
    return min(similar, key=lambda other: (sum(map(len, chains(other))), other.ring.number(_identity(other))))


def with_determinants_rotated(poly: Poly, shortened: Callable[[Poly], Poly] | None = None) -> Poly:
    """`shortened` rewrites an entry by equations; the rotation that it shortens most is then taken."""
    knowledge = poly.ring.knowledge

    def build(matrix: Matrix) -> Poly:
        whole, rotation = determinant(matrix), least_rotation(matrix)
        if rotation and shortened:
            cores = (other._replace(core=other.core.map(shortened)) for other in _rotations(matrix))
            rotation = min(cores, key=_rank)
        if rotation is None:
            return determinant(_least_similar(matrix))
        rotated = determinant(rotation.pivot) * determinant(rotation.core)
        if not shortened and knowledge.is_nonzero(whole):
            knowledge.learn(Known(rotated, knowledge.signs(whole), knowledge.unpinned(rotated.variables)))
        return rotated

    return rewrite_kind(poly, DETERMINANT, lambda view: build(matrix_of(view)))


def _inverses_of_cores(poly: Poly) -> dict[Matrix, tuple[Matrix, Matrix]]:
    """For each core, a matrix with that core that is known to be invertible, and by it the core's inverse."""
    found: dict[Matrix, tuple[Matrix, Matrix]] = {}
    for matrix in dict.fromkeys(map(matrix_of, outer_inverses(poly))):
        rotation = least_rotation(matrix)
        if (
            rotation
            and rotation.core not in found
            and not rotation.core.is_written_out
            and is_invertible(matrix)
        ):
            pivot, left, right, core = rotation
            solved = multiplied_out((), core.height) - right @ inverse(matrix) @ pivot @ left
            found[core.T], found[core] = (matrix, solved.T), (matrix, solved)
    return found


def with_inverses_rotated(poly: Poly) -> Poly:
    """Each inverse in terms of the first that has its core, or of a small one. Those inside inverses stay."""
    ring = poly.ring
    cores = _inverses_of_cores(poly)

    def touched(atom: Atom) -> bool:
        return INVERSE in atom[0].kinds and atom[0].kind is not DETERMINANT

    def image(atom: Atom) -> Poly:
        view = ring.open_afresh(atom)
        if view.kind is not INVERSE:
            return rebuilt(with_parts(view, lambda part: map_atoms(part, touched, image)))
        matrix = matrix_of(view)
        if (rotation := least_rotation(matrix)) is None:
            return view.raised()
        pivot, left, right, core = rotation
        if core.is_written_out:
            solved = inverse(core)
        elif core in cores and cores[core][0] not in (matrix, matrix.T):
            solved = cores[core][1]
        else:
            return view.raised()
        whole = (multiplied_out((), pivot.height) - left @ solved @ right) @ inverse(pivot)
        return whole.entry(view.parts[0], view.parts[1])

    return map_atoms(poly, touched, image)


def outer_inverses(poly: Poly) -> Iterator[View]:
    for atom in poly.atoms:
        if INVERSE in atom[0].kinds and atom[0].kind is not DETERMINANT:
            view = poly.ring.open(atom)
            if view.kind is INVERSE:
                yield view
            else:
                yield from (inner for part in view.parts for inner in outer_inverses(part))
