"""Where integrals, expectations, limits, series and inequalities plug in. One instance serves one attempt."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.polynomial import Poly, Signs
from prml_sym.terms import nodes as t

if TYPE_CHECKING:
    from prml_sym.symbolic.context.lowering import Lowering
    from prml_sym.symbolic.problem import ProofProblem


class Theory:
    """By default it adds nothing."""

    def __init__(self, problem: ProofProblem) -> None:
        self.problem = problem

    def lower(
        self, scope: Lowering, term: t.Integral | t.Expectation | t.Limit | t.Sum | t.Product
    ) -> Matrix:
        """The normal form of such a term. A sum or a product comes here if its range is infinite."""
        raise Unsupported(f"this {type(term).__name__.lower()}")

    def reformulations(self, poly: Poly) -> Iterator[Poly]:
        """Other forms with the same value, to be tried when `poly` is not seen to be 0."""
        return iter(())

    def has_sign(self, poly: Poly, signs: Signs) -> bool:
        """Whether a goal's sign is among these. Asked after the basic sign reasoning has failed."""
        return False

    def is_definite(self, matrix: Matrix, signs: Signs) -> bool:
        """Whether a goal's matrix is positive definite or, for NONNEGATIVE, semidefinite. Asked likewise."""
        return False
