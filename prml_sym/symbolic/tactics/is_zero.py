"""Decides that a normal form is 0, by ever costlier means, each with its own share of the work.

First come the rewritings that need no assumed equation. Then the goal is sought as a combination of the
equations; then symbols are eliminated, and consequences of the equations drawn; last come the splitting of
ranges, cases, and induction. A failure shows nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from prml_sym.symbolic.atoms.inverses import DETERMINANT, INVERSE, ROOT, inverse
from prml_sym.symbolic.atoms.rewriting import refreshed, replace_atom
from prml_sym.symbolic.atoms.similarity import with_determinants_rotated, with_inverses_rotated
from prml_sym.symbolic.form.factoring import GROUP, together
from prml_sym.symbolic.form.known import Known
from prml_sym.symbolic.form.polynomial import ZERO, Poly
from prml_sym.symbolic.tactics import cases, equations, indirect, rewrites, spectral
from prml_sym.symbolic.tactics.combination import combination, heaviest, rewritten, rewritten_throughout
from prml_sym.symbolic.tactics.elimination import Solution, solutions, system_solutions
from prml_sym.symbolic.tactics.reduction import as_logarithms, cancelled, inverse_equations, numerator, tidied
from prml_sym.terms.nodes import Fact

if TYPE_CHECKING:
    from prml_sym.symbolic.problem import ProofProblem

QUICK, MODERATE, THOROUGH = 2_500, 25_000, 120_000
MOST_DEPTH = 7
FEW_EQUATIONS = 3
MOST_ELIMINATIONS = 40
ROUNDS_OF_CONSEQUENCES = 2


@dataclass(frozen=True)
class Goal:
    """`poly` is to be shown 0, given `known`. `sources` are the assumptions that brought it to this form."""

    poly: Poly
    known: tuple[Known, ...] = ()
    sources: frozenset[Fact] = frozenset()
    depth: int = 0


class ZeroTest:
    def __init__(self, problem: ProofProblem) -> None:
        self.problem = problem
        self.ring = problem.ring
        self.knowledge = problem.knowledge
        self.spent: set[Known] = set()
        """Equations that have been solved, and are kept for the members that the solution did not reach."""

    def is_plainly_zero(self, poly: Poly) -> bool:
        """With no assumed equation and no cases."""
        return self._tries(THOROUGH, self._by_itself, Goal(poly.renamed(self.ring.off_axes(poly))))

    def decide(self, poly: Poly) -> bool:
        if self.is_plainly_zero(poly):
            return True
        poly = poly.renamed(self.ring.off_axes(poly))
        if not self.problem.has_equations:
            return self._tries(self.ring.budget.left, self._by_parts, Goal(poly))
        for form in (poly, *self.problem.theory.reformulations(poly)):
            if self._tries(self.ring.budget.left, self._with_equations, Goal(form, self._assumed())):
                return True
        return False

    def forms(self, poly: Poly) -> list[Poly]:
        """Forms with the same value, for a question of sign. The assumptions behind them count as used."""
        poly = poly.renamed(self.ring.off_axes(poly))
        found = [poly]
        with self.ring.budget.attempt(THOROUGH):
            found.append(tidied(poly))
            if self.problem.has_equations:
                goal = Goal(found[-1], self._assumed())
                for goal in (self._rewritten(goal), self._rewritten(self._eliminated(goal))):  # noqa: B020
                    found.append(tidied(goal.poly))
                    self.knowledge.used |= goal.sources
        return list(dict.fromkeys(found))

    def differs(self, cells: Sequence[Poly]) -> bool:
        """Whether some cell is found not to be 0: if all were, solving for a symbol would break a fact."""
        known = list(self._assumed())
        with self.ring.budget.attempt(MODERATE), self.knowledge.supposing():
            for cell in cells:
                names = self.ring.off_axes(cell)
                known += equations.written_out(
                    equations.plain(Known(cell.renamed(names), ZERO, tuple(names.values())))
                )
            return self._is_done(self._eliminated(Goal(self.ring.one, _distinct(known), depth=1)))
        return False

    def _assumed(self) -> tuple[Known, ...]:
        found: list[Known] = []
        for equation in self.problem.equations:
            with self.ring.budget.attempt(MODERATE):
                plain = equations.plain(equation)
                for form in (plain, *equations.without_exceptions(plain)):
                    found += equations.written_out(form)
        return _distinct(found)

    def _tries(self, work: int, method: Callable[[Goal], bool], goal: Goal) -> bool:
        with self.ring.budget.attempt(work):
            return method(goal)
        return False

    def _is_done(self, goal: Goal) -> bool:
        if not goal.poly:
            self.knowledge.used |= goal.sources
        return not goal.poly

    def _whole(self, goal: Goal) -> bool:
        if self._tries(THOROUGH, self._by_itself, goal):
            return True
        return self._with_equations(goal) if goal.known else self._by_parts(goal)

    def _by_itself(self, goal: Goal) -> bool:
        """With no assumed equation."""
        memo, place = self.knowledge.memo, ("not 0 by itself", goal.poly)
        if place in memo:
            return False
        has_room = self.ring.budget.left >= MODERATE
        if any(self._is_done(replace(goal, poly=poly)) for poly in self._equivalents(goal.poly)):
            return True
        if has_room:
            memo[place] = True
        return False

    def _equivalents(self, poly: Poly) -> Iterator[Poly]:
        """Forms that are 0 just if `poly` is."""
        yield together(poly)[0]
        yield (reduced := numerator(poly))
        if (halved := rewrites.with_gammas_halved(reduced)) != reduced:
            yield numerator(halved)
        if GROUP in reduced.kinds:
            yield numerator(rewrites.with_fractions_added(poly))
        if DETERMINANT in poly.kinds:
            yield (reduced := numerator(with_determinants_rotated(reduced)))
        if not poly.kinds.isdisjoint((INVERSE, ROOT)):
            yield (short := cancelled(reduced))
            if (rotated := with_inverses_rotated(short)) != short:
                yield self._searched(cancelled(numerator(rotated)))
            yield from map(self._searched, islice(self._without_outer_inverses(short), 4))
        yield from map(numerator, self.problem.theory.reformulations(poly))

    def _searched(self, poly: Poly) -> Poly:
        """0 if a short search finds that it follows from what inverses satisfy."""
        return self.ring.zero if poly and self._tries(2 * QUICK, self._by_combination, Goal(poly)) else poly

    def _without_outer_inverses(self, poly: Poly) -> Iterator[Poly]:
        """A matrix goal multiplied by the matrices whose inverses stand at its ends."""
        for variable in self.knowledge.unpinned(poly.variables):
            for _ in range(2):
                units = [unit for unit in equations.first_units(poly, variable) if INVERSE.operand(unit)]
                if units:
                    unit = max(units, key=lambda unit: len(unit.cell.symbols))
                    poly = cancelled(equations.multiplied(poly, variable, inverse(unit)))
                    yield poly

    def _with_equations(self, goal: Goal) -> bool:
        if len(goal.known) <= FEW_EQUATIONS and self._tries(QUICK, self._by_combination, goal):
            return True
        if goal.depth <= 1 and self._tries(MODERATE, self._by_basis, goal):
            return True
        reduced = goal
        with self.ring.budget.attempt(THOROUGH):
            reduced = self._eliminated(goal)
        if reduced.poly != goal.poly and self._tries(THOROUGH, self._by_itself, reduced):
            return True
        if self._tries(THOROUGH, self._by_consequences, reduced):
            return True
        if reduced != goal and self._tries(MODERATE, self._by_combination, goal):
            return True
        if (
            (logarithms := as_logarithms(numerator(reduced.poly))) is not None
            and goal.depth < MOST_DEPTH
            and self._tries(MODERATE, self._whole, replace(reduced, poly=logarithms, depth=MOST_DEPTH))
        ):
            return True
        others = chain(indirect.as_squared_norm(goal.poly), indirect.nonzero_multiples(goal.poly))
        with self.ring.budget.attempt(MODERATE):
            if any(self._tries(QUICK, self._by_combination, replace(goal, poly=other)) for other in others):
                return True
        return self._by_parts(reduced)

    def _by_combination(self, goal: Goal) -> bool:
        poly = numerator(goal.poly)
        known = [*self._specialised(goal), *inverse_equations(poly, *(known.poly for known in goal.known))]
        if not poly or not known:
            return self._is_done(replace(goal, poly=poly))
        sources = combination(poly, known, rewrites.on_finite_values)
        return sources is not None and self._is_done(Goal(self.ring.zero, (), goal.sources | sources))

    def _specialised(self, goal: Goal) -> tuple[Known, ...]:
        targets = equations.all_subscripts([goal.poly, *(known.poly for known in goal.known)])
        targets += equations.whole_numbers(goal.poly) if any(k.variables for k in goal.known) else []
        special = (instance for known in goal.known for instance in equations.instances(known, targets))
        return _distinct([*goal.known, *special])

    def _rewritten(self, goal: Goal) -> Goal:
        used = set(goal.sources)
        poly = rewritten_throughout(goal.poly, heaviest(self._specialised(goal)), used)
        return replace(goal, poly=poly, sources=frozenset(used))

    def _by_consequences(self, goal: Goal) -> bool:
        for _ in range(ROUNDS_OF_CONSEQUENCES + 1):
            if not goal.known:
                return False
            if self._tries(MODERATE, lambda goal: self._by_itself(self._rewritten(goal)), goal):
                return True
            if self._tries(MODERATE // 2, self._by_combination, goal):
                return True
            if DETERMINANT in goal.poly.kinds and self._tries(MODERATE, self._by_rotation, goal):
                return True
            richer = replace(goal, known=self._consequences(goal))
            if set(richer.known) == set(goal.known):
                return False
            if self._tries(QUICK, self._by_combination, richer):
                return True
            goal = self._eliminated(richer)
            if goal.poly != richer.poly and self._tries(MODERATE, self._by_itself, goal):
                return True
        return False

    def _by_rotation(self, goal: Goal) -> bool:
        """Inside a determinant, the two ends of a product may meet in an equation."""
        used = set(goal.sources)
        rules = heaviest(goal.known)
        poly = with_determinants_rotated(goal.poly, lambda cell: rewritten(cell, rules, used))
        return self._by_itself(Goal(poly, (), frozenset(used)))

    def _by_basis(self, goal: Goal) -> bool:
        """With an assumed orthonormal basis of the whole space."""
        for basis, equation in spectral.orthogonal_matrices(goal.known):
            used = {*goal.sources, *equation.sources}
            complete = spectral.completeness(basis, equation)
            known = _distinct([*goal.known, *complete])
            poly = spectral.diagonalised(
                goal.poly, basis, partial(rewritten, rules=heaviest(known), used=used)
            )
            cancel = partial(rewritten, rules=heaviest(complete), used=used)
            solved = list(spectral.decompositions(basis, goal.known, cancel))
            if poly != goal.poly or solved:
                turned = Goal(poly, _distinct([*known, *solved]), frozenset(used), depth=2)
                if self._tries(MODERATE // 2, self._whole, turned):
                    return True
        return False

    def _consequences(self, goal: Goal) -> tuple[Known, ...]:
        """The equations with what follows from each, every one rewritten by those lighter than it."""
        rules = [equations.summed, equations.with_logarithms, equations.unit_multiples]
        rules += [equations.between_square_chains, equations.of_squares, equations.one_hot]
        found = list(goal.known)
        for equation in goal.known:
            for rule in rules:
                with self.ring.budget.attempt(QUICK):
                    found += map(equations.plain, rule(equation))
        found = list(_distinct(found))
        terms = heaviest([*goal.known, *inverse_equations(self.ring.one, *(known.poly for known in found))])
        for equation in list(found):
            with self.ring.budget.attempt(QUICK):
                used = set(equation.sources)
                poly = rewritten(equation.poly, [term for term in terms if term.equation != equation], used)
                if poly != equation.poly:
                    found.append(_renewed(equation, poly, frozenset(used)))
                if poly != equation.poly and equation not in goal.known:
                    found.remove(equation)
        return _distinct(found)

    def _eliminated(self, goal: Goal) -> Goal:
        for _ in range(MOST_ELIMINATIONS):
            solution = self._best_solution(goal) if goal.poly else None
            if solution is None:
                break
            sources = solution.equation.sources
            clash = solution.carry_facts_over()
            if clash is not None and goal.depth:
                return Goal(self.ring.zero, (), goal.sources | sources | clash.sources, goal.depth)
            kept = []
            for equation in (known for known in goal.known if known != solution.equation):
                with self.ring.budget.attempt(MODERATE):
                    poly = solution.applied(equation.poly)
                    same = poly == equation.poly
                    kept += [equation] if same else equations.written_out(_renewed(equation, poly, sources))
            poly = solution.applied(goal.poly)
            # Members that the solution does not reach may still occur, as inside a sum over more of them.
            if any(solution.key in other.symbols for other in (poly, *(known.poly for known in kept))):
                self.spent.add(solution.equation)
                kept.append(solution.equation)
            goal = Goal(
                poly,
                _distinct(kept),
                goal.sources | (sources if poly != goal.poly else frozenset()),
                goal.depth,
            )
        return goal

    def _best_solution(self, goal: Goal) -> Solution | None:
        polys = (goal.poly, *(known.poly for known in goal.known))
        buried = {key for poly in polys for key in cases.buried_symbols(poly)}

        def cost(solution: Solution) -> tuple[bool, bool, int]:
            value = solution.value
            has_denominator = any(e < 0 for monomial in value.terms for _, e in monomial)
            return value.constant is None and solution.key in buried, has_denominator, len(value.terms)

        for solver in (solutions, system_solutions):
            found = [s for known in reversed(goal.known) if known not in self.spent for s in solver(known)]
            if found:
                return min(found, key=cost)
        return None

    def _by_parts(self, goal: Goal) -> bool:
        if not goal.poly or goal.depth >= MOST_DEPTH:
            return self._is_done(goal)
        deeper = replace(goal, depth=goal.depth + 1)
        with self.ring.budget.attempt(MODERATE):
            for squared in indirect.with_roots_squared(goal.poly):
                if self._whole(replace(goal, poly=squared, depth=max(deeper.depth, MOST_DEPTH - 1))):
                    return True
        with self.ring.budget.attempt(MODERATE):
            if self._by_congruence(deeper):
                return True
        alternatives = cases.on_signs(goal.poly) or (cases.on_singularity(goal.poly) if goal.known else [])
        if alternatives:
            return all(self._in_case(deeper, case) for case in alternatives)
        if (
            INVERSE in goal.poly.kinds
            and not goal.known
            and self._tries(MODERATE, self._by_combination, goal)
        ):
            return True
        if (induction := cases.induction(goal.poly)) and self._tries(
            THOROUGH, self._by_induction(induction), deeper
        ):
            return True
        with self.ring.budget.attempt(MODERATE):
            filled = rewrites.with_tails_completed(goal.poly) if goal.known else goal.poly
            if filled != goal.poly and self._whole(replace(deeper, poly=filled, depth=MOST_DEPTH)):
                return True
        cuts = rewrites.cuts_of([goal.poly, *(known.poly for known in goal.known)])
        if (doubt := next(rewrites.doubtful_cuts(goal.poly, cuts), None)) is not None:
            return all(self._in_case(deeper, case) for case in cases.on_bound(doubt))
        poly = rewrites.cut_at(goal.poly, cuts) if len(cuts) > 2 else goal.poly
        known = [equations.restated(k, rewrites.cut_at(k.poly, cuts)) for k in goal.known if len(cuts) > 2]
        if poly == goal.poly and all(
            new.poly == old.poly for new, old in zip(known, goal.known, strict=False)
        ):
            return False
        return self._whole(replace(deeper, poly=poly, known=_distinct(known)))

    def _by_congruence(self, goal: Goal) -> bool:
        """Two values of one function are the same if its arguments are."""
        inner = replace(goal, depth=max(goal.depth, MOST_DEPTH - 2))
        for first, second, gaps in indirect.alike_functions(goal.poly):
            if all(self._tries(2 * QUICK, self._whole, replace(inner, poly=gap)) for gap in gaps):
                return self._whole(replace(goal, poly=replace_atom(goal.poly, first, second)))
        return False

    def _by_induction(self, induction: cases.Induction) -> Callable[[Goal], bool]:
        def method(goal: Goal) -> bool:
            goal = replace(goal, known=(), depth=max(goal.depth, MOST_DEPTH - 3))
            if not self._whole(replace(goal, poly=induction.first)):
                return False
            with self.knowledge.supposing(*induction.facts):
                before, after = induction.step()
                cuts = rewrites.cuts_of([before, after])
                before, after = rewrites.cut_at(before, cuts), rewrites.cut_at(after, cuts)
                if self._by_itself(replace(goal, poly=after - before)):
                    return True
                # If the goal is a - b with a not 0, it is enough that a and b grow by the same factor.
                old, new = equations.sides(before), equations.sides(after)
                if len(old) == len(new) == 2:
                    crossed = (
                        after * a - before * b for a in filter(self.knowledge.is_nonzero, old) for b in new
                    )
                    if not all(map(numerator, crossed)):
                        return True
                given = equations.plain(Known(before, ZERO))
                return self._by_itself(self._rewritten(replace(goal, poly=after, known=(given,))))

        return method

    def _in_case(self, goal: Goal, case: Known) -> bool:
        with self.knowledge.supposing(case):
            poly, equation = cases.in_case(goal.poly, case)
            known = [_renewed(known, refreshed(known.poly), frozenset()) for known in goal.known]
            return self._whole(replace(goal, poly=poly, known=_distinct([*known, *equation])))


def _renewed(equation: Known, poly: Poly, sources: frozenset[Fact]) -> Known:
    return equations.plain(replace(equation, poly=tidied(poly), sources=equation.sources | sources))


def _distinct(found: Sequence[Known]) -> tuple[Known, ...]:
    """Without 0 = 0, and without an equation that is another but for a number or its variables' names."""
    kept: dict[object, Known] = {}
    for equation in (equation for equation in found if equation.poly):
        ring = equation.poly.ring
        slots = {variable: slot for slot, variable in enumerate(equation.variables)}
        shape = equation.poly.renamed(slots)
        spans = tuple(ring.spans[variable] for variable in equation.variables)
        kept.setdefault((shape.over(shape.key[0][1]), spans), equation)
    return tuple(kept.values())
