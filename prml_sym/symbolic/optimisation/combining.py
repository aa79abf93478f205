"""Finds multiples of the offered inequalities whose sum leaves of the goal something plainly not negative.

A polynomial is taken as a combination of its varying parts, such as a function's values and inner products,
with coefficients made of the scalar parameters. Each multiple is chosen to cancel one of those parts.
"""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from prml_sym.symbolic.analysis import Analysis
from prml_sym.symbolic.atoms.sums import SUM
from prml_sym.symbolic.atoms.symbols import SYMBOL
from prml_sym.symbolic.context.lowering import Lowering
from prml_sym.symbolic.form.budget import Budget, Undefined, Unsupported
from prml_sym.symbolic.form.factoring import lowest_terms, reciprocal
from prml_sym.symbolic.form.polynomial import NEGATIVE, NONNEGATIVE, POSITIVE, Atom, Monomial, Poly
from prml_sym.symbolic.optimisation.task import Offer, Task
from prml_sym.symbolic.order.order import Order
from prml_sym.symbolic.order.search import Search
from prml_sym.symbolic.problem import ProofProblem
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q
from prml_sym.terms.iterates import is_order, recurring
from prml_sym.terms.node import Key
from prml_sym.terms.optimisation import Regularity

_DEEPEST, _FEW_OFFERS = 4, 4
_FOR_A_REST, _FOR_A_SIGN, _FOR_AN_OFFER = 4_000, 1_000, 3_000
Parts = dict[Monomial, Poly]


def is_background(fact: t.Fact) -> bool:
    """It is not used through offers."""
    is_pointwise = len([each for each in q.quantifiers(fact) if each.domain == t.Space()]) > 0
    is_sign = isinstance(body := q.unquantified(fact), t.Relation) and not body.right.free
    is_offered = is_order(fact) and not is_sign and (is_pointwise or q.contains(fact, t.Derivative))
    return not (isinstance(q.unquantified(fact), Regularity) or recurring(fact) or is_offered)


def combined(task: Task, budget: Budget) -> list[t.Fact] | None:
    """The assumptions that a proof of the task's goal uses; None if none is found."""
    problem = ProofProblem([fact for fact in task.assumptions if is_background(fact)], budget, Analysis)
    goal = task.goal
    for side in q.sides(goal if task.given is None else task.given) or ():
        problem.scope().matrix(side)  # To learn what it needs in order to be defined.
    strict = replace(problem.scope(), shows_needs=True)
    scope = problem.scope() if task.given is None else strict
    gap = scope.matrix(goal.left) - scope.matrix(goal.right)
    if goal.sign == "=" and (not task.offers or not gap.is_scalar):
        found: list[Offer] | None = [] if all(map(problem.is_zero, gap.entries())) else None
    else:
        search = _Combination(problem, task, strict)
        turns = (1, -1) if goal.sign == "=" else (1,) if ">" in goal.sign else (-1,)
        found = []
        for turn in turns:
            more = search.proves(gap.cell * turn, strict="=" not in goal.sign)
            if more is None:
                return None
            found += more
    if found is None or problem.is_contradictory:
        return None
    return [*task.used, *(source for offer in found for source in offer.sources), *problem.knowledge.used]


class _Combination:
    def __init__(self, problem: ProofProblem, task: Task, scope: Lowering) -> None:
        self.problem, self.ring = problem, problem.ring
        order = problem.theory
        assert isinstance(order, Order)
        self.search = Search(problem, problem.equations, order.tactics, order.measures, 5)
        symbols = q.symbols_in(task.goal, *(offer.fact for offer in task.offers))
        self.varying = {key for key, each in symbols.items() if key.arguments or not each.scalar}
        self.varying |= {key for fact in task.assumptions for key in recurring(fact)}
        self.varying |= {
            key for part in task.goal.walk() if isinstance(part, t.Sum) for key in part.free if key.indices
        }
        self.varying |= _points(task)
        self.offers: dict[Poly, tuple[Offer, Parts]] = {}
        for offer in task.offers:
            with self.ring.budget.attempt(_FOR_AN_OFFER), suppress(Undefined, Unsupported):
                fact = offer.fact
                if poly := (scope.scalar(fact.left) - scope.scalar(fact.right)) * (
                    1 if ">" in fact.sign else -1
                ):
                    self.offers.setdefault(poly, (offer, self._parts(poly)))
        self.tried: set[Poly] = set()

    def _varies(self, atom: Atom) -> bool:
        return not Poly(self.ring, {((atom, 1),): 1}).symbols.isdisjoint(self.varying)

    def _parts(self, poly: Poly) -> Parts:
        parts = {part: lowest_terms(size) for part, size in poly.grouped(self._varies).items()}
        return {part: size for part, size in parts.items() if size}

    def _shows(self, poly: Poly, work: int, strict: bool = False) -> bool:
        with self.ring.budget.attempt(work):
            return self.search.shows_rest(poly, strict)
        return False

    def proves(self, goal: Poly, *, strict: bool) -> list[Offer] | None:
        self.tried.clear()
        layer: list[tuple[Poly, list[Poly]]] = [(goal, [])]
        for _ in range(_DEEPEST + 1):
            following = []
            for rest, chosen in layer:
                parts = self._parts(rest)
                if self._may_be_done(parts) and self._shows(self._whole(parts), _FOR_A_REST, strict):
                    return [self.offers[each][0] for each in chosen]
                if len(chosen) == 1 and self.search.equations and not strict and self.search.is_zero(rest):
                    return [self.offers[chosen[0]][0]]
                following.append((rest, parts, chosen))
            layer = [step for each in following for step in self._steps(*each)]
            if not layer:
                break
        if len(self.offers) <= _FEW_OFFERS:
            with self.search.supposing(NONNEGATIVE, *self.offers):
                if self._shows(goal, self.ring.budget.left // 2, strict):
                    return [offer for offer, _ in self.offers.values()]
        return None

    def _whole(self, parts: Parts) -> Poly:
        return self.ring.total(Poly(self.ring, {part: 1}) * size for part, size in parts.items())

    def _signs(self, part: Monomial) -> int:
        return self.problem.knowledge.signs(Poly(self.ring, {part: 1}))

    def _is_value(self, part: Monomial) -> bool:
        """A number of either sign that is no inner product. No square can make up for it."""
        is_single = len(part) == 1 and part[0][1] == 1 and bool(self._signs(part) & NEGATIVE)
        return is_single and (self.ring.open(part[0][0]).kind is SYMBOL or self._is_sum_of_values(part))

    def _is_sum_of_values(self, part: Monomial) -> bool:
        view = self.ring.open(part[0][0])
        return view.kind is SUM and all(len(m) == 1 and m[0][1] == 1 for m in view.operand.terms)

    def _may_be_done(self, parts: Parts) -> bool:
        knowledge = self.problem.knowledge
        squares = [size for part, size in parts.items() if not self._signs(part) & NEGATIVE]
        if any(not knowledge.signs(size) & POSITIVE for size in squares):
            return False
        return not any(map(self._is_value, parts)) and (bool(squares) or not parts)

    def _steps(self, rest: Poly, parts: Parts, chosen: list[Poly]) -> Iterator[tuple[Poly, list[Poly]]]:
        """A value has to go, so only the ways to cancel one of them are tried."""
        options = {
            part: [poly for poly, (_, own) in self.offers.items() if part in own and poly not in chosen]
            for part in parts
            if part
        }
        if values := [part for part in options if self._is_value(part)]:
            pivots = [min(values, key=lambda part: len(options[part]))]
        else:
            pivots = list(options) if len(chosen) < _DEEPEST - 1 else []
        for part in pivots:
            for poly in options[part]:
                self.ring.budget.spend(len(poly.terms))
                size = self.offers[poly][1][part]
                if not self.problem.knowledge.is_nonzero(size):
                    continue
                multiple = lowest_terms(parts[part] * reciprocal(size))
                if self._is_not_negative(multiple) and (less := rest - multiple * poly) not in self.tried:
                    self.tried.add(less)
                    yield less, [*chosen, poly]

    def _is_not_negative(self, multiple: Poly) -> bool:
        signs = self.problem.knowledge.signs(multiple)
        return not signs & NEGATIVE or (bool(signs & POSITIVE) and self._shows(multiple, _FOR_A_SIGN))


def _points(task: Task) -> set[Key]:
    """The scalars that stand where a vector might: as a function's whole argument."""
    calls = (part for part in task.goal.walk() if isinstance(part, t.Symbol) and part.arguments)
    return {each.key for call in calls for each in call.arguments if isinstance(each, t.Symbol)}
