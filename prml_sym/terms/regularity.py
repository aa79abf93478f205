"""Recognises convexity, smoothness and the like in an inequality that holds at all points.

The inequality is rewritten as if its vectors were numbers. That loses nothing, since each form that is looked
for is of degree two in them. It is then matched against the textbook's forms, up to a factor.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple

import sympy

from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key, Node, distinct_parts
from prml_sym.terms.optimisation import Concave, Convex, Lipschitz, Regularity, Smooth

_LARGEST = 120
"""In nodes."""


class Recognised(NamedTuple):
    properties: tuple[Regularity, ...]
    """A function that has these satisfies the inequality."""
    is_equivalent: bool = True
    least: t.Term | None = None
    """It must also have this as its least value."""


class _Unfamiliar(Exception):
    pass


def gradient_of(term: Node) -> t.Symbol | None:
    """The value f(p), for the gradient of f at p."""
    match term:
        case t.Derivative(t.Symbol(arguments=(point,)) as value, variable) if point == variable:
            return value
        case t.At(t.Derivative() as slope, bindings) if general := gradient_of(slope):
            points = [binding.body for binding in bindings if binding.head == slope.variable]
            others = {binding.head.key for binding in bindings if binding.head != slope.variable}
            if points and others.isdisjoint(general.free):
                return t.Symbol(general.name, general.sizes, general.indices, (points[0],))
    return None


_X, _Y, _FX, _FY, _GX, _GY, _MIXED = _VARYING = sympy.symbols("x y fx fy gx gy mixed", cls=sympy.Dummy)
_STEP, _GRADIENT_STEP, _VALUE_STEP, _SLOPE = _LENGTHS = sympy.symbols("s g v n", cls=sympy.Dummy)
_WEIGHT = sympy.Dummy("w")


class _AsNumbers:
    def __init__(self, function: Key, variables: dict[t.Symbol, Any]) -> None:
        self.function, self.variables = function, variables
        self.moving = {function, *(variable.key for variable in variables)}
        self.constants: dict[t.Term, Any] = {}

    def of(self, term: t.Term) -> Any:
        if isinstance(term, t.Symbol) and term in self.variables:
            return self.variables[term]
        if (value := gradient_of(term)) and value.key == self.function:
            return self._chosen(self.of(value.arguments[0]), {_X: _GX, _Y: _GY})
        match term:
            case t.Number(number):
                return sympy.Rational(number.numerator, number.denominator)
            case t.Add(terms):
                return sympy.Add(*map(self.of, terms))
            case t.Neg(operand):
                return -self.of(operand)
            case t.Mul(left, right):
                return self.of(left) * self.of(right)
            case t.Div(top, bottom):
                return self.of(top) / self.of(bottom)
            case t.Transpose(operand):
                return self.of(operand)
            case t.Power(t.Norm(base) | t.Call("abs", (base,)) | base, t.Number(2)):
                return self.of(base) ** 2
        if term.scalar and self._is_constant(term):
            return self.constants.setdefault(term, sympy.Dummy())
        match term:
            case t.Symbol(arguments=(point,)) if term.key == self.function:
                mixture = _WEIGHT * _X + (1 - _WEIGHT) * _Y
                return self._chosen(self.of(point), {_X: _FX, _Y: _FY, mixture: _MIXED})
            case t.Norm(operand) | t.Call("abs", (operand,)):
                lengths = zip((_X - _Y, _GX - _GY, _FX - _FY, _GX), _LENGTHS, strict=True)
                return self._chosen(self.of(operand), {s * v: n for v, n in lengths for s in (1, -1)})
        raise _Unfamiliar

    def _is_constant(self, term: t.Term) -> bool:
        """f(x*) is one."""
        return not (term.free & self.moving) - {self.function}

    @staticmethod
    def _chosen(value: Any, options: dict[Any, Any]) -> Any:
        for option, name in options.items():
            if sympy.expand(value - option) == 0:
                return name
        raise _Unfamiliar

    def term(self, number: Any) -> t.Term:
        terms = {name: term for term, name in self.constants.items()}
        if number in terms:
            return terms[number]
        if number.is_Rational:
            return t.as_term(number)
        if not (number.is_Add or number.is_Mul or number.is_Pow):
            raise _Unfamiliar
        first, *others = map(self.term, number.args)
        for other in others:
            first = first + other if number.is_Add else first * other if number.is_Mul else first**other
        return first


@lru_cache(maxsize=1024)
def recognised(fact: t.Fact) -> Recognised | None:
    """The fact has no defined symbol. It is about all points, and perhaps all weights in [0, 1]."""
    points, weights = [], []
    while isinstance(fact, t.ForAll):
        match fact.domain:
            case t.Space() | t.REALS:
                points.append(fact.variable)
            case t.Interval(t.ZERO, t.ONE):
                weights.append(fact.variable)
            case _:
                return None
        fact = fact.body
    keys = {point.key for point in points}
    parts = distinct_parts(fact)
    calls = (p for p in parts if isinstance(p, t.Symbol) and p.scalar and len(p.arguments) == 1)
    heads = {t.Symbol(call.name, call.sizes, call.indices) for call in calls}
    if len(heads) != 1 or len(points) not in (1, 2) or len(weights) > 1 or len(parts) > _LARGEST:
        return None
    (head,) = heads
    value = t.Symbol(head.name, head.sizes, head.indices, (points[0],))
    if head.free & keys or len({point.shape for point in points}) > 1:
        return None
    if isinstance(fact, t.Definite):
        return _of_hessian(fact, value)
    if not isinstance(fact, t.Relation) or fact.sign not in ("<=", ">="):
        return None
    gap = fact.left - fact.right if fact.sign == ">=" else fact.right - fact.left
    for order in permutations(points):
        variables = dict(zip(order, (_X, _Y), strict=False)) | dict.fromkeys(weights, _WEIGHT)
        numbers = _AsNumbers(value.key, variables)
        try:
            if found := next(_matches(sympy.expand(numbers.of(gap)), numbers, value), None):
                return found
        except _Unfamiliar:
            continue
    return None


def _of_hessian(fact: t.Definite, value: t.Symbol) -> Recognised | None:
    point = value.arguments[0]
    assert isinstance(point, t.Symbol)
    hessian = t.Derivative(t.Derivative(value, point), point)
    match fact.matrix:
        case t.Add((first, t.Neg(t.Mul(constant, t.Identity())))) if first == hessian:
            found: Regularity = Convex(value, point, constant)
        case t.Add((t.Mul(constant, t.Identity()), t.Neg(second))) if second == hessian:
            found = Concave(value, point, -constant)
        case matrix if matrix == hessian:
            found = Convex(value, point)
        case _:
            return None
    return None if fact.strict or point.key in found.constant.free else Recognised((found,))


def _split(gap: Any, lead: Any, rest: Any) -> tuple[Any, Any] | None:
    """The constants a and b with gap = a (lead + b rest)."""
    varying = (*_VARYING, *_LENGTHS, _WEIGHT)
    if not gap.is_polynomial(*varying):
        return None
    whole, first, second = (sympy.Poly(part, *varying).as_dict() for part in (gap, lead, rest))
    own, other = next(m for m in first if m not in second), next(m for m in second if m not in first)
    if own not in whole:
        return None
    a, ab = whole[own] / first[own], whole.get(other, 0) / second[other]
    return (a, sympy.cancel(ab / a)) if sympy.expand(gap - a * lead - ab * rest) == 0 else None


def _matches(gap: Any, numbers: _AsNumbers, value: t.Symbol) -> Iterator[Recognised]:
    point, square = value.arguments[0], (_X - _Y) ** 2
    assert isinstance(point, t.Symbol)
    above, monotone, change = _FY - _FX - _GX * (_Y - _X), (_GX - _GY) * (_X - _Y), (_GX - _GY) ** 2
    chord = _WEIGHT * _FX + (1 - _WEIGHT) * _FY - _MIXED

    def split(lead: Any, rest: Any) -> tuple[int, Any]:
        """The sign of a, if that is a number, and b."""
        found = _split(gap, lead, rest)
        return (int(sympy.sign(found[0])), found[1]) if found and found[0].is_Rational else (0, 0)

    def having(kind: type[Regularity], constant: Any) -> Regularity:
        return kind(value, point, numbers.term(sympy.sympify(constant)))

    for lead, rest in (
        (above, square / 2),
        (monotone, square),
        (chord, _WEIGHT * (1 - _WEIGHT) * square / 2),
    ):
        side, constant = split(lead, rest)
        if side:
            yield Recognised((having(Convex, -constant) if side > 0 else having(Concave, constant),))
    bounded: list[tuple[type[Regularity], Any, Any, bool]] = [
        (Smooth, _GRADIENT_STEP, _STEP, False),
        (Smooth, change, square, True),
        (Lipschitz, _VALUE_STEP, _STEP, False),
        (Lipschitz, _FX - _FY, _STEP, False),
        (Lipschitz, _SLOPE, sympy.S.One, False),
        (Lipschitz, _GX**2, sympy.S.One, True),
    ]
    for kind, lead, rest, squared in bounded:
        side, constant = split(lead, rest)
        if side < 0:
            yield Recognised((having(kind, sympy.sqrt(-constant) if squared else -constant),))
    for lead, rest in ((above, change / 2), (monotone, change)):
        side, constant = split(lead, rest)
        if side > 0 and constant != 0:  # Cocoercivity.
            yield Recognised((having(Convex, 0), having(Smooth, -1 / constant)), is_equivalent=False)
    for least, name in numbers.constants.items():
        if found := _dominated(gap, name):  # The Polyak-Lojasiewicz inequality.
            yield Recognised((having(Convex, found),), False, least)


def _dominated(gap: Any, least: Any) -> Any:
    """The m with gap = a (|g|^2 - 2 m (f - least)), if a or a m is a positive number."""
    a, slope = gap.coeff(_GX, 2), -gap.coeff(_FX, 1)
    is_signed = any(part.is_Rational and part > 0 for part in (a, slope))
    fits = a != 0 and not (a * slope).has(*_VARYING, *_LENGTHS, least) and is_signed
    return slope / (2 * a) if fits and sympy.expand(gap - a * _GX**2 + slope * (_FX - least)) == 0 else None
