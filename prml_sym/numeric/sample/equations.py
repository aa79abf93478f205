"""Assumed equations at a point, with their slopes, and the exact solution of those that are linear."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from flint import fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import meter
from prml_sym.numeric.arithmetic.scalars import (
    HALF,
    ONE,
    SOLVER_LEVEL,
    ZERO,
    Bends,
    Dual,
    Scalar,
    bounded,
    is_zero,
    may_be_zero,
    nearby_rational,
    plain,
)
from prml_sym.numeric.evaluate.scope import Scope
from prml_sym.numeric.sample.point import Cell, Point, PointReader
from prml_sym.terms import nodes as t

Row = dict[int, Scalar]
ORDERS_TRIED = 3
DAMPED_STEPS = 4


class Equation(NamedTuple):
    """Left minus right equals `margin`, which is how an inequality is given room."""

    relation: t.Relation
    scope: Scope
    margin: Scalar = ZERO

    def residuals(self, reader: PointReader) -> list[Scalar]:
        left, right = (reader.value(side, self.scope) for side in (self.relation.left, self.relation.right))
        return [gap - self.margin for gap in matrices.entries_of(matrices.subtract(left, right))]


class Linearisation(PointReader):
    """The residuals of equations, with their slopes by each continuous cell that is `movable`."""

    def __init__(
        self,
        point: Point,
        equations: Iterable[Equation],
        movable: Callable[[Cell], bool] = lambda cell: True,
        bends: bool = False,
    ) -> None:
        super().__init__(point)
        self.cells: list[Cell] = []
        self._movable = movable
        self._no_bends: Bends | None = frozenset() if bends else None
        residuals = [residual for equation in equations for residual in equation.residuals(self)]
        duals = [residual for residual in residuals if isinstance(residual, Dual)]
        self.residuals = [plain(residual) for residual in residuals]
        self.rows: list[Row] = [r.slopes if isinstance(r, Dual) else {} for r in residuals]
        self.bends = {pair for dual in duals for pair in dual.bends or ()}
        point.estimated |= self.estimated

    def lifted(self, cell: Cell, value: Scalar) -> Scalar:
        if self.point.allowed[cell].discrete or not self._movable(cell):
            return value
        self.cells.append(cell)
        return Dual(SOLVER_LEVEL, value, {len(self.cells) - 1: ONE}, self._no_bends)

    def jointly_linear(self, order: Iterable[int]) -> list[int]:
        """As many of these unknowns as can move together with every residual affine in them."""
        chosen: list[int] = []
        barred = {unknown for first, second in self.bends for unknown in first & second}
        for unknown in order:
            if unknown not in barred:
                chosen.append(unknown)
                meter.charge(len(self.bends) // 8)
                for first, second in self.bends:
                    barred |= second if unknown in first else first if unknown in second else frozenset()
        return chosen


def eliminate(rows: Sequence[Row], right_sides: Sequence[Scalar], order: Sequence[int]) -> Row | None:
    """A solution that uses the earliest unknowns of `order` that it can, or None if there is none."""
    rank = {unknown: place for place, unknown in enumerate(order)}
    pivots: list[tuple[int, Row, Scalar]] = []
    for whole, right in zip(rows, right_sides, strict=True):
        row = {unknown: slope for unknown, slope in whole.items() if unknown in rank}
        meter.charge(1 + len(pivots) // 8)
        for pivot, above, above_right in pivots:
            factor = row.pop(pivot, ZERO)
            if not is_zero(factor):
                meter.charge(1 + len(above) // 2)
                for unknown, slope in above.items():
                    row[unknown] = row.get(unknown, ZERO) - factor * slope
                right = bounded(right - factor * above_right)
        usable = [unknown for unknown, slope in row.items() if not may_be_zero(slope)]
        if usable:
            pivot = min(usable, key=rank.__getitem__)
            lead = row.pop(pivot)
            pivots.append((pivot, {u: s / lead for u, s in row.items() if not is_zero(s)}, right / lead))
        elif not may_be_zero(right):
            return None
    solution: Row = {}
    for pivot, row, right in reversed(pivots):
        solution[pivot] = right - sum((row[u] * solution[u] for u in row if u in solution), ZERO)
    return solution


def _least_change(rows: Sequence[Row], right_sides: Sequence[Scalar], weights: Row) -> Row | None:
    """The solution of least weighted norm. With a positive number's own size as weight, it only rescales."""
    scaled = [{u: slope * weights[u] for u, slope in row.items() if u in weights} for row in rows]
    meter.charge(len(rows) * sum(map(len, scaled)) // 3)
    gram = [
        {n: sum((first[u] * second[u] for u in first if u in second), ZERO) for n, second in enumerate(rows)}
        for first in scaled
    ]
    multipliers = eliminate(gram, right_sides, range(len(rows)))
    if multipliers is None:
        return None
    change: Row = {}
    for n, multiplier in multipliers.items():
        for unknown, slope in scaled[n].items():
            change[unknown] = change.get(unknown, ZERO) + slope * multiplier
    return change


def solve_linearly(system: Linearisation, wanted: Collection[object], acceptable: Callable[[], bool]) -> bool:
    """Move the point onto the equations, by cells in which they are linear: first those of `wanted` keys."""
    point, cells = system.point, system.cells
    start = {cell: point.values[cell] for cell in cells}

    def preference(unknown: int) -> tuple[bool | float, ...]:
        cell, allowed = cells[unknown], point.allowed[cells[unknown]]
        limited = allowed.lower is not None or allowed.upper is not None
        return (
            cell.key not in wanted,
            allowed.structure != "none",
            bool(cell.part),
            limited,
            point.random.random(),
        )

    degenerate = None
    for attempt in range(ORDERS_TRIED if system.bends else 1):
        order = list(range(len(cells)))
        if attempt or not point.regime.is_generic:
            point.random.shuffle(order)
        else:
            order.sort(key=preference)
        if _move(system, system.jointly_linear(order), acceptable):
            # A zero often satisfies an equation for the wrong reason, and makes a weak sample.
            if not point.regime.is_generic or not any(may_be_zero(point.values[cell]) for cell in cells):
                return True
            degenerate = degenerate or {cell: point.values[cell] for cell in cells}
        point.values.update(start)
    point.values.update(degenerate or {})
    return degenerate is not None


def step_once(system: Linearisation) -> bool:
    """Take one exact Newton step, which solves a system that happens to be linear. 0 is no answer."""
    point = system.point
    change = eliminate(system.rows, [-residual for residual in system.residuals], range(len(system.cells)))
    moved = {system.cells[unknown]: step for unknown, step in (change or {}).items()}
    point.values.update({cell: point.values[cell] + step for cell, step in moved.items()})
    ends = [(point.allowed[cell], point.values[cell]) for cell in moved]
    return any(not may_be_zero(end) for _, end in ends) and all(allowed.admits(end) for allowed, end in ends)


def _move(system: Linearisation, unknowns: list[int], acceptable: Callable[[], bool]) -> bool:
    point = system.point
    allowed = {unknown: point.allowed[system.cells[unknown]] for unknown in unknowns}
    start = {unknown: point.values[system.cells[unknown]] for unknown in unknowns}

    def lands(origin: Row, change: Row) -> bool:
        end = {unknown: value + change.get(unknown, ZERO) for unknown, value in origin.items()}
        point.values.update({system.cells[unknown]: value for unknown, value in end.items()})
        return all(allowed[unknown].admits(end[unknown]) for unknown in change) and acceptable()

    change = eliminate(system.rows, [-residual for residual in system.residuals], unknowns)
    if change is None or lands(start, change):
        return change is not None
    here = start
    for _ in range(DAMPED_STEPS):
        remaining = [
            -residual - sum((slope * (here[u] - start[u]) for u, slope in row.items() if u in start), ZERO)
            for residual, row in zip(system.residuals, system.rows, strict=True)
        ]
        weights = {u: allowed[u].room(here[u]) / (16 if allowed[u].structure != "none" else 1) for u in here}
        change = _least_change(system.rows, remaining, weights)
        if change is None or lands(here, change):
            return change is not None
        share = next((s for s in (HALF, fmpq(1, 5), fmpq(1, 20)) if lands(here, _times(change, s))), None)
        if share is None:
            return False
        here = {u: nearby_rational(point.values[system.cells[u]], 1000) for u in here}
    return False


def _times(row: Row, factor: Scalar) -> Row:
    return {unknown: value * factor for unknown, value in row.items()}
