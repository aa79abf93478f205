"""Where a term stands: under which indices, guards and derivatives. That limits what it teaches."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from prml_sym.symbolic.atoms import inverses
from prml_sym.symbolic.atoms.guards import GUARD
from prml_sym.symbolic.atoms.matrix import ROW, Matrix
from prml_sym.symbolic.atoms.rewriting import views
from prml_sym.symbolic.atoms.sums import nonempty
from prml_sym.symbolic.atoms.symbols import REAL, SKEW, SYMBOL
from prml_sym.symbolic.form.budget import Undefined
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import ANY_SIGN, ZERO, Poly, Signs, Variable
from prml_sym.symbolic.form.ring import Ring
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

if TYPE_CHECKING:
    from prml_sym.symbolic.theories import Theory


@dataclass(frozen=True)
class Scope:
    """Scopes inside it are copies with more filled in."""

    ring: Ring
    theory: Theory
    variables: tuple[Variable, ...] = ()
    """The indices of the enclosing sums and quantifiers."""
    conditions: tuple[Poly, ...] = ()
    """The guards under which terms in this scope are evaluated. With a 0 among them, nothing is learned."""
    varied: tuple[Key, ...] = ()
    sources: frozenset[t.Fact] = frozenset()
    """The assumption that is being lowered, if any."""
    shows_needs: bool = False
    """What its terms need in order to be defined is not granted: it is proved, or `Undefined` is raised."""

    def under(self, condition: Poly) -> Self:
        return self if condition == 1 else replace(self, conditions=(*self.conditions, condition))

    @property
    def is_reached(self) -> bool:
        """Whether the terms in this scope are sure to be evaluated at least once."""
        return not self.conditions and all(nonempty(self.ring, variable) == 1 for variable in self.variables)

    def with_row(self, size: Poly) -> Self:
        """The scope for what holds in every row."""
        return self if size == 1 else replace(self, variables=(*self.variables, self.ring.axis(size, ROW)))

    def known(self, poly: Poly, signs: Signs = ANY_SIGN) -> Known | None:
        """A statement made in this scope, as one that stands by itself; None if it would never apply."""
        ring = self.ring
        condition = ring.product(self.conditions)
        needed = set(poly.variables | condition.variables)
        for variable in reversed(self.variables):
            if variable not in needed:
                condition *= nonempty(ring, variable)
            ends = (end.variables for end in ring.spans[variable] if end is not None and variable in needed)
            needed = needed.union(condition.variables, *ends)
        variables = tuple(variable for variable in self.variables if variable in needed)
        return (
            Known(poly, signs, variables, None if condition == 1 else condition, self.sources)
            if condition
            else None
        )

    def require(self, poly: Poly, signs: Signs) -> None:
        knowledge = self.ring.knowledge
        if signs == ANY_SIGN:
            return
        for key in reversed(self.varied):
            if not all(kind.is_continuous for kind in poly.kinds) and not signs & ZERO:
                self._learn(poly, signs)
            poly = knowledge.varied[key](poly)
        self._learn(poly, signs)

    @property
    def granting(self) -> Self:
        """For what goes without saying: it holds by construction, or is understood of an index."""
        return replace(self, shows_needs=False) if self.shows_needs else self

    def show(self, holds: Callable[[], bool]) -> None:
        """Raise `Undefined` unless a need is seen to be met under this scope's guards."""
        single = (condition for condition in self.conditions if len(condition.terms) == 1)
        guards = (self.ring.open(atom) for each in single for atom in each.atoms if atom[0].kind is GUARD)
        with self.ring.knowledge.supposing(*(Known(view.operand, view.label) for view in guards)):
            if not holds():
                raise Undefined("a term that may have no value")

    def _learn(self, poly: Poly, signs: Signs) -> None:
        knowledge = self.ring.knowledge
        if self.shows_needs and not knowledge.has_sign(poly, signs):
            self.show(lambda: self.theory.problem.has_sign(poly, signs))
        if not all(self.conditions):
            return
        possible = knowledge.signs(poly)
        if possible & ~signs and (fact := self.known(poly, signs)) and not _limits_a_quantifier(fact):
            if not possible & signs and self.is_reached:
                self.theory.problem.is_contradictory = True
            knowledge.learn(fact)

    def require_integer(self, poly: Poly) -> None:
        unknown = poly - poly.offset if poly.offset.denominator == 1 else poly
        if self.shows_needs:
            self.show(lambda: self.ring.knowledge.is_integer(poly))
        if unknown.as_atom and not self.ring.knowledge.is_integer(unknown) and (fact := self.known(unknown)):
            self.ring.knowledge.learn(replace(fact, is_integer=True))

    def require_definite_value(self, matrix: Matrix, signs: Signs) -> None:
        for key in reversed(self.varied):
            matrix = matrix.map(self.ring.knowledge.varied[key])
        if not inverses.definiteness(matrix) & ~signs:
            return
        if self.shows_needs:
            self.show(lambda: self.theory.is_definite(matrix, signs))
        self.granting._learn_definite(matrix, signs)

    def _learn_definite(self, matrix: Matrix, signs: Signs) -> None:
        diagonal = matrix.main_diagonal()
        for size, (entry,) in zip(diagonal.heights, diagonal.cells, strict=True):
            self.with_row(size)._learn(entry, signs)
        if not matrix.is_scalar:
            self._learn(inverses.LEAST.of(matrix), signs)
        if not matrix.is_whole:
            square = matrix.squared_up()
            for corner in (inverses.FIRST, inverses.REST):
                self._learn(inverses.LEAST.of(square.part(corner, corner)), signs)
        self._learn(inverses.determinant(matrix), signs)


def _limits_a_quantifier(fact: Known) -> bool:
    """From g(x) = ln x, assumed of every x, it does not follow that every number is positive."""
    spans = fact.poly.ring.spans
    unbounded = {v for v in fact.variables if spans[v] == (None, None) and v in fact.poly.variables}
    if not unbounded:
        return False
    members = (view for view in views(fact.poly, SYMBOL, SKEW) if view.label.key != REAL)
    return unbounded.isdisjoint(variable for view in members for variable in view.atom[1])
