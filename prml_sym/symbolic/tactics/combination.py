"""Reduces a normal form by equations: by rewriting their heaviest terms, or by a search for multipliers."""

from __future__ import annotations

import heapq
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from prml_sym.symbolic.atoms.rewriting import rebuilt, rewrite
from prml_sym.symbolic.atoms.sums import SUM
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import Monomial, Poly, View
from prml_sym.symbolic.tactics.matching import Pattern, flattened, multiples, patterns, weight
from prml_sym.terms.nodes import Fact

MOST_REWRITES = 400
EXTRA_DEGREE = 2

Sources = frozenset[Fact]


def heaviest(equations: Iterable[Known]) -> list[Pattern]:
    """For each equation its heaviest term, if no other term weighs the same. Light rules come first."""
    found = (terms[0] for terms in map(patterns, equations) if terms and _leads(terms))
    return sorted(found, key=lambda term: term.weight)


def _leads(terms: list[Pattern]) -> bool:
    return len(terms) == 1 or terms[0].weight > terms[1].weight


def rewritten(poly: Poly, rules: Sequence[Pattern], used: set[Fact]) -> Poly:
    """With each rule's term replaced by the rest of its equation, as often as a limit allows."""
    ring = poly.ring
    final: set[Monomial] = set()
    for _ in range(MOST_REWRITES if rules else 0):
        pending = [monomial for monomial in poly.terms if monomial not in final]
        if not pending:
            break
        pending.sort(key=lambda monomial: (weight(flattened(ring, monomial)), monomial), reverse=True)
        for monomial in pending:
            ring.budget.spend(1 + len(rules) // 4)
            rows = (
                (rule, row) for rule in rules for row in multiples(rule, monomial) if monomial in row.terms
            )
            if found := next(rows, None):
                rule, row = found
                poly -= row * Fraction(poly.terms[monomial], row.terms[monomial])
                used |= rule.equation.sources
                break
            final.add(monomial)
    return poly


def rewritten_throughout(poly: Poly, rules: Sequence[Pattern], used: set[Fact]) -> Poly:
    """Inside atoms and denominators too."""
    needs = {frozenset[object]().union(*(head.symbols for head in rule.heads)) for rule in rules}

    def step(part: Poly) -> Poly:
        return rewritten(part, rules, used)

    def build(view: View) -> Poly:
        return step(rebuilt(view)) if view.kind is SUM else rebuilt(view)

    return rewrite(poly, lambda atom: any(need <= atom[0].symbols for need in needs), build, step)


class RowSpace:
    """Rows known to be 0, in echelon form."""

    def __init__(self) -> None:
        self.rows: dict[Monomial, tuple[int, Poly, Sources]] = {}

    def remainder(self, poly: Poly, sources: Sources) -> tuple[Poly, Sources]:
        while pivots := [monomial for monomial in poly.terms if monomial in self.rows]:
            pivot = min(pivots, key=lambda monomial: self.rows[monomial][0])
            _, row, more = self.rows[pivot]
            poly, sources = poly - row * poly.terms[pivot], sources | more
        return poly, sources

    def add(self, row: Poly, sources: Sources) -> None:
        row, sources = self.remainder(row, sources)
        if row:
            pivot = max(row.terms, key=lambda monomial: (weight(flattened(row.ring, monomial)), monomial))
            self.rows[pivot] = (len(self.rows), row.over(row.terms[pivot]), sources)


def combination(goal: Poly, equations: Sequence[Known], tidy: Callable[[Poly], Poly]) -> Sources | None:
    """If `goal` is found to be a sum of multiples of the equations, the sources of those.

    Multiples are made for the monomials met so far, lightest first. `tidy` must keep values.
    """
    ring = goal.ring
    terms = [term for equation in equations for term in patterns(equation)]
    closed = [equation for equation in equations if not equation.variables]
    queue: list[tuple[float, Monomial]] = []
    seen: set[Monomial] = set()
    span, sources = RowSpace(), Sources()

    def degree(monomial: Monomial) -> float:
        return float(weight(flattened(ring, monomial))[0])

    def meet(poly: Poly, depth: float) -> None:
        for monomial in poly.terms.keys() - seen:
            seen.add(monomial)
            if degree(monomial) <= limit:
                heapq.heappush(queue, (depth + degree(monomial) / limit, monomial))

    polys = (goal, *(equation.poly for equation in equations))
    limit = max(degree(monomial) for poly in polys for monomial in poly.terms) + EXTRA_DEGREE
    meet(goal, 0)
    for equation in closed:
        span.add(equation.poly, equation.sources)
        meet(equation.poly, 1)
    while True:
        goal, sources = span.remainder(goal, sources)
        if not goal or not queue:
            return None if goal else sources
        depth, monomial = heapq.heappop(queue)
        ring.budget.spend(1 + len(terms) // 4)
        for term in terms:
            for row in map(tidy, multiples(term, monomial)):
                span.add(row, term.equation.sources)
                meet(row, int(depth) + 1)
