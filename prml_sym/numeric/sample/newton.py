"""Nonlinear systems of assumed equations, by Levenberg-Marquardt steps at the working precision.

Equations may be redundant, and fewer than the unknowns. Each residual is divided by its gradient, so that it
estimates a distance. A root is accepted only if that distance falls to rounding level within a few steps,
which it does near a regular root and not near a false one. Each unknown then becomes a ball far wider than
that distance. This is evidence of a root, not a proof of one.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from flint import arb, arb_mat, ctx

from prml_sym.numeric.arithmetic.budget import Imprecise, Undefined, meter
from prml_sym.numeric.arithmetic.scalars import Scalar, may_be_zero, plain
from prml_sym.numeric.sample.equations import Equation, Linearisation
from prml_sym.numeric.sample.point import Point, PointReader

MAX_STEPS = 30
MAX_RETREATS = 6
SLOW_STEPS = 10
"""After so many steps, the distance must be small, and must fall threefold with each step."""
FARTHEST = 1e6


def solve_by_newton(point: Point, equations: Sequence[Equation], acceptable: Callable[[], bool]) -> bool:
    damping = arb(1) / 16
    for taken in range(MAX_STEPS):
        system = Linearisation(point, equations)
        scales = [_length(list(row.values())) for row in system.rows]
        if any(not scale and not may_be_zero(r) for scale, r in zip(scales, system.residuals, strict=True)):
            return False
        distance = _distance(system.residuals, scales)
        noise = _length(
            [arb(r).rad() / scale for r, scale in zip(system.residuals, scales, strict=True) if scale]
        )
        if distance <= max(noise, arb(2) ** (-ctx.prec * 3 // 4)):
            radius = max(64 * noise, arb(2) ** (-ctx.prec * 5 // 8))
            point.values.update({cell: point.values[cell] + arb(0, radius) for cell in system.cells})
            return all(abs(point.values[cell]) < FARTHEST for cell in system.cells)
        step = _Step(system, scales)
        for _ in range(MAX_RETREATS):
            ridge = max(damping * min(distance, arb(1)), arb(2) ** (-ctx.prec // 3))
            nearer = _distance_after(step, ridge, equations, scales, acceptable)
            if nearer is not None and nearer < distance:
                break
            damping = (damping * 8).mid()
        else:
            return False
        damping = (damping / 4).mid()
        if taken >= SLOW_STEPS and nearer > 3.0 ** (SLOW_STEPS - taken - 2):
            return False
    return False


class _Step:
    def __init__(self, system: Linearisation, scales: list[Scalar]) -> None:
        self.point, self.cells = system.point, system.cells
        self.start = [arb(self.point.values[cell]).mid() for cell in self.cells]
        # Near a bound a cell moves less.
        self.weights = [
            min(abs(arb(self.point.allowed[cell].room(value)).mid()) + 1e-9, arb(1) + abs(value)).sqrt().mid()
            for cell, value in zip(self.cells, self.start, strict=True)
        ]
        live = [n for n, scale in enumerate(scales) if scale]
        meter.charge(len(live) * len(self.cells) // 2)
        slopes = arb_mat(len(live), len(self.cells))
        for place, n in enumerate(live):
            for unknown, slope in system.rows[n].items():
                slopes[place, unknown] = slope * self.weights[unknown] / scales[n]
        self.transposed = slopes.mid().transpose()
        self.gram = (slopes.mid() * self.transposed).mid()
        self.residuals = arb_mat([[(system.residuals[n] / scales[n]).mid()] for n in live])

    def take(self, ridge: Scalar) -> bool:
        size = self.gram.nrows()
        meter.charge(size**3 // 20)
        damped = arb_mat(self.gram)
        for n in range(size):
            damped[n, n] += ridge
        change = (self.transposed * damped.solve(self.residuals, algorithm="approx")).entries()
        for cell, value, weight, part in zip(self.cells, self.start, self.weights, change, strict=True):
            self.point.values[cell] = (value - weight * part).mid()
        return all(self.point.allowed[cell].admits(self.point.values[cell]) for cell in self.cells)


def _distance_after(
    step: _Step,
    ridge: Scalar,
    equations: Sequence[Equation],
    scales: list[Scalar],
    acceptable: Callable[[], bool],
) -> Scalar | None:
    try:
        if not step.take(ridge) or not acceptable():
            return None
        reader = PointReader(step.point)
        return _distance([plain(r) for equation in equations for r in equation.residuals(reader)], scales)
    except (Undefined, Imprecise, ZeroDivisionError):
        return None


def _distance(residuals: Sequence[Scalar], scales: Sequence[Scalar]) -> Scalar:
    return _length([arb(r).mid() / scale for r, scale in zip(residuals, scales, strict=True) if scale])


def _length(vector: Sequence[Scalar]) -> Scalar:
    """The Euclidean length as an exact ball, or 0 if every entry may be 0."""
    squares = [arb(entry * entry) for entry in vector if not may_be_zero(entry)]
    return sum(squares, arb(0)).mid().sqrt().mid() if squares else 0
