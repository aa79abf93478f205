"""Moving a freshly drawn point until it satisfies every assumption.

A broken inequality is repaired by drawing its numbers again, or else is solved as an equation with some
room. Equations are solved exactly where they are linear in some cells, and otherwise by Newton's method.
Whatever was done, a point is accepted only after a whole pass in which every assumption was seen to hold.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from flint import arb, fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import Imprecise, NoValue, Undefined, meter
from prml_sym.numeric.arithmetic.matrices import Value
from prml_sym.numeric.arithmetic.scalars import ZERO, exact_integer, may_be_zero, nearby_rational
from prml_sym.numeric.evaluate import facts
from prml_sym.numeric.evaluate.scope import ROOT, Bound, Scope, index_binding
from prml_sym.numeric.evaluate.vocabulary import Quantifiers, Vocabulary
from prml_sym.numeric.sample import distributions, tolerance
from prml_sym.numeric.sample.distributions import Allowed, Regime
from prml_sym.numeric.sample.equations import Equation, Linearisation, solve_linearly, step_once
from prml_sym.numeric.sample.newton import solve_by_newton
from prml_sym.numeric.sample.plan import Condition, inverse_of
from prml_sym.numeric.sample.point import Cell, Point, PointReader
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

MAX_PASSES = 6
REDRAWS = 24
LUCKY_DRAWS = 12
POINTWISE_TESTS = 6
_TEST_REGIMES = (Regime(()), Regime((), "spread"), Regime((), "positive"))


class Unsatisfied(NoValue):
    """No way was found to satisfy the assumptions from this start."""


def satisfy(point: Point, unchecked: Sequence[Condition] | None = None) -> bool:
    """Says whether the point had to move. Conditions that are not `unchecked` are known to hold."""
    solver, conditions = _Solver(point), point.plan.conditions
    try:
        if solver.pass_is_clean(conditions if unchecked is None else unchecked):
            return False
        if not any(solver.pass_is_clean(conditions) for _ in range(MAX_PASSES)):
            raise Unsatisfied
        return True
    except Imprecise:
        if solver.used_newton:  # It has run into a boundary, and would do so at any precision.
            raise Unsatisfied from None
        raise


class _Solver:
    def __init__(self, point: Point) -> None:
        self.point = point
        self.used_newton = False
        self.solved: list[Equation] = []
        self.held: set[Cell] = set()
        """The cells that the solved equations read."""
        self.guards: list[tuple[t.Fact, Scope]] = []
        """Inequalities that hold and that a solution must not break."""

    def pass_is_clean(self, conditions: Sequence[Condition]) -> bool:
        point, self.guards = self.point, []
        clean, readers = True, (PointReader(point), PointReader(point))
        by_tolerance: list[tuple[t.Fact, Scope]] = []
        for condition in conditions:
            # Only what is said of particular members widens the window, or it would grow for ever.
            reader = readers[condition.is_finite]
            scopes = list(self._instances(reader, condition))
            broken = []
            for scope in scopes:
                reader.by_tolerance = False
                if not self._holds(reader, condition, scope):
                    broken.append(scope)
                elif reader.by_tolerance and not condition.hinted:
                    point.by_tolerance = True
                    if all(equation.relation is not condition.body for equation in self.solved):
                        by_tolerance.append((condition.body, scope))
            point.estimated |= reader.estimated
            if condition.is_finite and point.widen(reader.indices_used):
                clean = False
            if broken:
                self._repair(condition, broken)
                clean, readers = False, (PointReader(point), PointReader(point))
            is_bound = condition.hinted and not isinstance(condition.body, t.Definite)
            if not (condition.is_equation or is_bound or condition.is_pointwise):
                self.guards += [(condition.body, scope) for scope in scopes]
        if clean:
            if by_tolerance and not (
                self.used_newton or point.estimated or tolerance.are_sharp(point, by_tolerance)
            ):
                raise Imprecise("an assumption may hold only to within rounding")
            earlier = [] if conditions is point.plan.conditions else point.sightings
            point.sightings = [*earlier, *readers[True].sightings()]
        return clean

    def _instances(self, reader: PointReader, condition: Condition) -> Iterator[Scope]:
        tests = (2 if condition.hinted else POINTWISE_TESTS) if condition.is_pointwise else 1
        for test in range(tests):
            yield from self._scopes(reader, condition, condition.quantifiers, ROOT, _TEST_REGIMES[test % 3])

    def _scopes(
        self,
        reader: PointReader,
        condition: Condition,
        quantifiers: Quantifiers,
        scope: Scope,
        regime: Regime,
    ) -> Iterator[Scope]:
        if not quantifiers:
            meter.charge(1)
            yield scope
            return
        variable, domain = quantifiers[0]
        if facts.is_continuous(domain):
            elements = [Bound(self._test_value(reader, variable, domain, scope, regime))]
        elif facts.is_endless(domain):
            elements = self._in_window(reader, condition, domain, scope)
        else:
            elements = list(facts.elements(reader, domain, scope))
        for element in elements:
            yield from self._scopes(
                reader, condition, quantifiers[1:], scope.with_index(variable.key, element), regime
            )

    def _in_window(
        self, reader: PointReader, condition: Condition, domain: t.Domain, scope: Scope
    ) -> list[Bound]:
        indices: Iterable[int] = sorted(self.point.window)
        if moved := moved_indices(reader.vocabulary, condition.body):
            ends = min(indices), max(indices)
            reach = max(_reach(index, ends) for index in moved)
            meter.require(ends[1] - ends[0] + 2 * reach)
            indices = range(ends[0] - reach, ends[1] + reach + 1)
        inside = [n for n in indices if facts.contains(reader, domain, fmpq(n), scope)]
        return [
            index_binding(n)
            for n in inside or [reader.integer(end, scope) for _, end in facts.ends_of(domain)]
        ]

    def _test_value(
        self, reader: PointReader, variable: t.Symbol, domain: t.Domain, scope: Scope, regime: Regime
    ) -> Value:
        size, allowed = reader.size(variable.shape, scope), Allowed()
        if isinstance(domain, t.Simplex):
            return self.point.draw_structured("simplex", variable.key, (), size)
        for comparison, end in facts.ends_of(domain.whole if isinstance(domain, t.Without) else domain):
            allowed.restrict(comparison, reader.scalar(end, scope))
        return matrices.tabulate(
            *size, lambda row, column: distributions.draw_real(self.point.random, regime, allowed)
        )

    def _holds(self, reader: PointReader, condition: Condition, scope: Scope) -> bool:
        try:
            return facts.holds(reader, condition.body, scope)
        except facts.OutOfRange:
            # An index with no stated range runs over just the entries that there are.
            return any(domain == t.INTEGERS for _, domain in condition.quantifiers)
        except Undefined:
            return False

    def _repair(self, condition: Condition, broken: list[Scope]) -> None:
        body = condition.body
        if condition.is_equation:
            assert isinstance(body, t.Relation)
            for scope in broken:
                self._redraw(condition, scope, until_defined=True)
            if self._solve([Equation(body, scope) for scope in broken]):
                return
        stubborn = [scope for scope in broken if not self._redraw(condition, scope)]
        if not stubborn:
            return
        if not isinstance(body, t.Relation) or body.sign in ("=", "!="):
            raise Unsatisfied
        random = self.point.random
        room = distributions.generic(random) / random.choice((2, 16)) * (1 if ">" in body.sign else -1)
        margins = (ZERO,) if 0 in facts.SIGNS[body.sign] and random.getrandbits(1) else (room, room / 1000)
        self.guards = [guard for guard in self.guards if guard[0] != body]
        if not any(self._solve([Equation(body, scope, margin) for scope in stubborn]) for margin in margins):
            raise Unsatisfied

    def _redraw(self, condition: Condition, scope: Scope, until_defined: bool = False) -> bool:
        point = self.point
        for _ in range(REDRAWS):
            reader = PointReader(point)
            try:
                if facts.holds(reader, condition.body, scope) or until_defined:
                    return True
            except Undefined:
                pass
            cells = [
                cell for cell in reader.read if cell not in self.held and not point.plan.is_size(cell.key)
            ]
            if all(point.plan.is_size(cell.key) for cell in reader.read) and condition.is_equation:
                cells = list(reader.read)
            if condition.is_equation and not until_defined:
                cells = [cell for cell in cells if point.allowed[cell].discrete]
            if not cells:
                break
            counts = [
                cell for cell in cells if point.allowed[cell].integer and not point.allowed[cell].choices
            ]
            if counts and condition.is_equation and not until_defined:
                self._share_out(condition.body, scope, counts)
                cells = [cell for cell in cells if cell not in counts]
            for cell in [cell for cell in cells if point.random.getrandbits(1)] or cells:
                point.forget(cell)
        if until_defined:
            raise Unsatisfied
        return False

    def _share_out(self, equation: t.Fact, scope: Scope, counts: list[Cell]) -> None:
        """Draw small integers, and give one of them the value that solves the equation if that is linear."""
        assert isinstance(equation, t.Relation)
        point, gaps = self.point, []
        for cell in counts:
            lower, upper = distributions.integer_ends(point.allowed[cell])
            value = (lower or 0) + point.random.choice((0, 0, 1, 1, 2))
            point.values[cell] = fmpq(value if upper is None else min(value, upper))
        last = point.random.choice(counts)
        drawn = point.values[last]
        with suppress(Undefined):
            for step in (0, 1):
                point.values[last] = drawn + step
                gaps.append(Equation(equation, scope).residuals(PointReader(point))[0])
        is_sloped = len(gaps) == 2 and gaps[0] != gaps[1]
        solution = drawn + gaps[0] / (gaps[0] - gaps[1]) if is_sloped else drawn
        fits = exact_integer(solution) is not None and point.allowed[last].admits(solution)
        point.values[last] = solution if fits else drawn

    def _guards_hold(self) -> bool:
        return self._are_true(self.guards)

    def _all_hold(self, equations: list[Equation]) -> bool:
        return self._are_true([(equation.relation, equation.scope) for equation in equations])

    def _are_true(self, instances: list[tuple[t.Fact, Scope]]) -> bool:
        reader = PointReader(self.point)
        try:
            return all(facts.holds(reader, fact, scope) for fact, scope in instances)
        except (Undefined, Imprecise):
            return False

    def _solve(self, equations: list[Equation]) -> bool:
        if self._solve_stationary(equations) or self._solve_linearly(equations):
            return True
        before = dict(self.point.values), list(self.solved), set(self.held)
        # A recurrence is linear in its newest member, one instance at a time.
        if len(equations) > 1 and all(self._solve_linearly([equation]) for equation in equations):
            return True
        self.point.values, self.solved, self.held = dict(before[0]), before[1], before[2]
        read = Linearisation(self.point, equations)
        if not self.point.regime.is_generic and self._solve_by_luck(equations, read.cells):
            self.solved += equations
            self.held.update(read.read)
            return True
        self.point.values = dict(before[0])
        with_room = [e for e in self.solved + equations if e.relation.sign != "="]
        if read.cells and solve_by_newton(self.point, self._all_equations() + with_room, self._guards_hold):
            self.solved += equations
            self.held.update(read.read)
            self.used_newton = True
            self._round_off()
            return True
        self.point.values = before[0]
        return False

    def _solve_by_luck(self, equations: list[Equation], cells: list[Cell]) -> bool:
        """Among a few small numbers a root is often hit by chance, and it can be checked by hand."""
        for _ in range(LUCKY_DRAWS):
            for cell in cells:
                if cell not in self.held:
                    self.point.forget(cell)
            if self._all_hold(equations) and self._guards_hold():
                return True
        return False

    def _round_off(self) -> None:
        """Make a root exact if it is rational."""
        found = self.point.values
        exact = {cell: nearby_rational(value, 1000) for cell, value in found.items() if type(value) is arb}
        if all(may_be_zero(value - found[cell]) for cell, value in exact.items()):
            self.point.values = found | exact

    def _solve_stationary(self, equations: list[Equation]) -> bool:
        """A gradient is often linear in its own variable, perhaps after multiplying by that variable."""
        point, relation = self.point, equations[0].relation
        if relation.sign != "=" or (variable := _stationary_variable(relation)) is None:
            return False
        (varied, x), residual = variable, relation.left - relation.right
        is_square = x.shape[0] == x.shape[1] and residual.shape == x.shape
        before = dict(point.values)
        for form in (residual, x * residual * x, x * residual) if is_square else (residual,):
            cleared = t.Relation("=", form, t.Zero(form.shape))
            forms = [equation._replace(relation=cleared) for equation in equations]
            system = Linearisation(point, forms, lambda cell: cell.key == varied and self._is_loose(cell))
            if step_once(system) and self._all_hold(self.solved + equations) and self._guards_hold():
                self.solved += equations
                self.held.update(system.read)
                return True
            point.values.update(before)
        return False

    def _is_loose(self, cell: Cell) -> bool:
        """A linear step would spoil an orthonormal matrix, which only Newton's method can keep so."""
        return self.point.allowed[cell].structure != "orthonormal"

    def _solve_linearly(self, equations: list[Equation]) -> bool:
        """By cells that no solved equation reads if possible, and otherwise together with those equations.

        Functions and their arguments are costly to move, so they are left alone at first.
        """
        point, wanted = self.point, _unknowns_of(equations[0].relation)
        for fixed in (point.plan.function_keys, frozenset[Key]()):
            for others, held in (([], self.held), (self.solved, set[Cell]())):
                movable = partial(self._is_movable, fixed, held)
                system = Linearisation(point, others + equations, movable, bends=True)
                if solve_linearly(system, wanted, self._guards_hold):
                    self.solved += equations
                    self.held.update(system.read)
                    return True
                if self.held.isdisjoint(system.read):
                    break
            if not any(cell.key in fixed for cell in system.read):
                break
        return False

    def _is_movable(self, fixed: frozenset[Key], held: set[Cell], cell: Cell) -> bool:
        return cell.key not in fixed and cell not in held and self._is_loose(cell)

    def _all_equations(self) -> list[Equation]:
        reader = PointReader(self.point)
        return [
            Equation(condition.body, scope)
            for condition in self.point.plan.conditions
            if condition.is_equation and isinstance(condition.body, t.Relation)
            if not (condition.is_pointwise and condition.hinted)
            for scope in self._instances(reader, condition)
        ]


@lru_cache(maxsize=1024)
def _stationary_variable(relation: t.Relation) -> tuple[Key, t.Term] | None:
    """That of a gradient or, if one is written out, the matrix whose inverse it holds."""
    if isinstance(relation.left, t.Derivative):
        return relation.left.symbol.key, relation.left.variable
    inverted = (inverse_of(part) for part in relation.walk() if isinstance(part, t.Term))
    fitting = (x for x in inverted if isinstance(x, t.Symbol) and x.shape == relation.left.shape != t.SCALAR)
    return next(((x.key, x) for x in fitting if x.free <= relation.free), None)


@lru_cache(maxsize=1024)
def _unknowns_of(relation: t.Relation) -> frozenset[Key]:
    """The symbols that an equation seems to be about: those it differentiates by, or has alone on a side."""
    varied = (part.symbol for part in relation.walk() if isinstance(part, t.Derivative))
    alone = (side for side in (relation.left, relation.right) if isinstance(side, t.Symbol))
    return frozenset(symbol.key for symbol in (*varied, *alone))


@lru_cache(maxsize=1024)
def moved_indices(vocabulary: Vocabulary, body: t.Fact) -> tuple[t.Term, ...]:
    """Indices such as n + 1 or 2n, by which an instance speaks of members other than its own."""
    indices = (i for part in vocabulary.reached([body]) if isinstance(part, t.Symbol) for i in part.indices)
    return tuple(index for index in indices if index.free and not isinstance(index, t.Symbol))


def _reach(index: t.Term, window: tuple[int, int]) -> int:
    """How far outside the window an instance may lie and still speak of a member inside it."""
    offset = sum(int(abs(part.value)) for part in index.walk() if isinstance(part, t.Number))
    is_shift = (
        isinstance(index, t.Add)
        and len(index.free) == 1
        and any(isinstance(p, t.Symbol) for p in index.terms)
    )
    return offset if is_shift else offset + 2 * max(map(abs, window))
