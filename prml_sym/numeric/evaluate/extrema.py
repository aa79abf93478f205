"""Maxima and minima, and where they are attained.

Over a finite domain they are exact, and so is the optimum of a quadratic. Any other is searched for from the
best of many starts, and counts as an estimate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from flint import arb, fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import BeyondQuadrature, Imprecise, NoOptimum, Uncomputable, Undefined
from prml_sym.numeric.arithmetic.functions import SMOOTH, power, reciprocal
from prml_sym.numeric.arithmetic.matrices import Value, dot, entries_of
from prml_sym.numeric.arithmetic.scalars import (
    HALF,
    ONE,
    ZERO,
    Dual,
    Layer,
    Scalar,
    may_be_zero,
    new_level,
    plain,
    slope_of,
)
from prml_sym.numeric.arithmetic.spectra import eigenvalues, midpoint
from prml_sym.numeric.evaluate import facts
from prml_sym.numeric.evaluate.scope import Bound, Scope
from prml_sym.terms import nodes as t
from prml_sym.terms.optimisation import Ball, Eigenvalue, Extremum, is_continuum, membership

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator

Coordinates = list[Scalar]

_MOST_COORDINATES, _NEWTON_STEPS, _SECTIONS, _DESCENTS = 6, 30, 42, 2
_SCALES = (fmpq(1, 8), HALF, ONE, fmpq(2), fmpq(5), fmpq(20))
_GRID = 2**80
_SETTLED, _POINT_ERROR = fmpq(1, 10**16), fmpq(1, 10**10)
_FAR = 10**4


def eigenvalue(evaluator: Evaluator, term: Eigenvalue, scope: Scope) -> Value:
    values, place = eigenvalues(evaluator.value(term.matrix, scope)), evaluator.integer(term.place, scope)
    if not 1 <= place <= len(values):
        raise facts.OutOfRange("a matrix has no eigenvalue of this number")
    return values[place - 1]


def extremum(evaluator: Evaluator, term: Extremum, scope: Scope) -> Value:
    if is_continuum(term.domain):
        return _Search(evaluator, term, scope).result()
    candidates = []
    for element in facts.elements(evaluator, term.domain, scope):
        candidates.append(
            (evaluator.scalar(term.body, scope.with_index(term.variable.key, element)), element)
        )
    if not candidates:
        raise Undefined("an extreme value is taken over no values")
    (best, place), is_tied = candidates[0], False
    for value, element in candidates[1:]:
        gap = value - best if term.largest else best - value
        if type(gap) is arb and may_be_zero(gap) and not term.gives_point:
            best = arb(best).union(arb(value))
        elif (side := evaluator.branch(gap)) >= 0:
            best, place, is_tied = value, element, side == 0
    if term.gives_point and is_tied:
        raise Undefined("an extreme value is attained more than once")
    return place.value if term.gives_point else best


class _Local(NamedTuple):
    height: Scalar
    """The objective, with the sign that makes the optimum a minimum."""
    place: Coordinates
    is_isolated: bool


class _Search:
    """It works in free coordinates, which `_point` maps onto the domain's closure."""

    def __init__(self, evaluator: Evaluator, term: Extremum, scope: Scope) -> None:
        self.evaluator, self.term, self.scope = evaluator, term, scope
        self.size = evaluator.size(term.variable.shape, scope)
        self.count = self.size[0] * self.size[1]
        self.domain = term.domain.whole if isinstance(term.domain, t.Without) else term.domain
        if self.count > _MOST_COORDINATES:
            raise Uncomputable("an optimum is sought in too many variables")

    def _point(self, u: Coordinates) -> Value:
        domain, square = self.domain, dot(u, u)
        if isinstance(domain, Ball):
            length = power(square, HALF)
            scale = reciprocal(length) * (ONE if domain.surface else SMOOTH["sin"](length))
            u = [self.evaluator.scalar(domain.radius, self.scope) * scale * each for each in u]
        elif isinstance(domain, t.Simplex):
            u = [each * each * reciprocal(square) for each in u]
        elif ends := facts.ends_of(domain):
            values = [self.evaluator.scalar(end, self.scope) for _, end in ends]
            if len(values) == 1:
                u = [values[0] + each * each * (1 if ">" in ends[0][0] else -1) for each in u]
            elif values[0] > values[1]:
                raise Undefined("an extreme value is taken over no values")
            else:
                u = [values[0] + (values[1] - values[0]) * HALF * (1 + SMOOTH["sin"](e)) for e in u]
        return matrices.matrix(*self.size, u)

    def _height(self, u: Coordinates) -> Scalar:
        inside = self.scope.with_reaching({self.term.variable.key: Bound(self._point(u))})
        value = self.evaluator.scalar(self.term.body, inside)
        return -value if self.term.largest else value

    def _tried(self, u: Coordinates) -> Scalar | None:
        with suppress(Undefined, Imprecise):
            if isinstance(height := self._height(u), Layer):
                raise Uncomputable("an optimum that is searched for is differentiated")
            return midpoint(height)
        return None

    def _expansion(self, u: Coordinates) -> tuple[Value, Value]:
        """The gradient and the Hessian."""
        first, second = new_level(), new_level()
        seeded = [Dual(second, Dual(first, each, {n: ONE}), {n: ONE}) for n, each in enumerate(u)]
        height, count = self._height(seeded), self.count
        slopes = [slope_of(height, second, n) for n in range(count)]
        gradient = [s.value if isinstance(s, Dual) and s.level == first else s for s in slopes]
        hessian = matrices.tabulate(count, count, lambda i, j: slope_of(slopes[i], first, j))
        return matrices.matrix(count, 1, gradient), hessian

    def result(self) -> Value:
        term = self.term
        if term.domain in (t.Space(), t.REALS) and self._is_quadratic():
            place, error = self._vertex(), ZERO
        else:
            place, error = self._searched(), _POINT_ERROR
            self.evaluator.estimated = True
        if not term.gives_point:
            height = self._height(place) * (-1 if term.largest else 1)
            return matrices.widened(height, error * (abs(arb(height)) + error)) if error else height
        point = self._point(place)
        if not error:
            return point
        point = matrices.widened(point, error * (1 + max(abs(midpoint(e)) for e in entries_of(point))))
        inside = self.scope.with_reaching({term.variable.key: Bound(point)})
        if not all(facts.holds(self.evaluator, f, inside) for f in membership(term.variable, term.domain)):
            raise Undefined("an extreme value is not attained")
        return point

    def _is_quadratic(self) -> bool:
        vocabulary, key = self.evaluator.vocabulary, self.term.variable.key

        def degree(term: t.Term) -> int:
            if key not in vocabulary.needs(term):
                return 0
            match term:
                case t.Symbol() if not any(key in vocabulary.needs(part) for part in term.children):
                    definition = None if term.key == key else vocabulary.definitions.get(term.key)
                    return 1 if definition is None else degree(definition.body)
                case t.Symbol(arguments=arguments) if definition := vocabulary.definitions.get(term.key):
                    formal = definition.head.arguments
                    return degree(definition.body) if arguments == formal else 3
                case t.Add(terms):
                    return max(map(degree, terms))
                case t.Neg(part) | t.Transpose(part) | t.Trace(part) | t.Entry(part) | t.Sum(part):
                    return degree(part)
                case t.Mul(left, right):
                    return degree(left) + degree(right)
                case t.Div(top, bottom) if not degree(bottom):
                    return degree(top)
                case t.Power(t.Norm(base) | base, t.Number(2)):
                    return 2 * degree(base)
            return 3

        return degree(self.term.body) <= 2

    def _vertex(self) -> Coordinates:
        gradient, hessian = self._expansion([ZERO] * self.count)
        if not matrices.is_definite(hessian, strict=True):
            if not matrices.is_definite(hessian, strict=False):
                raise NoOptimum("the objective has no optimum")
            raise Undefined("a quadratic has no single optimum")
        return entries_of(matrices.negate(matrices.multiply(matrices.inverse(hessian), gradient)))

    def _starts(self) -> Iterator[Coordinates]:
        random = Random(0)
        for scale in _SCALES:
            for _ in range(self.count):
                start = [scale * fmpq(random.randint(5, 13), 9) for _ in range(self.count)]
                start[1:] = [each * random.choice((1, -1)) for each in start[1:]]
                yield from (start, [-each for each in start])

    def _searched(self) -> Coordinates:
        tried = ((self._tried(start), start) for start in self._starts())
        starts = [(height, start) for height, start in tried if height is not None]
        starts.sort(key=lambda pair: pair[0])
        if not starts:
            raise Undefined("an objective is undefined wherever it was tried")
        if not starts[0][0] < starts[-1][0]:  # As a density is off its support.
            raise Uncomputable("an objective is flat wherever it was tried")
        apart = [pair for pair in starts[1:] if dot(pair[1], starts[0][1]) < 0] or starts[1:]
        best, *others = sorted(
            (self._descended(*pair) for pair in (starts[0], *apart)[:_DESCENTS]), key=lambda each: each.height
        )
        for _, start in starts:
            far = self._tried([each * _FAR for each in start])
            if far is not None and far < best.height - _POINT_ERROR * abs(best.height):
                raise NoOptimum("the objective has no optimum")
        if self.term.gives_point and (not best.is_isolated or any(self._rivals(best, o) for o in others)):
            raise Undefined("an extreme value is attained more than once")
        return best.place

    def _rivals(self, best: _Local, other: _Local) -> bool:
        gaps = entries_of(matrices.subtract(self._point(best.place), self._point(other.place)))
        is_level = other.height - best.height <= _POINT_ERROR * abs(best.height) + _SETTLED
        return bool(is_level and midpoint(dot(gaps, gaps)) > _POINT_ERROR)

    def _descended(self, height: Scalar, start: Coordinates) -> _Local:
        if self.count == 1 and not (isinstance(self.domain, Ball) and self.domain.surface):
            return _by_sections(lambda u: self._tried([u]), start[0], height)
        return self._by_newton(height, start)

    def _by_newton(self, height: Scalar, place: Coordinates) -> _Local:
        """Damped in step with the gradient, so that it is quick on a ridge of optima too."""
        identity = matrices.identity(self.count)
        for _ in range(_NEWTON_STEPS):
            gradient, hessian = (matrices.each(part, _rounded) for part in self._expansion(place))
            steepness = max(map(abs, entries_of(gradient)))
            bends = max(map(abs, entries_of(hessian)))
            if steepness <= _SETTLED * bends:
                margin = matrices.multiply(bends * _POINT_ERROR + _SETTLED, identity)
                if not matrices.is_definite(matrices.add(hessian, margin), strict=True):
                    break
                is_free = self.domain in (t.Space(), t.REALS)
                is_curved = matrices.is_definite(matrices.subtract(hessian, margin), strict=True)
                return _Local(height, place, is_curved or not is_free)
            damping = steepness * reciprocal(1 + max(map(abs, place)))
            for _ in range(_NEWTON_STEPS):
                damped = matrices.add(hessian, matrices.multiply(damping, identity))
                if matrices.is_definite(damped, strict=True):
                    step = entries_of(matrices.multiply(matrices.inverse(damped), gradient))
                    moved = [_rounded(each - change) for each, change in zip(place, step, strict=True)]
                    if (lower := self._tried(moved)) is not None and lower <= height:
                        height, place = lower, moved
                        break
                damping *= 4
            else:
                break
            if max(map(abs, place)) > _FAR:
                break
        raise BeyondQuadrature("the search for an optimum did not settle")


def _rounded(number: Scalar) -> Scalar:
    return fmpq((midpoint(plain(number)) * _GRID).round(), _GRID)


def _by_sections(height_at: Callable[[Scalar], Scalar | None], place: Scalar, height: Scalar) -> _Local:
    """It halves a bracket, and needs no derivative, so an optimum may lie on a kink."""
    step, halvings, is_isolated = abs(place) / 2, 0, True
    while halvings < _SECTIONS:
        if abs(place) > _FAR:
            raise NoOptimum("the objective has no optimum within reach")
        heights = []
        for moved in (place + step, place - step):
            heights.append(other := height_at(moved))
            if other is not None and other < height:
                height, place, step = other, moved, step * (1 if halvings else 2)
                break
        else:
            step, halvings = step / 2, halvings + 1
            is_isolated = heights.count(height) == 0 if halvings == _SECTIONS // 2 else is_isolated
            if halvings == _SECTIONS and None in heights:
                raise BeyondQuadrature("an optimum lies at the edge of its objective's domain")
    return _Local(height, [place], is_isolated)
