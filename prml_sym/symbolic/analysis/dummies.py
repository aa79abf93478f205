"""Variables of integration, and the conditions under which an integral has a closed form.

A dummy is a member of one family of reals, picked by an index variable that the integral binds. So the ring
renames dummies as it does any bound index, nothing captures them, and a fact about all reals is a fact about
all members. The dummy of an expectation is the outcome, a last index on each random symbol.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, NamedTuple

from prml_sym.symbolic.atoms.derivatives import derivative
from prml_sym.symbolic.atoms.guards import GUARD
from prml_sym.symbolic.atoms.inverses import LEAST, definiteness, determinant
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import rebuilt, rewrite, views
from prml_sym.symbolic.atoms.symbols import REAL, SYMBOL, Use, symbol_entry
from prml_sym.symbolic.context.lowering import Lowering
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import (
    NEGATIVE,
    NONNEGATIVE,
    NONPOSITIVE,
    POSITIVE,
    Atom,
    Monomial,
    Poly,
    Signs,
    Variable,
    View,
    mentioning,
)
from prml_sym.symbolic.form.ring import Ring
from prml_sym.symbolic.problem import ProofProblem

BUDGET_FOR_A_CONDITION = 15_000

Form = Literal["line", "space", "simplex", "chance"]


class Region(NamedTuple):
    """A line has two ends, None if infinite. A space or a simplex has a height and a width instead."""

    form: Form
    first: Poly | None = None
    second: Poly | None = None

    @property
    def parts(self) -> tuple[Poly, ...]:
        return tuple(part for part in (self.first, self.second) if part is not None)

    @property
    def outline(self) -> tuple[Form, bool, bool]:
        return self.form, self.first is not None, self.second is not None

    @property
    def variables(self) -> frozenset[Variable]:
        return frozenset[Variable]().union(*(part.variables for part in self.parts))


WHOLE_LINE, CHANCE = Region("line"), Region("chance")


@dataclass(frozen=True)
class Dummy:
    ring: Ring
    variable: Variable
    region: Region

    @staticmethod
    def over(ring: Ring, region: Region) -> Dummy:
        return Dummy(ring, ring.variable(None, None), region)

    @staticmethod
    def positive(ring: Ring) -> Dummy:
        return Dummy.over(ring, Region("line", ring.zero))

    def between(self, lower: Poly | None, upper: Poly | None) -> Dummy:
        return replace(self, region=Region("line", lower, upper))

    @property
    def shape(self) -> tuple[Poly, ...]:
        return (self.ring.one, self.ring.one) if self.region.form == "line" else self.region.parts

    def entry(self, row: Poly, column: Poly) -> Poly:
        return symbol_entry(Use(REAL, row, column, (self.ring.index(self.variable),)))

    @cached_property
    def value(self) -> Poly:
        """That of a scalar."""
        return self.entry(self.ring.one, self.ring.one)

    @property
    def matrix(self) -> Matrix:
        height, width = self.shape
        return Matrix.build(height, width, self.entry)

    def is_in(self, poly: Poly) -> bool:
        return self.variable in poly.variables

    def row_of(self, atom: Atom) -> Poly | None:
        """If the atom is an entry of this dummy, its row."""
        if atom[0].kind is not SYMBOL or atom[0].label.key != REAL:
            return None
        row, column, member = self.ring.open(atom).parts
        return row if member.as_variable == self.variable and not self.is_in(row + column) else None

    def grouped(self, poly: Poly) -> dict[Monomial, Poly]:
        return poly.grouped(mentioning(self.variable))

    def linear(self, poly: Poly) -> tuple[Poly, Poly] | None:
        """If `poly` is a x + b in a scalar dummy x, then a and b."""
        groups = self.grouped(poly)
        slope, offset = groups.pop(self.value.key[0][0], None), groups.pop((), self.ring.zero)
        return None if groups or slope is None else (slope, offset)

    def replaced(self, poly: Poly, value: Callable[[Poly, Poly], Poly]) -> Poly:
        """With a value for each row and column."""

        def build(view: View) -> Poly:
            is_own = view.kind is SYMBOL and view.label.key == REAL
            is_own = is_own and view.parts[2].as_variable == self.variable
            return value(*view.parts[:2]) if is_own else rebuilt(view)

        return rewrite(poly, mentioning(self.variable), build)

    def at(self, poly: Poly, value: Poly) -> Poly:
        return self.replaced(poly, lambda row, column: value)

    def refreshed(self, poly: Poly) -> Poly:
        return rewrite(poly, mentioning(self.variable))

    def slope(self, poly: Poly) -> Poly:
        """The derivative by a scalar dummy. The deltas that compare it with other dummies are 0."""
        ring, index = self.ring, self.ring.index(self.variable)

        def build(view: View) -> Poly:
            compares = view.kind is GUARD and index.atoms[0] in view.operand.atoms
            return ring.zero if compares else rebuilt(view)

        slope = derivative(poly, Use(REAL, ring.one, ring.one, (index,)))
        return rewrite(slope, lambda atom: self.variable in atom[1] and GUARD in atom[0].kinds, build)

    @property
    def extent(self) -> Signs:
        """The signs that the region's measure may have."""
        form, lower, upper = self.region
        if form != "line" or lower is None or upper is None:
            return POSITIVE
        return self.ring.knowledge.signs(upper - lower)

    def facts(self) -> list[Known]:
        """What holds inside the region. They can always be met, so they say nothing of its ends."""
        ring, (form, lower, upper) = self.ring, self.region
        if form == "simplex":
            row = ring.variable(ring.one, lower)
            return [Known(self.entry(ring.index(row), ring.one), POSITIVE, (row,))]
        if form != "line":
            return []
        if not self.extent & NEGATIVE:
            gaps = [] if lower is None else [self.value - lower]
            gaps += [] if upper is None else [upper - self.value]
            return [Known(gap, POSITIVE if self.extent == POSITIVE else NONNEGATIVE) for gap in gaps]
        shared = 0
        for end in self.region.parts:
            shared |= ring.knowledge.signs(end)
        return [Known(self.value, shared)] if shared in (POSITIVE, NEGATIVE, NONNEGATIVE, NONPOSITIVE) else []


def has_arbitrary_function(poly: Poly, dummy: Dummy) -> bool:
    if not any(key.arguments for key in poly.symbols):
        return False
    return any(view.label.key.arguments and dummy.variable in view.atom[1] for view in views(poly, SYMBOL))


@contextmanager
def locally(ring: Ring, variables: list[Variable], facts: list[Known]) -> Iterator[None]:
    """The facts hold within the block. Of what is learned in it, what is free of the variables is kept."""
    knowledge = ring.knowledge
    with knowledge.supposing(*facts):
        count = len(knowledge.facts)
        yield
        learned = knowledge.facts[count:]
    for fact in learned:
        polys = (fact.poly,) if fact.condition is None else (fact.poly, fact.condition)
        if all(poly.variables.isdisjoint(variables) for poly in polys):
            knowledge.learn(fact)


@contextmanager
def inside(*dummies: Dummy) -> Iterator[None]:
    """Within the block each dummy lies in its region."""
    with ExitStack() as stack:
        for dummy in dummies:
            if facts := [fact for fact in dummy.facts() if fact not in dummy.ring.knowledge.facts]:
                stack.enter_context(locally(dummy.ring, [dummy.variable], facts))
        yield


@dataclass(frozen=True)
class Conditions:
    """Decides the conditions of convergence.

    With a `scope`, the integral is one that was written there. A claim is only about points at which that
    converges, so a condition that is necessary is granted, and learned.
    """

    problem: ProofProblem | None = None
    scope: Lowering | None = None

    @property
    def unwritten(self) -> Conditions:
        return Conditions(self.problem)

    def are_positive(self, *polys: Poly) -> bool:
        return all(map(self._is_positive, polys))

    def _is_positive(self, poly: Poly) -> bool:
        signs = poly.ring.knowledge.signs(poly)
        if signs == POSITIVE or not signs & POSITIVE:
            return signs == POSITIVE
        if self.scope is not None:
            self.scope.require(poly, POSITIVE)
            return True
        with poly.ring.budget.attempt(BUDGET_FOR_A_CONDITION):
            if self.problem is not None and self.problem.has_sign(poly, POSITIVE):
                poly.ring.knowledge.learn(Known(poly, POSITIVE))
                return True
        return False

    def is_definite(self, matrix: Matrix) -> bool:
        """For a symmetric matrix."""
        if matrix.is_scalar:
            return self.are_positive(matrix.cell)
        if definiteness(matrix) == POSITIVE:
            return True
        if matrix.is_zero or definiteness(-matrix) in (POSITIVE, NONNEGATIVE):
            return False
        if self.scope is not None:
            return self.are_positive(LEAST.of(matrix), determinant(matrix))
        with matrix.ring.budget.attempt(BUDGET_FOR_A_CONDITION):
            if self.problem is not None and self.problem.theory.is_definite(matrix, POSITIVE):
                for positive in (LEAST.of(matrix), determinant(matrix)):
                    matrix.ring.knowledge.learn(Known(positive, POSITIVE))
                return True
        return False
