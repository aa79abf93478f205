"""Solves an equation for a symbol, and puts the solution in everywhere. It divides only by what is not 0."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.inverses import INVERSE, inverse, is_invertible
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import rebuilt, rewrite, substitute, views
from prml_sym.symbolic.atoms.sums import summation
from prml_sym.symbolic.atoms.symbols import SYMBOL
from prml_sym.symbolic.form.factoring import reciprocal
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import ZERO, Atom, Poly, Variable, View, partition
from prml_sym.symbolic.form.subscripts import assignments, candidates, subscripts
from prml_sym.symbolic.tactics.equations import is_axis_like, multiplied
from prml_sym.symbolic.tactics.matching import flattened
from prml_sym.terms.node import Key

BUDGET_FOR_A_FACT = 2_000


@dataclass(frozen=True)
class Solution:
    """`unknown`, an entry of a symbol, equals `value` wherever `equation` applies."""

    unknown: Poly
    value: Poly
    equation: Known

    @property
    def key(self) -> Key:
        key: Key = self.unknown.atoms[0][0].label.key
        return key

    def applied(self, poly: Poly) -> Poly:
        def build(view: View) -> Poly:
            built = rebuilt(view)
            return self._at(built) if view.kind is SYMBOL and view.label.key == self.key else built

        return rewrite(poly, lambda atom: self.key in atom[0].symbols, build)

    def _at(self, entry: Poly) -> Poly:
        places = subscripts(entry)
        options = {v: candidates(self.unknown, v, places) for v in self.equation.variables}
        for values in assignments(options):
            if substitute(self.unknown, values) == entry and entry.ring.knowledge.applies(
                self.equation, values
            ):
                return substitute(self.value, values)
        return entry

    def carry_facts_over(self) -> Known | None:
        """What is known of the symbol's signs is known of its value. The result is a fact that then fails."""
        ring = self.unknown.ring
        for fact in list(ring.knowledge.facts):
            if self.key in fact.poly.symbols and fact.signs != ZERO and not (fact.values or fact.is_integer):
                with ring.budget.attempt(BUDGET_FOR_A_FACT):
                    poly = self.applied(fact.poly)
                    is_stated = not fact.variables and fact.condition is None
                    if is_stated and not ring.knowledge.signs(poly) & fact.signs:
                        return fact
                    ring.knowledge.learn(
                        replace(fact, poly=poly, sources=fact.sources | self.equation.sources)
                    )
        return None


def _occurs(atom: Atom, poly: Poly) -> bool:
    """For an entry with fixed subscripts: itself. For a general one: any entry of its symbol."""
    key = atom[0].label.key
    if key not in poly.symbols:
        return False
    return bool(atom[1]) or any(view.atom == atom for view in views(poly, SYMBOL))


def solutions(equation: Known) -> Iterator[Solution]:
    """For each entry of a symbol that stands alone, with a coefficient known not to be 0."""
    poly, ring = equation.poly, equation.poly.ring
    for atom in poly.atoms:
        if atom[0].kind is not SYMBOL or set(atom[1]) != set(equation.variables):
            continue
        groups = poly.grouped(atom.__eq__)
        coefficient, rest = groups.pop(((atom, 1),), ring.zero), groups.pop((), ring.zero)
        if groups or _occurs(atom, rest) or _occurs(atom, coefficient):
            continue
        # If the rest is not 0, neither is the coefficient.
        if ring.knowledge.is_nonzero(coefficient) or ring.knowledge.is_nonzero(rest):
            unknown, value = Poly(ring, {((atom, 1),): 1}), -rest * reciprocal(coefficient)
            if ring.knowledge.is_integer(value) or not ring.knowledge.is_integer(unknown):
                yield Solution(unknown, value, equation)


def system_solutions(equation: Known) -> Iterator[Solution]:
    """For a column that an invertible matrix multiplies, and for a matrix whose inverse stands alone."""
    poly, ring = equation.poly, equation.poly.ring
    flats = [flattened(ring, monomial) for monomial, _ in poly.key]
    entries = {
        (atom[0], place): atom
        for factors, bound in flats
        for atom, _ in factors
        for place, variable in enumerate(atom[1])
        if atom[0].kind is SYMBOL and set(atom[1]) & set(bound) == {variable}
    }
    for row in (variable for variable in equation.variables if is_axis_like(poly, variable)):
        for (head, place), (_, arguments) in entries.items():
            unknown = (head, (*arguments[:place], row, *arguments[place + 1 :]))
            if (
                sorted(unknown[1]) == sorted(equation.variables)
                and ring.spans[arguments[place]] == ring.spans[row]
            ):
                yield from _solved_system(equation, unknown, row)
    yield from _solved_inverse(equation)


def _solved_system(equation: Known, unknown: Atom, row: Variable) -> Iterator[Solution]:
    poly, ring = equation.poly, equation.poly.ring
    key, column = unknown[0].label.key, ring.variable(*ring.spans[row])
    entry = Poly(ring, {((unknown, 1),): 1})
    coefficients = []
    for monomial, number in poly.key:
        factors, bound = flattened(ring, monomial)
        own, others = partition(factors, lambda atom: key in atom[0].symbols)
        if not own:
            continue
        moved = [variable for variable in own[0][0][1] if variable in bound]
        coefficient = Poly(ring, {others: number}).renamed(dict.fromkeys(moved[:1], column))
        unit = ring.one if moved else delta(ring.index(row), ring.index(column))
        coefficients.append(summation(coefficient, *(v for v in bound if v not in moved[:1])) * unit)
    cell = ring.total(coefficients)
    rest = poly - summation(cell * entry.renamed({row: column}), column)
    if key not in rest.symbols and is_invertible(matrix := Matrix.unbound(cell, row, column)):
        yield Solution(entry, -multiplied(rest, row, inverse(matrix)), equation)


def _solved_inverse(equation: Known) -> Iterator[Solution]:
    poly, ring, variables = equation.poly, equation.poly.ring, equation.variables
    if len(variables) < 2 or not is_axis_like(poly, variables[-1]):
        return
    row, column = variables[-2:]
    for atom in (atom for atom in poly.atoms if atom[0].kind is INVERSE and set(atom[1]) == set(variables)):
        groups = poly.grouped(atom.__eq__)
        coefficient, rest = groups.pop(((atom, 1),), ring.zero), groups.pop((), ring.zero)
        if groups or {row, column} & coefficient.variables or not ring.knowledge.is_nonzero(coefficient):
            continue
        operand = INVERSE.operand(Matrix.unbound(Poly(ring, {((atom, 1),): 1}), row, column))
        unknown = operand and ring.view(operand.entry(ring.index(row), ring.index(column)), SYMBOL)
        if unknown and unknown.label.key not in rest.symbols:
            value = inverse(Matrix.unbound(-rest * reciprocal(coefficient), row, column))
            yield Solution(unknown.raised(), value.entry(ring.index(row), ring.index(column)), equation)
