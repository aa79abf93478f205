"""Integrals in one variable by the trapezoid rule, after a double exponential change of variable.

The domain is mapped to the whole line, the mass is found (balls never underflow, so even a distant tail shows
the way), and the step is halved until two rules agree. The error is an estimate, not a bound.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import reduce
from itertools import pairwise
from typing import TYPE_CHECKING

from flint import arb, ctx

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import USUAL_BITS, BeyondQuadrature, Imprecise, Undefined, meter
from prml_sym.numeric.arithmetic.matrices import Value, entries_of
from prml_sym.numeric.arithmetic.scalars import Scalar, derivative_order, parts, plain
from prml_sym.numeric.evaluate.convergence import reject_pole
from prml_sym.numeric.evaluate.landmarks import cuts, landmarks

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator

Integrand = Callable[[Scalar], Value]

MAX_DEPTH = 2
MAX_BREAKS = 8
LEAST_NODES = 40
HALVINGS = 6
AGREEMENT = 2e-8
NEGLIGIBLE = 1e-13
MARGIN = arb(1e-11)
FIRST_STEP, FINER_STEP = 0.5, 0.29
"""More precision also gives a finer rule on other nodes, cut at the landmarks, as a second opinion."""
SHORTEST_TAIL, MOST_TAIL_TERMS = 2.5, 150
WILD_REACH, VALLEY_DEPTH = 25, 10
_SCAN = (-27.1, -9.3, -4.1, -1.9, -0.7, 0.13, 0.9, 2.1, 4.3, 9.7, 28.3)


class _TooDeep(BeyondQuadrature):
    pass


class _Break(Exception):
    """The integrand has a kink, a jump or a deep valley at `place`."""

    def __init__(self, place: Scalar) -> None:
        self.place = place


def magnitude(value: Value) -> Scalar:
    """The sum of the sizes of all entries and their derivatives, as an exact ball."""
    return sum(
        (arb(part).abs_upper() for entry in entries_of(value) for part in parts(entry)), arb(0)
    ).upper()


def quadrature(
    evaluator: Evaluator, integrand: Integrand, lower: Scalar | None, upper: Scalar | None
) -> Value:
    """From `lower` to a greater `upper`. None stands for an infinite limit."""
    if evaluator.quadrature_depth >= MAX_DEPTH:
        raise _TooDeep("an integral has too many dimensions")
    evaluator.estimated = True
    evaluator.quadrature_depth += 1
    outer = evaluator.branches, evaluator.operands
    evaluator.branches, evaluator.operands = [], None
    try:
        whole = _Piece(evaluator, integrand, lower, upper, is_wild=False)
        features = landmarks(evaluator, integrand, [arb(plain(whole.place(u)[0])) for u in (0.13, 0.9)])
        places = {float(x): x.mid() for feature in features for x in (feature.place, *feature.roots)}
        for place in filter(whole.contains, places.values()):
            reject_pole(integrand, place)
        marks = cuts(features) if ctx.prec > USUAL_BITS else []
        ends = [lower, *filter(whole.contains, map(arb, marks)), upper]
        return _piecewise(evaluator, integrand, ends, is_wild=bool(marks))
    finally:
        evaluator.quadrature_depth -= 1
        evaluator.branches, evaluator.operands = outer


def _piecewise(evaluator: Evaluator, integrand: Integrand, ends: list[Scalar | None], is_wild: bool) -> Value:
    pending, total = list(pairwise(ends)), None
    for _ in range(2 * MAX_BREAKS + len(pending)):
        start, end = pending.pop()
        try:
            part = _Piece(evaluator, integrand, start, end, is_wild).integral()
        except _Break as found:
            pending += [(start, found.place), (found.place, end)]
            continue
        total = part if total is None else matrices.add(total, part)
        if not pending:
            return total
    raise BeyondQuadrature("an integrand has too many kinks")


class _Piece:
    """One interval, as the image of the whole line of `u`."""

    def __init__(
        self,
        evaluator: Evaluator,
        integrand: Integrand,
        lower: Scalar | None,
        upper: Scalar | None,
        is_wild: bool,
    ) -> None:
        self.is_wild = is_wild
        """There may be mass at any scale around the ends."""
        self.evaluator, self.integrand, self.lower, self.upper = evaluator, integrand, lower, upper
        self.branches: dict[float, list[tuple[int, int]]] = {}

    def contains(self, x: Scalar) -> bool:
        """With some room to spare."""
        above = self.lower is None or x > plain(self.lower) + MARGIN
        return bool(above and (self.upper is None or x < plain(self.upper) - MARGIN))

    def place(self, u: float) -> tuple[Scalar, Scalar]:
        """x and dx/du."""
        if self.lower is None and self.upper is None:
            return arb(u), arb(1)
        growth = arb(u).exp()
        if self.upper is None:
            return self.lower + growth, growth
        if self.lower is None:
            return self.upper - 1 / growth, 1 / growth
        width, share = self.upper - self.lower, growth / (1 + growth)
        return self.lower + width * share, width * (share / (1 + growth))

    def at(self, u: float) -> Value:
        x, stretch = self.place(u)
        taken: list[tuple[int, int]] = []
        self.evaluator.branches = taken
        value = matrices.multiply(self.integrand(x), stretch)
        self.branches[u] = taken
        return value

    def height(self, u: float) -> float:
        """The logarithm of the integrand's size."""
        try:
            size = magnitude(self.at(u))
        except (Imprecise, BeyondQuadrature) as reason:
            if isinstance(reason, _TooDeep):
                raise
            return -math.inf
        return float(size.log()) if size > 0 else -math.inf

    def mass(self) -> tuple[float, float]:
        """The place of the highest peak, and about its width."""
        self.height(_SCAN[0])  # What does not depend on x is computed now, and leaves no branches later.
        self.branches.clear()
        scan = []
        for u in _SCAN:
            begun = meter.spent
            scan.append((u, self.height(u)))
            meter.require((meter.spent - begun) * LEAST_NODES)
        self.find_break()
        if ctx.prec > USUAL_BITS:
            self._find_valley([(u, height) for u, height in scan if height > -math.inf])
        for _ in range(60):
            best = max(range(len(scan)), key=lambda place: scan[place][1])
            centre, top = scan[best]
            if top == -math.inf:
                return _SCAN[len(_SCAN) // 2], 1.0
            if best in (0, len(scan) - 1):
                if abs(centre) > 1e9:
                    break
                farther = [4 * centre]
            else:
                (left, left_top), (right, right_top) = scan[best - 1], scan[best + 1]
                farther = [
                    (u + centre) / 2 for u, low in ((left, left_top), (right, right_top)) if low < top - 3
                ]
                if not farther:
                    return centre, (right - left) / 2
            scan = sorted([*scan, *((u, self.height(u)) for u in farther)])
        raise BeyondQuadrature("the mass of an integrand was not found")

    def _find_valley(self, scan: list[tuple[float, float]]) -> None:
        """Raise `_Break` between two humps, since the rule's tail would end there."""
        heights = [height for _, height in scan]
        for place in sorted(range(1, len(scan) - 1), key=heights.__getitem__):
            if heights[place] + VALLEY_DEPTH < min(max(heights[:place]), max(heights[place + 1 :])):
                raise _Break(arb(plain(self.place(scan[place][0])[0])).mid())

    def find_break(self) -> None:
        """Raise `_Break` where two neighbouring nodes took different branches."""
        for left, right in pairwise(sorted(self.branches)):
            if self.branches[left] != self.branches[right] and not self._is_at_an_end(left, right):
                raise _Break(self._bisect(left, right))

    def _is_at_an_end(self, left: float, right: float) -> bool:
        """A break that was cut out is known only to a float's accuracy, so it may show again just inside."""
        return (self.lower is not None and right < -24) or (self.upper is not None and left > 24)

    def _bisect(self, left: float, right: float) -> Scalar:
        for _ in range(60):
            middle = left + (right - left) * 0.499
            if not left < middle < right:
                break
            try:
                self.at(middle)
            except (Imprecise, Undefined):
                break
            left, right = (middle, right) if self.branches[middle] == self.branches[left] else (left, middle)
        if any(order for _, order in self.branches[left] + self.branches[right]):
            self._check_continuity(self.at(left), self.at(right))
        return arb(plain(self.place(left)[0])).mid()

    @staticmethod
    def _check_continuity(before: Value, after: Value) -> None:
        """A break moves with a variable. Only a first derivative across a mere kink can ignore that."""
        for pair in zip(entries_of(before), entries_of(after), strict=True):
            if max(map(derivative_order, pair)) > 1 or not abs(plain(pair[0]) - plain(pair[1])) < 1e-10:
                raise BeyondQuadrature("a derivative of an integral whose integrand jumps")

    def integral(self) -> Value:
        centre, width = self.mass()

        def term(t: float) -> Value:
            return matrices.multiply(self.at(centre + width * math.sinh(t)), arb(width * math.cosh(t)))

        step = FIRST_STEP if ctx.prec <= USUAL_BITS else FINER_STEP
        peak = term(0.0)
        reach = math.asinh((WILD_REACH + abs(centre)) / width) if self.is_wild else SHORTEST_TAIL
        before, after = _tail(term, -step, peak, reach), _tail(term, step, peak, reach)
        first, last = -len(before) * step, len(after) * step
        total = reduce(matrices.add, before + after, peak)
        size = sum(map(magnitude, before + after), magnitude(peak))
        estimate = matrices.multiply(total, arb(step))
        for halving in range(HALVINGS):
            for node in range(round((last - first) / step)):
                part = term(first + (node + 0.5) * step)
                total, size = matrices.add(total, part), size + magnitude(part)
            self.find_break()
            step /= 2
            previous, estimate = estimate, matrices.multiply(total, arb(step))
            change = distance(estimate, previous)
            if (halving or ctx.prec > USUAL_BITS) and change <= size * step * AGREEMENT:
                return matrices.widened(estimate, 10 * change + size * step * 1e-10)
        raise BeyondQuadrature("two rules of quadrature do not agree")


def _tail(term: Callable[[float], Value], step: float, peak: Value, reach: float) -> list[Value]:
    """The terms on one side of the peak, as far as they matter."""
    terms: list[Value] = []
    size = magnitude(peak)
    for steps in range(1, MOST_TAIL_TERMS):
        terms.append(term(steps * step))
        size += magnitude(terms[-1])
        if abs(steps * step) >= reach and magnitude(terms[-1]) <= size * NEGLIGIBLE:
            return terms
    raise BeyondQuadrature("an integral does not seem to converge")


def distance(first: Value, second: Value) -> Scalar:
    """Between the centres of two enclosures."""
    gaps = entries_of(matrices.subtract(first, second))
    return sum((abs(arb(part).mid()) for gap in gaps for part in parts(gap)), arb(0)).upper()
