"""The search for a proof that a normal form is not negative, or is positive.

A tactic reduces such a goal to others, and costs some depth. Free index variables stand for any one value.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import NamedTuple

from prml_sym.symbolic.context.knowledge import Knowledge
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import NONNEGATIVE, POSITIVE, Poly, Signs
from prml_sym.symbolic.form.ring import Ring
from prml_sym.symbolic.order.measures import Measure
from prml_sym.symbolic.order.pruning import seems_false
from prml_sym.symbolic.problem import ProofProblem
from prml_sym.terms.node import Key

MOST_TERMS = 150
BUDGET_FOR_AN_EQUATION = 8_000


class Tactic(NamedTuple):
    apply: Callable[[Search, Poly, bool], bool]
    cost: int


def wanted(strict: bool) -> Signs:
    return POSITIVE if strict else NONNEGATIVE


def fresh_key(ring: Ring, indices: int = 0) -> Key:
    """A symbol of which nothing is known."""
    return Key(f"order#{ring.number(object())}", indices)


@dataclass(frozen=True)
class Search:
    problem: ProofProblem
    equations: list[Known]
    tactics: Callable[[Poly], list[Tactic]]
    measures: Callable[[Poly], list[Measure]]
    depth: int

    @property
    def ring(self) -> Ring:
        return self.problem.ring

    @property
    def knowledge(self) -> Knowledge:
        return self.problem.knowledge

    def within(self, depth: int) -> Search:
        """For side questions, which should be easy."""
        return replace(self, depth=min(depth, self.depth))

    def shows(self, poly: Poly, strict: bool = False) -> bool:
        """Whether `poly` is found to be at least 0 or, if `strict`, more."""
        possible = self.knowledge.signs(poly)
        if not possible & ~wanted(strict):
            return True
        if not possible & POSITIVE or len(poly.terms) > MOST_TERMS:
            return False
        memo, goal = self.knowledge.memo, ("order", poly, strict)
        depth, is_shown = memo.get(goal, (-1, False))
        if not is_shown and depth < self.depth:
            memo[goal] = self.depth, False  # The answer to a goal that leads back to itself.
            tactics = [] if seems_false(poly) else self.tactics(poly)
            is_shown = any(self._succeeds(tactic, poly, strict) for tactic in tactics)
            memo[goal] = self.depth, is_shown
        return bool(is_shown)

    def _succeeds(self, tactic: Tactic, poly: Poly, strict: bool) -> bool:
        if tactic.cost <= self.depth:
            budget = self.ring.budget
            # A share, so that one tactic that goes astray leaves work for the others.
            with budget.attempt(budget.left * 2 // 3 if tactic.cost else budget.left):
                return tactic.apply(replace(self, depth=self.depth - tactic.cost), poly, strict)
        return False

    def shows_rest(self, poly: Poly, strict: bool) -> bool:
        """As `shows`, for what a sharp bound leaves over: often 0 in disguise."""
        return (not strict and self.is_zero(poly)) or self.shows(poly, strict)

    def is_zero(self, poly: Poly) -> bool:
        memo = self.knowledge.memo
        if ("order zero", poly) not in memo:
            memo["order zero", poly] = False
            with self.ring.budget.attempt(BUDGET_FOR_AN_EQUATION):
                memo["order zero", poly] = self.problem.is_zero(poly)
        return bool(memo["order zero", poly])

    def shows_nonzero(self, poly: Poly) -> bool:
        return self.knowledge.is_nonzero(poly) or self.shows(poly, True) or self.shows(-poly, True)

    @contextmanager
    def supposing(self, signs: Signs, *polys: Poly) -> Iterator[None]:
        with self.knowledge.supposing(*(Known(poly, signs) for poly in polys)):
            yield
