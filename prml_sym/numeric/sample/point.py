"""A point: a number for every entry of every free symbol, drawn when it is first read."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

from flint import fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import Imprecise, Undefined, meter
from prml_sym.numeric.arithmetic.functions import reciprocal
from prml_sym.numeric.arithmetic.matrices import Size, Value, entries_of
from prml_sym.numeric.arithmetic.scalars import (
    HALF,
    ONE,
    ZERO,
    Dual,
    Layer,
    Scalar,
    bounded,
    nearby_rational,
    new_level,
    plain,
    slope_of,
)
from prml_sym.numeric.evaluate import facts
from prml_sym.numeric.evaluate.conditioning import outcome_count
from prml_sym.numeric.evaluate.evaluator import Evaluator, Indices
from prml_sym.numeric.evaluate.scope import ROOT, Bound, Scope
from prml_sym.numeric.sample import distributions, regular, smooth
from prml_sym.numeric.sample.distributions import Allowed, Regime
from prml_sym.numeric.sample.plan import Hint, Kind, Plan
from prml_sym.numeric.sample.regularities import FEATURES
from prml_sym.numeric.sample.smooth import Integrated
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, remembered

_STRUCTURES: tuple[Kind, ...] = ("definite", "semidefinite", "columns", "rows", "frame", "simplex")


_ANY, _POSITIVE = Allowed(), Allowed(ZERO)
Members = dict[tuple[Any, ...], tuple[Value, Sequence[Value]]]
"""Each value that was read, with its arguments, under a tuple that starts with its symbol's key."""


class Cell(NamedTuple):
    """One number of a point."""

    key: Key
    indices: Indices = ()
    outcome: int = 0
    row: int = 0
    column: int = 0
    part: str = ""
    """A function's coefficient, a subset's element or a probability; empty for an entry."""


@lru_cache(maxsize=4096)
def _cells(key: Key, indices: Indices, outcome: int, size: Size, symmetric: bool) -> tuple[Cell, ...]:
    return tuple(
        Cell(key, indices, outcome, j, i) if symmetric and i > j else Cell(key, indices, outcome, i, j)
        for i in range(size[0])
        for j in range(size[1])
    )


@lru_cache(maxsize=256)
def _form(kinds: tuple[Kind, ...]) -> tuple[Kind | None, bool]:
    """The structure that hints of these kinds give a matrix, and whether it is symmetric."""
    structure = next((kind for kind in _STRUCTURES if kind in kinds), None)
    return structure, any(kind in kinds for kind in ("symmetric", "definite", "semidefinite"))


@lru_cache(maxsize=4096)
def _coefficient(entry: Cell, name: str, coordinate: int) -> Cell:
    return entry._replace(part=f"{name}{coordinate}")


class Sighting(NamedTuple):
    """A free symbol's value, as an evaluation used it."""

    key: Key
    indices: Indices
    outcome: int
    arguments: Sequence[Value] | None
    """None for a function that was used as a whole: integrated or differentiated."""
    value: Value


class Point:
    def __init__(
        self, plan: Plan, integrated: Integrated, regime: Regime, seed: int, start: Mapping[Cell, Scalar]
    ) -> None:
        self.plan, self.integrated, self.regime = plan, integrated, regime
        self._seed = seed
        self._origin: Point | None = None
        self.values: dict[Cell, Scalar] = dict(start)
        self.allowed: dict[Cell, Allowed] = {}
        self.window = frozenset(range(1, max(regime.sizes) + 1))
        """The indices at which a fact about all integers is imposed."""
        self.estimated = self.by_tolerance = False
        """As for an evaluator. Only the assumptions count."""
        self.sightings: list[Sighting] = []
        """By the finite assumptions, when they were last seen to hold."""
        self.in_progress: set[Key] = set()
        self._deck: list[int] = []
        self._shared: dict[Key, Scalar] = {}
        self._frames: dict[tuple[Key, int], Value] = {}

    def continue_from(self, other: Point) -> None:
        """For a new point. The other must not be moved again."""
        self.values, self.allowed = dict(other.values), dict(other.allowed)
        self.window, self.estimated, self.by_tolerance = other.window, other.estimated, other.by_tolerance
        self._deck, self._shared, self._frames = list(other._deck), dict(other._shared), dict(other._frames)
        self.sightings = other.sightings
        self._origin = other

    @remembered
    def random(self) -> Random:
        """Made on first use, so that one that continues another's need not be seeded."""
        if self._origin is None:
            return Random(self._seed)
        random = Random.__new__(Random)
        random.setstate(self._origin.random.getstate())
        return random

    def widen(self, indices: Iterable[int]) -> bool:
        """Extend the window to cover these indices, and say whether that brings in more instances."""
        before, self.window = self.window, self.window.union(indices)
        return self.plan.is_endless and len(self.window) > len(before)

    def draw(self, cell: Cell) -> Scalar:
        meter.charge(3)
        allowed, random, regime = self.allowed[cell], self.random, self.regime
        if allowed.choices:
            choices = [c for c in allowed.choices if allowed.admits(c)] or allowed.choices
            choice = random.choice(choices)
            shared = self._shared.setdefault(cell.key, choice) if regime.style == "equal" else choice
            return shared if shared in choices else choice
        if allowed.integer:
            self._deck = self._deck or random.sample(regime.sizes, len(regime.sizes))
            size = self._deck.pop()
            if cell.key in self.plan.dimensions:
                size = min(size, regime.largest_dimension)
            return distributions.draw_integer(random, size, regime, allowed)
        if regime.style == "equal":
            return distributions.draw_real(
                random, regime, allowed, self._shared.setdefault(cell.key, random.choice(regime.pool))
            )
        return distributions.draw_real(random, regime, allowed)

    def draw_structured(self, kind: Kind, key: Key, indices: Indices, size: Size) -> Value:
        rows, columns = size
        if kind == "simplex":
            weights = [distributions.generic(self.random) for _ in range(rows * columns)]
            return matrices.matrix(rows, columns, [weight / sum(weights) for weight in weights])
        if kind in ("definite", "semidefinite"):
            rank = rows if kind == "definite" else self.random.randint(max(1, rows - 1), rows)
            is_thin = self.regime.is_extreme and self.regime.is_generic  # Nearly of rank 1.
            rank = 1 if is_thin else rank
            root = matrices.tabulate(
                rows, rank, lambda i, j: distributions.draw_real(self.random, self.regime, Allowed()) * HALF
            )
            least = ZERO if kind == "semidefinite" else fmpq(1, 1000) if is_thin else HALF
            ridge = matrices.multiply(least, matrices.identity(rows))
            return matrices.add(matrices.multiply(root, matrices.transpose(root)), ridge)
        if kind == "frame":
            if (key, rows) not in self._frames:
                self._frames[key, rows] = self._orthogonal(rows)
            return matrices.matrix(
                rows, 1, matrices.rows_of(self._frames[key, rows])[(indices[0] - 1) % rows]
            )
        whole = matrices.rows_of(self._orthogonal(max(size)))
        return matrices.tabulate(rows, columns, lambda i, j: whole[i][j])

    def _orthogonal(self, size: int) -> Value:
        """A product of reflections, with either sign of determinant."""
        product = matrices.identity(size)
        for _ in range(min(size, 3) + self.random.getrandbits(1)):
            largest = 4 if self.regime.is_generic else 1
            normal = [fmpq(self.random.randint(-largest, largest)) for _ in range(size)]
            if any(normal):
                column = matrices.matrix(size, 1, normal)
                image = matrices.multiply(column, matrices.multiply(matrices.transpose(column), product))
                product = matrices.add(product, matrices.multiply(-2 / matrices.dot(normal, normal), image))
        return product

    def forget(self, cell: Cell) -> None:
        """So that it is drawn again. A matrix with structure goes whole."""
        whole = self.allowed[cell].structure != "none"
        if self.allowed[cell].choices:
            self._shared.pop(cell.key, None)
        for other in [c for c in self.values if c[:3] == cell[:3]] if whole else [cell]:
            self.values.pop(other, None)

    def exact_values(self) -> dict[Cell, Scalar]:
        """A start from which this point can be found again, at any precision."""
        return {c: v if type(v) is fmpq else nearby_rational(v, 10**9) for c, v in self.values.items()}


class PointReader(Evaluator):
    """Evaluates at a point, and notes the cells that it reads."""

    def __init__(self, point: Point) -> None:
        super().__init__(point.plan.vocabulary)
        self.point, self.estimated = point, point.estimated
        self.read: dict[Cell, Scalar] = {}
        self.members: Members = {}
        self.unnormalised: set[Key] = set()
        self._coefficients: dict[Cell, dict[tuple[str, int], Scalar]] = {}

    def lifted(self, cell: Cell, value: Scalar) -> Scalar:
        """The number that stands for a cell in this evaluation."""
        return value

    def sightings(self) -> Iterator[Sighting]:
        whole: dict[tuple[Key, Indices], None] = {}
        for (key, indices, outcome, *_), (value, arguments) in self.members.items():
            entries = (entry for argument in arguments for entry in entries_of(argument))
            is_whole = key in self.point.integrated.keys or key in self.point.integrated.tailed
            if arguments and (is_whole or any(isinstance(e, Layer) for e in entries)):
                whole[key, indices] = None
            else:
                yield Sighting(key, indices, outcome, arguments, value)
        yield from (Sighting(key, indices, 0, None, ZERO) for key, indices in whole)

    def number(self, cell: Cell, allowed: Allowed) -> Scalar:
        number = self.read.get(cell)
        if number is None:
            point = self.point
            point.allowed[cell] = allowed
            if (value := point.values.get(cell)) is None:
                value = point.values[cell] = point.draw(cell)
            number = self.read[cell] = self.lifted(cell, value)
        return number

    def in_subset(self, label: t.Symbol, indices: Indices, element: int) -> bool:
        return bool(
            self.number(Cell(label.key, indices, row=element, part="in"), Allowed(choices=[ZERO, ONE]))
        )

    def probabilities(self, group: t.Random) -> list[Scalar]:
        key = group.symbols[0].key
        outcomes = self.number(
            Cell(key, part="outcomes"), Allowed(choices=[fmpq(outcome_count(self.vocabulary, group))])
        )
        weights = [
            self.number(Cell(key, outcome=n, part="weight"), Allowed(ZERO)) for n in range(int(outcomes))
        ]
        scale = reciprocal(sum(weights, ZERO))
        return [weight * scale for weight in weights]

    def free_value(
        self, symbol: t.Symbol, indices: Indices, arguments: Sequence[Value], size: Size, outcome: int = 0
    ) -> Value:
        # An argument that is a free symbol's value is always the same object.
        member = (symbol.key, indices, outcome, size, *map(id, arguments))
        if member in self.members:
            return self.members[member][0]
        meter.charge(2 * size[0] * size[1])
        if not arguments and symbol.key not in self.point.plan.hints:
            cells = _cells(symbol.key, indices, outcome, size, False)
            value = matrices.matrix(*size, [self.number(c, self.point.allowed.get(c) or _ANY) for c in cells])
        else:
            value = self._built(symbol, indices, arguments, size, outcome)
        self.members[member] = value, arguments
        return value

    def _built(
        self, symbol: t.Symbol, indices: Indices, arguments: Sequence[Value], size: Size, outcome: int
    ) -> Value:
        cell = Cell(symbol.key, indices, outcome)
        actual = [*map(fmpq, indices), *arguments]
        if symbol.key not in self.point.plan.hints:
            return self._function(cell, actual, size, [])
        hints = list(self._applicable(symbol.key, actual, entry=False))
        value = self._by_rule(hints)
        steps = [(hint, scope) for hint, scope in hints if hint.kind == "step"]
        if steps and value is None:
            value = self._stepped(symbol, indices[0], size, *steps[0])
        if self.point.plan.has(symbol.key, "pinned"):
            value = self._pinned(cell, actual, size)
        elif value is None:
            build = self._function if arguments else self._member
            value = build(cell, actual, size, hints)
        if matrices.size_of(value) != size:
            raise Undefined("the shapes in an assumption do not fit")
        return value

    def _applicable(self, key: Key, actual: list[Value], entry: bool) -> Iterator[tuple[Hint, Scope]]:
        for hint in self.point.plan.hints.get(key, ()):
            if hint.kind != "pinned" and isinstance(hint.target, t.Entry) == entry:
                scope = facts.matches(self, hint.quantifiers, hint.places, actual, ROOT) if actual else ROOT
                if scope is not None:
                    yield hint, scope

    def _entry_hints(self, key: Key, actual: list[Value], row: int, column: int) -> list[tuple[Hint, Scope]]:
        if key not in self.point.plan.hinted_by_entry:
            return []
        return list(self._applicable(key, [*actual, fmpq(row + 1), fmpq(column + 1)], entry=True))

    def _by_rule(self, hints: list[tuple[Hint, Scope]]) -> Value | None:
        for hint, scope in hints:
            if hint.kind in ("rule", "implicit"):
                return self.value(hint.term, scope) if hint.kind == "rule" else self._root(hint, scope)
        return None

    def _stepped(self, symbol: t.Symbol, index: int, size: Size, step: Hint, scope: Scope) -> Value:
        """The members before it come first and in order, so that the recursion stays shallow."""
        if (symbol.key, (index - 1,), 0, size) not in self.members:
            first = self.integer(facts.ends_of(step.quantifiers[0][1])[0][1], ROOT)
            meter.require(index - first)
            for earlier in range(first, index):
                self.free_value(symbol, (earlier,), (), size)
        return matrices.each(self.value(step.term, scope), bounded)

    def _pinned(self, cell: Cell, arguments: list[Value], size: Size) -> Value:
        """f(x, u) = g(x, u) - g(x, w) + rule(x), so that f(x, w) follows the rule and its slopes are free."""
        (hint,), scope, pinned = self.point.plan.hints[cell.key], ROOT, list(arguments)
        variables = [variable for variable, _ in hint.quantifiers]
        for position, place in enumerate(hint.places):
            if isinstance(place, t.Symbol) and place in variables:
                scope = scope.with_index(place.key, Bound(arguments[position]))
            else:
                pinned[position] = self.value(place, ROOT)
        here, there = (self._function(cell, at, size, []) for at in (arguments, pinned))
        return matrices.add(matrices.subtract(here, there), self.value(hint.term, scope))

    def _root(self, hint: Hint, scope: Scope) -> Value:
        """The value of a function at which `hint.term` is 0, on_thin_sets that the term is linear in it."""
        size, level = self.size(hint.symbol.sizes, scope), new_level()
        count = size[0] * size[1]
        ones = matrices.matrix(*size, [Dual(level, ONE, {place: ONE}) for place in range(count)])
        residuals = entries_of(self.value(hint.term, scope.with_reaching({hint.symbol.key: Bound(ones)})))
        if len(residuals) != count:
            raise Undefined("an equation does not determine its function")
        slopes = matrices.tabulate(count, count, lambda row, column: slope_of(residuals[row], level, column))
        values = [r.value if isinstance(r, Dual) and r.level == level else r for r in residuals]
        step = matrices.multiply(matrices.inverse(slopes), matrices.matrix(count, 1, values))
        return matrices.matrix(*size, [ONE - entry for entry in entries_of(step)])

    def _member(self, first: Cell, actual: list[Value], size: Size, hints: list[tuple[Hint, Scope]]) -> Value:
        point, kinds = self.point, [hint.kind for hint, _ in hints]
        structure, symmetric = _form(tuple(kinds))
        key, indices, outcome = first[:3]
        cells = _cells(key, indices, outcome, size, symmetric and size[0] == size[1])
        if structure and any(cell not in point.values for cell in cells):
            drawn = point.draw_structured(structure, first.key, first.indices, size)
            point.values.update(zip(cells, entries_of(drawn), strict=False))
        entries = []
        for place, cell in enumerate(cells):
            own = self._entry_hints(key, actual, *divmod(place, size[1]))
            value = self._by_rule(own) if own else None
            if value is None:
                value = self.number(
                    cell, point.allowed.get(cell) or self._allowed(cell, hints + own, structure)
                )
            entries.append(value)
        return matrices.matrix(*size, entries)

    def _allowed(self, cell: Cell, hints: list[tuple[Hint, Scope]], structure: Kind | None) -> Allowed:
        allowed = Allowed(ZERO if structure == "simplex" else None)
        if structure in ("definite", "semidefinite"):
            allowed.structure = "definite"
        elif structure in ("columns", "rows", "frame"):
            allowed.structure = "orthonormal"
        point = self.point
        # A bound that leads back to the symbol being drawn is left to the check that follows.
        circular = cell.key in point.in_progress
        point.in_progress.add(cell.key)
        try:
            for hint, scope in hints:
                allowed.integer |= hint.kind == "integer"
                if hint.kind == "bound" and not (circular and hint.term.free):
                    allowed.restrict(hint.comparison, PointReader(point).scalar(hint.term, scope))
                if hint.kind == "choices" and not (circular and hint.domain.free) and hint.target.scalar:
                    allowed.choices = [
                        known.value for known in facts.elements(PointReader(point), hint.domain, scope)
                    ]
        except (Undefined, Imprecise):
            return allowed
        finally:
            if not circular:
                point.in_progress.discard(cell.key)
        return allowed

    def _function(
        self, first: Cell, actual: list[Value], size: Size, hints: list[tuple[Hint, Scope]]
    ) -> Value:
        arguments, found = actual[len(first.indices) :], {hint.kind: (hint, scope) for hint, scope in hints}

        def entry(row: int, column: int) -> Scalar:
            own = self._entry_hints(first.key, actual, row, column)
            value = self._by_rule(own) if own else None
            cell = Cell(*first[:3], row, column) if row or column else first
            return self._function_entry(cell, arguments, hints + own) if value is None else value

        value = matrices.tabulate(*size, entry)
        if "definite" in found or "semidefinite" in found:
            value = matrices.add(
                matrices.multiply(value, matrices.transpose(value)), matrices.identity(size[0])
            )
        elif "symmetric" in found:
            value = matrices.add(value, matrices.transpose(value))
        elif "simplex" in found:
            value = matrices.multiply(value, reciprocal(sum(entries_of(value), ZERO)))
        if "normalised" in found and first.key not in self.unnormalised:
            value = matrices.multiply(value, reciprocal(self._total(*found["normalised"])))
        return value

    def _total(self, hint: Hint, scope: Scope) -> Scalar:
        """Of a function before it is normalised. Those values are remembered apart from the others."""
        outer = self.remembered, self.members
        self.remembered, self.members = self.remembered.setdefault(hint, ({}, {}))
        self.unnormalised.add(hint.symbol.key)
        try:
            return self.scalar(hint.term, scope)
        finally:
            self.unnormalised.remove(hint.symbol.key)
            self.remembered, self.members = outer

    def _function_entry(self, cell: Cell, arguments: list[Value], hints: list[tuple[Hint, Scope]]) -> Scalar:
        kinds = [hint.kind for hint, _ in hints]
        if any(kind in FEATURES for kind in kinds):
            meter.charge(12 + 6 * len(x := entries_of(arguments[0])))
            return regular.regular_function(
                lambda name, place, allowed: self.number(_coefficient(cell, name, place), allowed),
                x,
                regular.demands_of((h.kind, h.comparison, self.value(h.term, at)) for h, at in hints),
            )
        bounds = {
            hint.comparison[0]: self.scalar(hint.term, at) for hint, at in hints if hint.kind == "bound"
        }
        positive = bool(bounds) or "simplex" in kinds

        key, known = cell.key, self._coefficients.setdefault(cell, {})

        def coefficient(name: str, coordinate: int) -> Scalar:
            number = known.get((name, coordinate))
            if number is None:
                allowed = _POSITIVE if smooth.is_positive(name, positive) else _ANY
                number = known[name, coordinate] = self.number(_coefficient(cell, name, coordinate), allowed)
            return number

        value = ZERO
        for ordered in (arguments, arguments[::-1]) if "swap" in kinds else (arguments,):
            x = [entry for argument in ordered for entry in entries_of(argument)]
            meter.charge(8 + 3 * len(x))
            if self.point.regime.tails and key in self.point.integrated.tailed:
                value += smooth.tailed_function(coefficient, x, self.point.regime.tails)
            elif key in self.point.integrated.exponents and self.point.regime.bumps == 1 and not hints:
                value += smooth.concave_function(coefficient, x)
            elif key in self.point.integrated.keys:
                value += smooth.decaying_function(coefficient, x, self.point.regime.bumps)
            else:
                value += smooth.rational_function(coefficient, x, positive)
        for hint, scope in hints:
            if hint.kind == "choices" or (hint.kind == "integer" and not facts.is_endless(hint.domain)):
                choices = facts.elements(self, hint.domain, scope)
                if choices:
                    return choices[int((nearby_rational(plain(value)) * 7).floor()) % len(choices)].value
        return smooth.squeezed(value, bounds.get(">"), bounds.get("<")) if bounds else value
