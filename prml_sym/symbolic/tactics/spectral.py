"""Determinants and inverses of a matrix that an assumed orthonormal basis makes diagonal."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.inverses import DETERMINANT, INVERSE, determinant, inverse, matrix_of
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.matrix_products import chains
from prml_sym.symbolic.atoms.rewriting import containing, rebuilt, rewrite, undone
from prml_sym.symbolic.form.factoring import lowest_terms
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import Poly, View
from prml_sym.symbolic.tactics.elimination import solutions
from prml_sym.symbolic.tactics.equations import is_axis_like, multiplied, restated


def orthogonal_matrices(equations: Sequence[Known]) -> Iterator[tuple[Matrix, Known]]:
    """Each square U, and its transpose, with the equation that says U^T U = I."""
    for equation in (
        equation for equation in equations if len(equation.variables) == len(equation.poly.terms) == 2
    ):
        poly, (row, column) = equation.poly, equation.variables
        if not is_axis_like(poly, row) or poly.ring.spans[row] != poly.ring.spans[column]:
            continue
        terms = chains(Matrix.unbound(poly, row, column))
        for chain, scale in terms.items():
            is_gram = len(chain) == 2 and chain[0] == chain[1].T and chain[0].height == chain[0].width
            if is_gram and scale.constant and terms.get(()) == -scale:
                yield from ((basis, equation) for basis in chain)


def completeness(basis: Matrix, equation: Known) -> list[Known]:
    """U^T U = I and U U^T = I, over the variables of the equation that says one of them."""
    row, column = map(basis.ring.index, equation.variables)
    grams = (basis.T @ basis, basis @ basis.T)
    return [replace(equation, poly=gram.entry(row, column) - delta(row, column)) for gram in grams]


def decompositions(
    basis: Matrix, equations: Sequence[Known], shortened: Callable[[Poly], Poly]
) -> Iterator[Known]:
    """From A U = U L, A = U L U^T: a matrix equation times the basis, if that frees a symbol."""
    for equation in (equation for equation in equations if len(equation.variables) == 2):
        for variable in equation.variables:
            if basis.ring.spans[variable] == (basis.ring.one, basis.height) and not any(solutions(equation)):
                turned = restated(equation, shortened(multiplied(equation.poly, variable, basis)))
                if any(solution.key not in basis.cell.symbols for solution in solutions(turned)):
                    yield turned


def diagonalised(poly: Poly, basis: Matrix, shortened: Callable[[Poly], Poly]) -> Poly:
    """`shortened` rewrites an entry by the assumed equations."""
    ring = poly.ring

    def in_basis(matrix: Matrix) -> Matrix | None:
        if not matrix.is_whole or matrix.height != basis.height:
            return None
        core = (basis.T @ (matrix @ basis).map(shorter)).map(shorter)
        return core if core.is_diagonal else None

    def shorter(cell: Poly) -> Poly:
        names = ring.off_axes(cell)
        return lowest_terms(shortened(cell.renamed(names))).renamed(undone(names))

    def build(view: View) -> Poly:
        core = in_basis(matrix_of(view)) if view.kind in (DETERMINANT, INVERSE) else None
        if core is None:
            return rebuilt(view)
        if view.kind is DETERMINANT:
            return determinant(core)
        return (basis @ inverse(core) @ basis.T).entry(*view.parts[:2])

    return rewrite(poly, containing(DETERMINANT, INVERSE), build)
