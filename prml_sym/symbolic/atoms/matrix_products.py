"""Reads a general entry back as a sum of products of matrices.

A monomial is walked from its row variable, through bound variables, to its column variable. Each stretch is
a link: any matrix in one block. What hangs from a variable on the way is a diagonal link.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce

from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.matrix import COLUMN, ROW, Matrix, place
from prml_sym.symbolic.atoms.rewriting import substitute
from prml_sym.symbolic.atoms.sums import Flat, components, flatten, summation
from prml_sym.symbolic.form.polynomial import Monomial, Poly, Variable, mentioning, partition
from prml_sym.symbolic.form.ring import Ring

Chain = tuple[Matrix, ...]
"""The empty chain is the identity."""
Chains = dict[Chain, Poly]
"""Each chain with its scalar coefficient."""


def chains(matrix: Matrix) -> Chains:
    ring = matrix.ring
    if ("chains", matrix) not in ring.knowledge.memo:
        axes = [ring.axis(matrix.height, ROW), ring.axis(matrix.width, COLUMN)]
        found: Chains = {}
        for monomial, coefficient in matrix.cell.grouped(mentioning(*axes)).items():
            chain = _chain(ring, monomial, matrix.height, matrix.width)
            found[chain] = found.get(chain, ring.zero) + coefficient
        ring.knowledge.memo["chains", matrix] = {chain: value for chain, value in found.items() if value}
    known: Chains = ring.knowledge.memo["chains", matrix]
    return known


def multiplied_out(chain: Chain, size: Poly) -> Matrix:
    """The product of the links; `size` is that of the identity, should there be none."""
    if not chain:
        return Matrix.partitioned((size,), (size,), delta)
    return reduce(Matrix.__matmul__, chain)


def added_up(terms: Iterable[tuple[Chain, Poly]], height: Poly, width: Poly) -> Matrix:
    ring = height.ring
    return Matrix.block(
        height, width, ring.total(multiplied_out(chain, height).cell * value for chain, value in terms)
    )


def transposed(chain: Chain) -> Chain:
    return tuple(link.T for link in reversed(chain))


def _chain(ring: Ring, monomial: Monomial, height: Poly, width: Poly) -> Chain:
    row, column = ring.axis(height, ROW), ring.axis(width, COLUMN)
    unit = delta(place(height, ROW), place(width, COLUMN)).as_atom if height == width else None
    if unit and (unit, 1) in monomial:
        rest = Poly(ring, {tuple(factor for factor in monomial if factor[0] != unit): 1})
        return () if rest == 1 else (_diagonal(substitute(rest, {column: ring.index(row)}), row),)
    factors, bound = flatten(ring, monomial)
    _, parts = components(factors, (row, column, *bound))
    if len(parts) == 1:
        return follow(ring, Flat(factors, bound), row, column)
    sides = []
    for start, size in ((row, height), (column, width)):
        part = next(part for part in parts if start in part.bound)
        inner = tuple(variable for variable in part.bound if variable != start)
        sides.append(() if size == 1 else follow(ring, Flat(part.factors, inner), start, None))
    return sides[0] + transposed(sides[1])


def follow(ring: Ring, flat: Flat, start: Variable, end: Variable | None) -> Chain:
    """The links from `start` to `end` or, with no end, to a last link that is a column."""
    ends = () if end is None else (end,)
    aside, parts = components(flat.factors, (*flat.bound, *ends))
    onward = [part for part in parts if end in part.bound] if ends else parts
    if len(onward) != 1:
        return (_link(summation(Poly(ring, {flat.factors: 1}), *flat.bound), start, None),)
    (ahead,) = onward
    hanging = [part for part in parts if part is not ahead]
    weight = ring.product(summation(Poly(ring, {part.factors: 1}), *part.bound) for part in hanging)
    weight *= Poly(ring, {aside: 1})
    before = () if weight == 1 else (_diagonal(weight, start),)
    step, rest = partition(ahead.factors, mentioning(start))
    reached = {variable for atom, _ in step for variable in atom[1] if variable in ahead.bound}
    inner = tuple(variable for variable in ahead.bound if variable != end)
    following = min(reached)
    lower, upper = ring.bounds(following)
    if len(reached) > 1 or lower != 1 or upper == 1:
        return (*before, _link(summation(Poly(ring, {ahead.factors: 1}), *inner), start, end))
    first = _link(Poly(ring, {step: 1}), start, following)
    if following != end:
        remaining = tuple(variable for variable in inner if variable != following)
        return (*before, first, *follow(ring, Flat(rest, remaining), following, end))
    last = summation(Poly(ring, {rest: 1}), *inner)
    return (*before, first) if last == 1 else (*before, first, _diagonal(last, following))


def _link(entry: Poly, row: Variable, column: Variable | None) -> Matrix:
    ring = entry.ring
    height, width = ring.bounds(row)[1], ring.one if column is None else ring.bounds(column)[1]
    names = {row: ring.axis(height, ROW)} | ({} if column is None else {column: ring.axis(width, COLUMN)})
    return Matrix.block(height, width, entry.renamed(names))


def _diagonal(weight: Poly, variable: Variable) -> Matrix:
    return _link(weight, variable, None).as_diagonal()
