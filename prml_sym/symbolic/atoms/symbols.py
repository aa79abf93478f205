"""Atoms for the entries of symbols: variables, members of families, and values of arbitrary functions."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import rebuilt, rewrite
from prml_sym.symbolic.atoms.sums import summation
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.factoring import lowest_terms
from prml_sym.symbolic.form.polynomial import ZERO, Head, Kind, Poly, Variable, View, Writer
from prml_sym.symbolic.form.ring import Ring
from prml_sym.terms.node import Key
from prml_sym.terms.nodes import Term

MOST_PERMUTED_PARTIALS = 4
REAL = Key("∫", 1)
"""The family whose members are the variables of integrals and limits."""


class Name(NamedTuple):
    key: Key
    partials: tuple[int, ...] = ()
    """The arguments by which a function has been differentiated, in order of position."""


class Partial(NamedTuple):
    """Differentiation by one entry of one argument."""

    argument: int
    row: Poly
    column: Poly


class Use(NamedTuple):
    """The parts of a symbol's atom, sorted out."""

    key: Key
    row: Poly
    column: Poly
    indices: tuple[Poly, ...] = ()
    arguments: tuple[Matrix, ...] = ()
    partials: tuple[Partial, ...] = ()


class SymbolKind(Kind):
    """Its parts are the row and column, the indices, each partial's row and column, then the arguments."""

    def rebuild(self, view: View) -> Poly:
        return symbol_entry(use_of(view))

    def subscripts(self, head: Head) -> Iterable[tuple[Hashable, Poly]]:
        key = head.label.key
        yield from (((key, "entry"), part) for part in head.parts[:2])
        yield from (((key, position), part) for position, part in enumerate(head.parts[2 : 2 + key.indices]))

    def derivative(self, view: View, of: Callable[[Poly], Poly]) -> Poly:
        if any(of(part) for part in view.parts[: len(view.parts) - view.label.key.arguments]):
            raise Unsupported("a derivative by something that is used as a subscript")
        ring, use = view.ring, use_of(view)
        found = []
        for position, argument in enumerate(use.arguments):
            sizes = (argument.height, argument.width)
            row, column = (size if size == 1 else ring.index(ring.variable(ring.one, size)) for size in sizes)
            slope = symbol_entry(use._replace(partials=(*use.partials, Partial(position, row, column))))
            found.append(
                summation(slope * of(argument.entry(row, column)), *row.variables, *column.variables)
            )
        return ring.total(found)

    def to_term(self, view: View, writer: Writer) -> Term:
        return writer.symbol(view)


class Skew(Kind):
    """How far a matrix symbol is from being symmetric. It occurs only in facts, which say that it is 0."""

    is_continuous = False

    def subscripts(self, head: Head) -> Iterable[tuple[Hashable, Poly]]:
        return (((head.label.key, position), part) for position, part in enumerate(head.parts))


SYMBOL, SKEW = SymbolKind(), Skew()


def skew(ring: Ring, key: Key, indices: Sequence[Poly]) -> Poly:
    return ring.atom(SKEW, Name(key), indices)


def _is_symmetric(ring: Ring, use: Use) -> bool:
    if use.row == use.column or use.key not in ring.symmetric:
        return False
    return ring.knowledge.has_sign(skew(ring, use.key, use.indices), ZERO)


def symbol_entry(use: Use) -> Poly:
    ring = use.row.ring
    memo = ring.knowledge.memo if use.key in ring.symmetric else ring.memo
    if ("entry", use) not in memo:
        memo["entry", use] = _atom_of(ring, use)
    known: Poly = memo["entry", use]
    return known


def _atom_of(ring: Ring, use: Use) -> Poly:
    bound: list[Variable] = []
    arguments = []
    for argument in use.arguments:
        cell, axes = argument.bound()
        cell = lowest_terms(cell)
        own = [ring.variable(*ring.spans[axis]) for axis in axes]
        arguments.append(cell.renamed(dict(zip(axes, own, strict=True))))
        bound += own
    partials = sorted(use.partials, key=lambda partial: partial.argument)
    name = Name(use.key, tuple(partial.argument for partial in partials))
    # Arbitrary functions are smooth, so their partial derivatives commute.
    orders = permutations(partials) if len(partials) <= MOST_PERMUTED_PARTIALS else [tuple(partials)]
    places = [(use.row, use.column), (use.column, use.row)][: 1 + _is_symmetric(ring, use)]
    first, *others = (
        (*place, *use.indices, *(part for partial in order for part in partial[1:]), *arguments)
        for order in orders
        if tuple(partial.argument for partial in order) == name.partials
        for place in places
    )
    return ring.atom(SYMBOL, name, first, bound, also=others)


def scalar_symbol(ring: Ring, key: Key) -> Poly:
    return symbol_entry(Use(key, ring.one, ring.one))


def use_of(view: View) -> Use:
    key, differentiated = view.label
    row, column, *rest = view.parts
    indices, rest = rest[: key.indices], rest[key.indices :]
    partials = (Partial(argument, *rest[2 * n : 2 * n + 2]) for n, argument in enumerate(differentiated))
    cells = rest[2 * len(differentiated) :]
    arguments = (Matrix.unbound(cell, *view.bound[2 * n : 2 * n + 2]) for n, cell in enumerate(cells))
    return Use(key, row, column, tuple(indices), tuple(arguments), tuple(partials))


def replace_symbol(poly: Poly, key: Key, value: Callable[[Use], Poly | None]) -> Poly:
    """Put `value` for each entry of the symbol, at any depth, except where it gives None."""

    def build(view: View) -> Poly:
        found = value(use_of(view)) if view.kind is SYMBOL and view.label.key == key else None
        return rebuilt(view) if found is None else found

    return rewrite(poly, lambda atom: key in atom[0].symbols, build)
