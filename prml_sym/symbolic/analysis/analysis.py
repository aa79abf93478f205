"""The theory: how each such term is lowered, and which other forms of a goal are tried."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from prml_sym.symbolic.analysis.antiderivatives import by_antiderivative
from prml_sym.symbolic.analysis.changes import after_changes
from prml_sym.symbolic.analysis.constants import with_known_polygammas
from prml_sym.symbolic.analysis.dummies import WHOLE_LINE, Conditions, Dummy, inside, locally
from prml_sym.symbolic.analysis.expectations import Randomness
from prml_sym.symbolic.analysis.factorisations import factorisations
from prml_sym.symbolic.analysis.gathering import even_part, from_one_origin, gatherings
from prml_sym.symbolic.analysis.integrals import INTEGRAL, integral
from prml_sym.symbolic.analysis.laws import region_of
from prml_sym.symbolic.analysis.leibniz import may_hide_divergence
from prml_sym.symbolic.analysis.limits import one_sided_limit
from prml_sym.symbolic.analysis.measures import integrals_in
from prml_sym.symbolic.analysis.premises import learn_premises
from prml_sym.symbolic.analysis.series import infinite_sum, signs_of_total, with_binomials_summed
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import undone
from prml_sym.symbolic.atoms.sums import SUM
from prml_sym.symbolic.context.lowering import Lowering
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.factoring import lowest_terms
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import ANY_SIGN, NEGATIVE, POSITIVE, ZERO, Poly, Signs
from prml_sym.symbolic.order import Order
from prml_sym.symbolic.order.measures import Measure
from prml_sym.symbolic.problem import ProofProblem
from prml_sym.terms import nodes as t
from prml_sym.terms.iterates import is_order

BUDGET_FOR_A_FORM = 30_000
MOST_NESTED_GATHERINGS = 2


class Analysis(Order):
    def __init__(self, problem: ProofProblem, goal: t.Fact | None = None) -> None:
        super().__init__(problem)
        self._goal = goal
        self._randomness: Randomness | None = None
        self._gatherings_open = 0
        self._enclosing: list[Dummy] = []

    def measures(self, poly: Poly) -> list[Measure]:
        return [*super().measures(poly), *integrals_in(poly)]

    def lower(
        self, scope: Lowering, term: t.Integral | t.Expectation | t.Limit | t.Sum | t.Product
    ) -> Matrix:
        self.problem.knowledge.is_algebraic = False
        if self._randomness is None:
            self._randomness = Randomness(self.problem, self._goal)
            learn_premises(self.problem, self._randomness)
        match term:
            case t.Integral():
                return self._integral(scope, term)
            case t.Expectation(body, given):
                return self._randomness.expectation(scope, body, given)
            case t.Limit():
                return self._limit(scope, term)
            case t.Sum(body, symbol, t.Range() as domain):
                return self._series(scope, body, symbol, domain)
        raise Unsupported("an infinite product, or a series over such a set")

    def _written(self, scope: Lowering) -> Conditions:
        return Conditions(self.problem, scope if all(scope.conditions) and not scope.varied else None)

    def _weak_signs(self, scope: Lowering, body: Matrix) -> Signs:
        """Those that pass to an integral or a limit, whose value may hide them. Only an inequality asks."""
        is_asked = self._goal is not None and is_order(self._goal) and body.is_scalar and not scope.varied
        return scope.ring.knowledge.signs(body.cell) | ZERO if is_asked else ANY_SIGN

    def _series(self, scope: Lowering, body: t.Term, symbol: t.Symbol, domain: t.Range) -> Matrix:
        inner, variable, _ = scope.over(symbol, domain)
        terms = inner.matrix(body)
        total = _each(terms, lambda cell: infinite_sum(cell, variable, self._written(scope)))
        if total.is_scalar and not scope.varied:  # A closed form may hide the sign that the terms show.
            scope.granting.require(total.cell, signs_of_total(terms.cell))
        return total

    def _integral(self, scope: Lowering, term: t.Integral) -> Matrix:
        ring = scope.ring
        dummy = Dummy.over(ring, region_of(scope, term.variable, term.domain))
        # The integrand needs no value in an empty region, and one dummy cannot serve a family of regions.
        quiet = scope.under(ring.zero) if dummy.extent & ZERO or dummy.region.variables else scope
        with locally(ring, [dummy.variable], dummy.facts()):
            self._enclosing.append(dummy)
            try:
                body = quiet.binding(term.variable, dummy.matrix).matrix(term.body)
            finally:
                self._enclosing.pop()
            signs = self._weak_signs(quiet, body) if not dummy.extent & NEGATIVE else ANY_SIGN
        value = _each(body, lambda cell: integral(cell, dummy, self._written(quiet)))
        if signs != ANY_SIGN:
            quiet.granting.require(value.cell, signs)
        for integrand, cell in zip(body.entries(), value.entries(), strict=True):
            if INTEGRAL in cell.kinds and may_hide_divergence(integrand, dummy, scope.varied):
                raise Unsupported("the derivative of an integral that may not converge evenly")
            if all(scope.conditions) and not scope.varied and not scope.shows_needs:
                with ring.budget.attempt(BUDGET_FOR_A_FORM):
                    self._learn_changes(scope, integrand, dummy, cell)
        return value

    def _learn_changes(self, scope: Lowering, body: Poly, dummy: Dummy, value: Poly) -> None:
        """What a change of variable gives is kept as an equation, for all values of the enclosing dummies."""
        if INTEGRAL not in value.kinds:
            return
        names = scope.ring.off_axes(body)
        around = (outer.variable for outer in self._enclosing if not outer.facts())
        general = replace(scope, variables=(*scope.variables, *around, *names.values()))
        for changed in after_changes(body.renamed(names), dummy):
            self.problem.learn_equation(general, Matrix.scalar(changed - value.renamed(names)))

    def _limit(self, scope: Lowering, term: t.Limit) -> Matrix:
        ring, knowledge = scope.ring, scope.ring.knowledge
        dummy, target = Dummy.over(ring, WHOLE_LINE), scope.end(term.target)
        if scope.varied:
            raise Unsupported("the derivative of a limit")
        sign = (
            knowledge.signs(target)
            if target is not None
            else POSITIVE
            if term.target == t.INFINITY
            else NEGATIVE
        )
        near = [Known(dummy.value, sign)] if sign in (POSITIVE, NEGATIVE) else []
        quiet = scope.under(ring.zero) if target is not None and target.variables else scope
        with locally(ring, [dummy.variable], near):
            inner = quiet.binding(term.variable, dummy.matrix)
            inner.matrix(term.body)  # To learn on which sides it is defined.
            body = quiet.binding(term.variable, dummy.matrix).matrix(term.body)
            # Infinity is neared from the side of 0.
            reached = knowledge.signs(-dummy.value if target is None else dummy.value - target)
            signs = self._weak_signs(quiet, body)

        def limit(cell: Poly) -> Poly:
            sides = (side for side, sign in ((1, POSITIVE), (-1, NEGATIVE)) if reached & sign)
            values = [one_sided_limit(cell, dummy, target, side) for side in sides]
            if not values or lowest_terms(values[0] - values[-1]):
                raise Unsupported("a limit whose two sides are not seen to agree")
            return values[0]

        value = _each(body, limit)
        if signs != ANY_SIGN:
            quiet.granting.require(value.cell, signs)
        return value

    def reformulations(self, poly: Poly) -> Iterator[Poly]:
        memo, place = poly.ring.knowledge.memo, ("reformulations", poly, self._gatherings_open)
        if place not in memo:
            memo[place] = []
            found = [poly]
            for change in (with_binomials_summed, with_known_polygammas, from_one_origin, self._factorised):
                with poly.ring.budget.attempt(BUDGET_FOR_A_FORM):
                    found.append(change(poly))
            if INTEGRAL in poly.kinds and self._gatherings_open < MOST_NESTED_GATHERINGS and all(found):
                found += self._gathered(poly)
            memo[place] = list(dict.fromkeys(found))[1:]
        yield from memo[place]

    def _factorised(self, poly: Poly) -> Poly:
        if INTEGRAL not in poly.kinds and SUM not in poly.kinds:
            return poly
        for solution in (s for equation in list(self.problem.equations) for s in factorisations(equation)):
            if (changed := solution.applied(poly)) != poly:
                self.problem.knowledge.used |= solution.equation.sources
                poly = changed
        return poly

    def _gathered(self, poly: Poly) -> list[Poly]:
        found: list[Poly] = []
        self._gatherings_open += 1
        try:
            with poly.ring.budget.attempt(3 * BUDGET_FOR_A_FORM):
                for integrand, dummy, rest in gatherings(poly):
                    with inside(dummy):
                        found.append(rest + integral(lowest_terms(integrand), dummy))
                        if found[-1] and (whole := by_antiderivative(integrand, dummy)) is not None:
                            found.append(rest + whole)
                        if found[-1] and (even := even_part(integrand, dummy)) is not None:
                            found.append(rest + integral(lowest_terms(even), dummy))
                        if found[-1] and not rest and self._vanishes(integrand):
                            found.append(rest)
                    if not found[-1]:
                        break
        finally:
            self._gatherings_open -= 1
        return found

    def _vanishes(self, poly: Poly) -> bool:
        with poly.ring.budget.attempt(BUDGET_FOR_A_FORM):
            return self.problem.is_zero(poly)
        return False


def _each(matrix: Matrix, change: Callable[[Poly], Poly]) -> Matrix:
    """Each cell changed, with its axes out of the way."""

    def changed(cell: Poly) -> Poly:
        names = cell.ring.off_axes(cell)
        return change(cell.renamed(names)).renamed(undone(names))

    return matrix.map(changed)
