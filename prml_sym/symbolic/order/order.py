"""The theory for inequalities: which tactics a goal gets, and how far the search goes."""

from __future__ import annotations

from collections.abc import Callable

from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.form.polynomial import NEGATIVE, NONNEGATIVE, NONZERO, POSITIVE, Poly, Signs
from prml_sym.symbolic.form.signs import flipped
from prml_sym.symbolic.order import algebra, bounds, calculus, definite, logarithms, opening
from prml_sym.symbolic.order.measures import Measure, sums_in
from prml_sym.symbolic.order.search import Search, Tactic
from prml_sym.symbolic.theories import Theory

BUDGET_FOR_AN_INEQUALITY = 120_000
DEPTHS = (1, 2, 3, 5, 8)

BY_CALCULUS = [Tactic(calculus.by_derivative, 2), Tactic(calculus.by_concavity, 2)]
FOR_IRREDUCIBLE_GOALS = [
    Tactic(algebra.by_values, 0),
    Tactic(algebra.by_sign_cases, 0),
    Tactic(bounds.by_scaling, 1),
    Tactic(algebra.by_completing_a_square, 1),
    Tactic(logarithms.by_determinant_tangent, 1),
    Tactic(definite.by_stated_forms, 1),
    Tactic(definite.by_order_of_inverses, 2),
    Tactic(definite.by_least_value, 2),
    Tactic(definite.by_gram_factors, 1),
    Tactic(opening.by_tangent_at_mean, 1),
    Tactic(opening.by_general_term, 1),
    Tactic(opening.by_tangent_under_sum, 1),
    Tactic(opening.by_double_sum, 1),
    Tactic(bounds.by_terms_of_sums, 1),
    Tactic(algebra.by_squaring, 1),
    Tactic(logarithms.by_tangent, 1),
    Tactic(logarithms.by_exponentiating, 1),
    Tactic(logarithms.by_taking_logarithms, 1),
    *BY_CALCULUS,
    Tactic(algebra.by_coefficients, 1),
    Tactic(bounds.by_a_bound, 1),
]


class Order(Theory):
    def tactics(self, poly: Poly) -> list[Tactic]:
        """Guards go first, since a factor beside one may have no value."""
        if algebra.has_guards(poly):
            return [Tactic(algebra.by_guard, 0)]
        if bounds.is_numerical(poly):
            return [Tactic(bounds.by_enclosure, 0)]
        if algebra.is_irreducible(poly):
            return FOR_IRREDUCIBLE_GOALS
        return [*([] if algebra.is_product(poly) else BY_CALCULUS), Tactic(algebra.by_factors, 0)]

    def measures(self, poly: Poly) -> list[Measure]:
        """What the goal's outermost totals run over."""
        return sums_in(poly)

    def has_sign(self, poly: Poly, signs: Signs) -> bool:
        goal = poly.renamed(poly.ring.off_axes(poly))
        if signs == NONZERO:
            return self._deepening(lambda search: search.shows_nonzero(goal))
        if signs & NEGATIVE:
            goal, signs = -goal, flipped(signs)
        return signs in (POSITIVE, NONNEGATIVE) and self._deepening(
            lambda search: search.shows(goal, signs == POSITIVE)
        )

    def is_definite(self, matrix: Matrix, signs: Signs) -> bool:
        return self._deepening(lambda search: definite.is_definite(search, matrix, signs == POSITIVE))

    def _deepening(self, succeeds: Callable[[Search], bool]) -> bool:
        problem = self.problem
        with problem.ring.budget.attempt(BUDGET_FOR_AN_INEQUALITY):
            # Asking for the equations learns them, which must not happen under a supposition.
            equations = problem.equations
            return any(
                succeeds(Search(problem, equations, self.tactics, self.measures, depth)) for depth in DEPTHS
            )
        return False
