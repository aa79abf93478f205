"""Definite matrices and quadratic forms.

A matrix is definite if its form in a new vector is. A matrix known to be semidefinite is F^T F for a new F,
which turns its forms into sums of squares. A quadratic with a definite Hessian is at least its least value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import permutations

from prml_sym.symbolic.atoms.derivatives import derivative
from prml_sym.symbolic.atoms.elementary import exp
from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.inverses import (
    DETERMINANT,
    INVERSE,
    LEAST,
    ROOT,
    definiteness,
    inverse,
    is_invertible,
    matrix_of,
)
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.matrix_products import added_up, chains
from prml_sym.symbolic.atoms.rewriting import containing, map_atoms, rebuilt, views
from prml_sym.symbolic.atoms.sums import SUM, summation
from prml_sym.symbolic.atoms.symbols import SYMBOL, Use, replace_symbol, scalar_symbol, symbol_entry, use_of
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import ANY_SIGN, NEGATIVE, POSITIVE, ZERO, Head, Kind, Poly, View
from prml_sym.symbolic.order.search import Search, fresh_key, wanted
from prml_sym.symbolic.tactics.combination import heaviest, rewritten
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Fact

BUDGET_FOR_A_PROJECTION = 3_000


def _column(key: Key, size: Poly) -> Matrix:
    return Matrix.build(size, size.ring.one, lambda row, column: symbol_entry(Use(key, row, column)))


def _form(matrix: Matrix, vector: Matrix) -> Poly:
    return (vector.T @ matrix @ vector).cell


def is_definite(search: Search, matrix: Matrix, strict: bool) -> bool:
    """Whether it is found to be symmetric and positive semidefinite or, if `strict`, positive definite."""
    if matrix.height != matrix.width:
        return False
    if not definiteness(matrix) & ~wanted(strict):
        return True
    if not all(map(search.is_zero, (matrix - matrix.T).entries())):
        return False
    if operand := matrix.is_whole and INVERSE.operand(matrix):
        return is_definite(search, operand, False)
    if not strict and _is_projection(search, matrix):
        return True
    square = matrix.squared_up()
    pieces = [
        [Matrix.block(size, search.ring.one, _column(fresh_key(search.ring), size).cell)]
        for size in square.heights
    ]
    vector = Matrix.joined(pieces)
    must_be_positive = strict and not is_invertible(matrix)
    stated = [fact for (piece,) in pieces for fact in _stated_forms(search, piece, len(pieces) == 1)]
    with search.knowledge.supposing(Known(vector.squared_norm(), POSITIVE), *stated):
        form = _form(square, vector)
        if search.shows(form, must_be_positive):
            return True
    return must_be_positive and len(pieces) > 1 and _has_definite_pivots(search, square)


def _is_projection(search: Search, matrix: Matrix) -> bool:
    """Whether a symmetric matrix c I - M is found to be its own square over c, for a positive c."""
    terms = chains(matrix) if matrix.is_whole else {}
    if len(terms) < 2 or () not in terms or not search.knowledge.is_positive(terms[()]):
        return False
    with search.ring.budget.attempt(BUDGET_FOR_A_PROJECTION):
        return search.is_zero((matrix @ matrix - matrix.scaled(terms[()])).cell)
    return False


def _has_definite_pivots(search: Search, matrix: Matrix) -> bool:
    first, rest = slice(1), slice(1, None)
    corner, side = matrix.part(first, first), matrix.part(first, rest)
    if not is_definite(search, corner, True):
        return False
    return is_definite(search, matrix.part(rest, rest) - side.T @ inverse(corner) @ side, True)


def _stated_forms(search: Search, vector: Matrix, is_nonzero: bool) -> Iterator[Known]:
    """The signs of the forms of the matrices that some fact says are definite or invertible."""
    for fact in list(search.knowledge.facts):
        view = search.ring.view(fact.poly, LEAST) or search.ring.view(fact.poly, DETERMINANT)
        if view and not fact.poly.variables and fact.condition is None:
            matrix = matrix_of(view)
            if matrix.height == vector.height and (signs := definiteness(matrix)) != ANY_SIGN:
                is_strict = is_nonzero and (signs == POSITIVE or is_invertible(matrix))
                yield Known(_form(matrix, vector), wanted(is_strict))


def _with_entries(poly: Poly, image: Callable[[View], Poly | None]) -> Poly:
    """Replace entries of matrices, outermost or in sums, but not inside any function."""
    ring = poly.ring

    def replaced(view: View) -> Poly:
        if view.kind is SUM:
            return summation(_with_entries(view.operand, image), *view.bound)
        found = image(view)
        return view.raised() if found is None else found

    return map_atoms(poly, containing(SYMBOL), lambda atom: replaced(ring.open_afresh(atom)))


@dataclass
class _Factors:
    """New matrices F with as many rows as need be, one for each matrix that is asked about."""

    rows: Poly
    keys: dict[tuple[Head, bool], Key] = field(default_factory=dict)

    def gram(self, matrix: Matrix, row: Poly, column: Poly, has_margin: bool) -> Poly:
        """An entry of F^T F, plus that of a positive multiple of the identity if `has_margin`."""
        ring = matrix.ring
        head, variables = LEAST.of(matrix).atoms[0]
        if (head, has_margin) not in self.keys:
            self.keys[head, has_margin] = fresh_key(ring, len(variables) + 1)
        key, indices = self.keys[head, has_margin], tuple(map(ring.index, variables))
        inner = ring.variable(ring.one, self.rows)
        left, right = (
            symbol_entry(Use(key, ring.index(inner), p, (*indices, ring.one))) for p in (row, column)
        )
        margin = exp(symbol_entry(Use(key, ring.one, ring.one, (*indices, ring.zero))))
        return summation(left * right, inner) + (margin * delta(row, column) if has_margin else 0)


def _whole_matrix(search: Search, view: View) -> Matrix | None:
    """The symmetric matrix, inverse or root of which this is an entry."""
    ring = search.ring
    if view.kind in (INVERSE, ROOT):
        return (INVERSE if view.kind is INVERSE else ROOT).of(matrix_of(view))
    if view.kind is not SYMBOL or view.label.key not in ring.symmetric:
        return None
    use, size = use_of(view), search.problem.scope().scalar(ring.shapes[view.label.key].shape[0])
    return Matrix.build(size, size, lambda row, column: symbol_entry(use._replace(row=row, column=column)))


def _stated_entries(search: Search) -> set[Kind]:
    """The kinds of atom that are the general entry of a matrix said to be definite, such as a kernel's."""
    stated = (search.ring.view(fact.poly, LEAST) for fact in search.knowledge.facts)
    matrices = (matrix_of(view) for view in stated if view)
    atoms = (matrix.cell.as_atom for matrix in matrices if matrix.is_whole)
    return {
        atom[0].kind for atom in atoms if atom and (atom[0].kind is not SYMBOL or atom[0].label.key.arguments)
    }


def _as_stated_entry(factors: _Factors, view: View) -> Poly | None:
    ring, entry = view.ring, rebuilt(view)
    for row, column in permutations(sorted(entry.variables), 2):
        lower, upper = ring.spans[row]
        if lower == 1 and upper is not None and ring.spans[column] == (lower, upper):
            matrix = Matrix.unbound(entry, row, column)
            if not definiteness(matrix) & NEGATIVE:
                return factors.gram(matrix, ring.index(row), ring.index(column), False)
    return None


def _with_factors(
    search: Search, poly: Poly, strict: bool, image: Callable[[_Factors, View], Poly | None]
) -> bool:
    factors = _Factors(scalar_symbol(search.ring, fresh_key(search.ring)))
    with search.knowledge.supposing(Known(factors.rows, POSITIVE, is_integer=True)):
        changed = _with_entries(poly, lambda view: image(factors, view))
        return bool(factors.keys) and search.shows(changed, strict)


def by_gram_factors(search: Search, poly: Poly, strict: bool) -> bool:
    stated = _stated_entries(search)
    if not poly.kinds & {INVERSE, ROOT, *stated} and poly.symbols.isdisjoint(search.ring.symmetric):
        return False

    def image(factors: _Factors, view: View) -> Poly | None:
        matrix = _whole_matrix(search, view)
        if matrix is None:
            return _as_stated_entry(factors, view) if view.kind in stated else None
        signs = definiteness(matrix)
        if (
            signs == ANY_SIGN
            and view.kind is INVERSE
            and is_definite(search.within(2), matrix_of(view), False)
        ):
            signs = POSITIVE
        row, column = view.parts[:2]
        return None if signs == ANY_SIGN else factors.gram(matrix, row, column, strict and signs == POSITIVE)

    return _with_factors(search, poly, strict, image)


def _smaller_matrices(search: Search, matrix: Matrix, others: list[Matrix]) -> Iterator[Matrix]:
    """Positive definite matrices that this one exceeds by a semidefinite one."""
    size, easy = matrix.height, search.within(2)
    terms = list(chains(matrix).items()) if matrix.is_whole else []
    singles = [added_up([term], size, size) for term in terms] if len(terms) > 1 else []
    for smaller in dict.fromkeys((*others, *singles, *(matrix - single for single in singles))):
        fits = smaller != matrix and smaller.height == size and search.knowledge.is_defined(smaller.cell)
        if fits and is_definite(easy, smaller, True) and is_definite(easy, matrix - smaller, False):
            yield smaller


def by_order_of_inverses(search: Search, poly: Poly, strict: bool) -> bool:
    """If M - K is semidefinite and K definite, M^-1 is K^-1 less something semidefinite."""
    found = (
        view for view in views(poly, INVERSE) if view.parts[2].variables <= {*view.bound, *poly.variables}
    )
    matrices = list(dict.fromkeys(map(matrix_of, found)))
    for matrix in matrices:
        for smaller in _smaller_matrices(search, matrix, matrices):

            def image(
                factors: _Factors, view: View, larger: Matrix = matrix, smaller: Matrix = smaller
            ) -> Poly | None:
                if view.kind is not INVERSE or matrix_of(view) != larger:
                    return None
                row, column = view.parts[:2]
                return inverse(smaller).entry(row, column) - factors.gram(larger, row, column, False)

            if _with_factors(search, poly, strict, image):
                return True
    return False


def _vectors(poly: Poly) -> list[tuple[Use, Poly]]:
    """The columns whose entries are summed over, each as its first entry and its size."""
    ring = poly.ring
    found = []
    for view in views(poly, SYMBOL):
        use = use_of(view)
        row, fixed = use.row.as_variable, (use.column, *use.indices)
        if row is None or row in poly.variables or use.arguments or ring.spans[row][0] != 1:
            continue
        size = ring.spans[row][1]
        if size is not None and all(part.variables <= poly.variables for part in (size, *fixed)):
            found.append((use._replace(row=ring.one), size))
    return list(dict.fromkeys(found))


def by_stated_forms(search: Search, poly: Poly, strict: bool) -> bool:
    """The form of a definite matrix in a vector of an equation may simplify, as it does to an eigenvalue."""
    knowledge, rules, found = search.knowledge, heaviest(search.equations), []
    for equation in search.equations:
        for first, size in _vectors(equation.poly):
            if first.column.variables or any(index.variables for index in first.indices):
                continue
            vector = _entries(first, size)
            for fact in _stated_forms(search, vector, knowledge.is_nonzero(vector.squared_norm())):
                used: set[Fact] = set()
                form = rewritten(fact.poly, rules, used)
                if (
                    used
                    and not form.symbols.isdisjoint(poly.symbols)
                    and not knowledge.has_sign(form, fact.signs)
                ):
                    found.append(Known(form, fact.signs, sources=frozenset(used)))
    with knowledge.supposing(*found):
        return bool(found) and search.shows(poly, strict)


def _entries(first: Use, size: Poly) -> Matrix:
    return Matrix.build(size, size.ring.one, lambda row, _: symbol_entry(first._replace(row=row)))


def _as_quadratic(poly: Poly, first: Use, size: Poly) -> tuple[Matrix, Matrix, Poly] | None:
    """H, g and c, if `poly` is x^T H x / 2 + g^T x + c in this vector x."""
    ring = poly.ring
    key = fresh_key(ring)

    def renamed(use: Use) -> Poly | None:
        row = use.row.as_variable
        is_entry = (
            row is not None and ring.spans[row] == (ring.one, size) and use._replace(row=ring.one) == first
        )
        return symbol_entry(Use(key, use.row, ring.one)) if is_entry else None

    curve = replace_symbol(poly, first.key, renamed)
    if not _is_polynomial(curve, key):
        return None
    row, column = ring.variable(ring.one, size), ring.variable(ring.one, size)
    slope = derivative(curve, Use(key, ring.index(row), ring.one))
    bend = derivative(slope, Use(key, ring.index(column), ring.one))
    if not bend or key in bend.symbols:
        return None
    slope, constant = (replace_symbol(part, key, lambda use: ring.zero) for part in (slope, curve))
    return (
        Matrix.unbound(bend, row, column),
        Matrix.unbound(slope, row, ring.variable(ring.one, ring.one)),
        constant,
    )


def _is_polynomial(poly: Poly, key: Key) -> bool:
    factors = (factor for monomial in poly.terms for factor in monomial if key in factor[0][0].symbols)
    return all(
        power in (1, 2)
        and (
            _is_polynomial(poly.ring.open(atom).operand, key)
            if atom[0].kind is SUM
            else atom[0].kind is SYMBOL and atom[0].label.key == key
        )
        for atom, power in factors
    )


def by_least_value(search: Search, poly: Poly, strict: bool) -> bool:
    """A convex quadratic lies above its least value, and above its tangent at any other vector."""
    knowledge, vectors = search.knowledge, _vectors(poly)
    for first, size in vectors:
        quadratic = _as_quadratic(poly, first, size)
        if quadratic is None or not is_definite(search.within(2), quadratic[0], False):
            continue
        (hessian, slope, constant), point = quadratic, _entries(first, size)
        is_regular = is_definite(search.within(2), hessian, True)
        steps = [
            point - _entries(other, size) for other, height in vectors if height == size and other != first
        ]
        gaps = [(point, constant if slope.is_zero else None)]
        if is_regular and not slope.is_zero:
            shift = inverse(hessian) @ slope
            gaps.append((point + shift, constant - (slope.T @ shift).cell.over(2)))
        if search.problem.has_equations:
            gaps += [(step, poly - _form(hessian, step).over(2)) for step in steps]
        for step, lower in gaps:
            is_above = strict and is_regular and not knowledge.signs(step.squared_norm()) & ZERO
            if lower is not None and search.shows_rest(lower, strict and not is_above):
                return True
    return False
