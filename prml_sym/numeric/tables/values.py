"""The value of a term, and the truth of a fact, in one finite probability space."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

from prml_sym.numeric.tables.continuous import Quantiles
from prml_sym.numeric.tables.graphs import Cell, in_time_order
from prml_sym.numeric.tables.joint import Row, Table, Value
from prml_sym.terms import nodes as t
from prml_sym.terms import probability as pr
from prml_sym.terms.node import Key, Node

Scope = Mapping[Cell, Value]
"""The values of bound letters and of sizes."""
_MOST_STEPS, _LARGEST_POWER, _TOLERANCE = 150_000, 64, 1e-7
_STEP = Fraction(1, 10**5)
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "exp": math.exp,
    "log": math.log,
    "abs": abs,
    "max": max,
    "min": min,
    "tanh": math.tanh,
}
_ORDERS = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le}
_ORDERS |= {">": operator.gt, ">=": operator.ge}


class Unsupported(Exception):
    """No table can give it a value."""


def close(left: Value, right: Value) -> bool:
    if isinstance(left, Fraction) and isinstance(right, Fraction):
        return left == right
    return math.isclose(left, right, rel_tol=_TOLERANCE, abs_tol=_TOLERANCE / 10)


@dataclass
class Space:
    """What is undefined raises ArithmeticError or ValueError."""

    seed: str
    states: dict[str, list[Fraction]] = field(default_factory=dict)
    """Of each variable, and of each symbol that stands for a state."""
    tables: dict[str, Table] = field(default_factory=dict)
    continuous: dict[pr.Variable, Quantiles] = field(default_factory=dict)
    draw: Callable[[Key, Random], Fraction] = lambda key, random: Fraction(1)
    drawn: dict[tuple[Key, tuple[Value, ...], tuple[int, ...]], Fraction] = field(default_factory=dict)
    outcome: dict[Cell, Value] = field(default_factory=dict)
    """The variables' values, inside an event or a mean."""
    moved: dict[tuple[str, Fraction], dict[str, Table]] = field(default_factory=dict)
    steps: int = 0
    _looked_up: dict[tuple[object, ...], Fraction] = field(default_factory=dict)
    """`drawn` again, by integers, since a fraction is slow to hash."""

    def integer(self, term: t.Term, scope: Scope) -> int:
        whole, parts = self.value(term, scope).as_integer_ratio()
        if parts != 1:
            raise ValueError("an index is no integer")
        return whole

    def cells(self, named: pr.Variable | pr.Run | t.Symbol, scope: Scope) -> list[Cell]:
        ends = [self.integer(end, scope) for end in pr.span_of(named)]
        if ends and ends[-1] < ends[0] - 1:
            raise ValueError("a run ends before it starts")
        return [(named.name, at) for at in range(ends[0], ends[-1] + 1)] if ends else [(named.name, None)]

    def counted(
        self, index: t.Symbol, span: t.Domain, scope: Scope, end: int | None = None
    ) -> Iterator[Scope]:
        """A range with no end stops at `end`."""
        if not isinstance(span, t.Range) or (span.upper == t.INFINITY and end is None):
            raise Unsupported("a sum that is not over a finite range")
        last = end if span.upper == t.INFINITY and end is not None else self.integer(span.upper, scope)
        for at in range(self.integer(span.lower, scope), last + 1):
            yield {**scope, (index.name, None): Fraction(at)}

    def cells_in(self, tree: Node, scope: Scope, *, summed: bool = False) -> list[Cell]:
        """Every variable that it mentions, in time order. `summed` adds those that it sums over."""
        found: set[Cell] = set()
        if isinstance(tree, pr.Variable):
            found.update(self.cells(tree, scope))
        elif isinstance(tree, t.Sum | t.Product | t.ForAll):
            for inner in self.counted(tree.variable, tree.domain, scope):
                found.update(self.cells_in(tree.body, inner, summed=summed))
        elif not isinstance(tree, t.Symbol | pr.OverStates):
            found.update(*(self.cells_in(child, scope, summed=summed) for child in tree.children))
        elif isinstance(tree, pr.OverStates):
            found.update(self.cells_in(tree.body, scope, summed=summed))
            found.update(self.cells(tree.variable, scope) if summed else ())
        else:
            found.update(*(self.cells_in(child, scope) for child in tree.arguments))
        return sorted(found, key=in_time_order)

    def value(self, term: t.Term, scope: Scope) -> Value:
        self.steps += 1
        if self.steps > _MOST_STEPS:
            raise Unsupported("so long a sum")
        match term:
            case t.Number(number):
                return number
            case t.Symbol() if term.scalar:
                return self._symbol(term, scope)
            case t.Mul(left, right):
                return self.value(left, scope) * self.value(right, scope)
            case t.Add(terms):
                return sum((self.value(each, scope) for each in terms), Fraction(0))
            case t.Neg(operand):
                return -self.value(operand, scope)
            case t.Div(top, bottom):
                return self.value(top, scope) / self.value(bottom, scope)
            case t.Power(base, exponent):
                return _power(self.value(base, scope), self.value(exponent, scope))
            case t.Call(name, operands) if name in _FUNCTIONS:
                result: Value = _FUNCTIONS[name](*(self.value(each, scope) for each in operands))
                return result
            case t.Sum(body, index, span):
                return sum(
                    (self.value(body, inner) for inner in self.counted(index, span, scope)), Fraction(0)
                )
            case t.Product(body, index, span):
                factors = (self.value(body, inner) for inner in self.counted(index, span, scope))
                return math.prod(factors, start=Fraction(1))
            case t.Delta(left, right):
                return Fraction(self.value(left, scope) == self.value(right, scope))
            case pr.Indicator(facts):
                return Fraction(all(self.holds(fact, scope) for fact in facts))
        return self._random(term, scope)

    def _random(self, term: t.Term, scope: Scope) -> Value:
        match term:
            case pr.Variable():
                cells = self.cells(term, scope)
                if len(cells) == 1 and cells[0] in self.outcome:
                    return self.outcome[cells[0]]
            case pr.Prob(events, given, law):
                return self._chance((*events, *given), law, scope) / self._chance(given, law, scope)
            case pr.Mean(body, given, law):
                outcomes = self._outcomes(term, law, scope)
                parts = (w * self.value(body, scope) for w in outcomes if self.holds(pr.AllOf(given), scope))
                return sum(parts, Fraction(0)) / self._chance(given, law, scope)
            case pr.Cdf(_, variable, at, inverse) if variable in self.continuous:
                quantiles, point = self.continuous[variable], float(self.value(at, scope))
                return quantiles.quantile(point) if inverse else quantiles.below(point)
            case pr.Cdf(_, variable, at, False):
                return self._chance((variable <= t.Number(Fraction(self.value(at, scope))),), "p", scope)
            case t.Derivative(body, t.Symbol(parameter)):
                return self._slope(body, parameter, scope)
            case pr.OverStates(body, value, variable, operation):
                cells = self.cells(value, scope)
                choices = product(self.states[variable.name], repeat=len(cells))
                values = (
                    self.value(body, {**scope, **dict(zip(cells, each, strict=True))}) for each in choices
                )
                return max(values) if operation == "max" else sum(values, Fraction(0))
        raise Unsupported(f"a {type(term).__name__} among probabilities")

    def _slope(self, body: t.Term, parameter: str, scope: Scope) -> Value:
        """By central differences, as the laws with this parameter move in one random direction."""
        own, ends = self.tables, []
        try:
            for step in (_STEP, -_STEP):
                if (parameter, step) not in self.moved:
                    varied = (law for law in own if pr.has_parameter(law, parameter))
                    tilts = {law: own[law].tilted(step, Random(f"{self.seed} {law}")) for law in varied}
                    self.moved[parameter, step] = own | tilts
                self.tables = self.moved[parameter, step]
                ends.append(self.value(body, scope))
        finally:
            self.tables = own
        return float((ends[0] - ends[1]) / (2 * _STEP))

    def _symbol(self, symbol: t.Symbol, scope: Scope) -> Value:
        if not symbol.indices and not symbol.arguments:
            return self._at((symbol.name, None), scope)
        if len(symbol.indices) == 1 and not symbol.arguments:
            return self._at((symbol.name, self.integer(symbol.indices[0], scope)), scope)
        place = [self.value(index, scope) for index in symbol.indices]
        arguments = [self._values(argument, scope) for argument in symbol.arguments]
        place += [value for each in arguments for value in each]
        lengths = tuple(map(len, arguments))
        return self._free(symbol.key, tuple(place), lengths if set(lengths) - {1} else ())

    def _values(self, value: t.Term, scope: Scope) -> list[Value]:
        if isinstance(value, pr.Run):
            return [self._at(cell, scope) for cell in self.cells(value, scope)]
        return [self.value(value, scope)]

    def _at(self, cell: Cell, scope: Scope) -> Value:
        if cell in scope:
            return scope[cell]
        name, index = cell
        return self._free(Key(name), ()) if index is None else self._free(Key(name, 1), (Fraction(index),))

    def _free(self, key: Key, place: tuple[Value, ...], lengths: tuple[int, ...] = ()) -> Fraction:
        """`lengths` says how many values each argument has, if a run makes that other than one."""
        quick = key, lengths, *[at.as_integer_ratio() for at in place]
        if quick not in self._looked_up:
            self._looked_up[quick] = self._drawn_at(key, place, lengths)
        return self._looked_up[quick]

    def _drawn_at(self, key: Key, place: tuple[Value, ...], lengths: tuple[int, ...]) -> Fraction:
        place = tuple(Fraction(round(at, 9)) if isinstance(at, float) else at for at in place)
        if (key, place, lengths) not in self.drawn:
            random = Random(f"{self.seed} {key} {place}{lengths or ''}")
            is_state = key.name in self.states and not key.arguments
            self.drawn[key, place, lengths] = (
                random.choice(self.states[key.name]) if is_state else self.draw(key, random)
            )
        return self.drawn[key, place, lengths]

    def holds(self, fact: t.Fact, scope: Scope) -> bool:
        match fact:
            case pr.Takes(variable, value):
                cells = self.cells(variable, scope)
                if not self.outcome.keys() >= set(cells):
                    raise Unsupported("a random variable outside every probability and mean")
                return [self.outcome[cell] for cell in cells] == self._values(value, scope)
            case t.ForAll(body, index, span):
                return all(self.holds(body, inner) for inner in self.counted(index, span, scope))
            case t.Relation(sign, left, right):
                return bool(_ORDERS[sign](self.value(left, scope), self.value(right, scope)))
            case pr.Not(event):
                return not self.holds(event, scope)
            case pr.AllOf(events):
                return all(self.holds(event, scope) for event in events)
            case t.Member(element, t.Finite(elements)):
                return self.value(element, scope) in [self.value(each, scope) for each in elements]
            case t.Member(element, t.Range(lower, upper)):
                at = self.value(element, scope)
                return at == int(at) and self._end(lower, scope) <= at <= self._end(upper, scope)
            case t.Member(element, t.Interval(lower, upper, lower_closed, upper_closed)):
                at, low, high = self.value(element, scope), self._end(lower, scope), self._end(upper, scope)
                return low < at < high or (lower_closed and at == low) or (upper_closed and at == high)
        raise Unsupported(f"a {type(fact).__name__} among probabilities")

    def _end(self, end: t.Term, scope: Scope) -> Value:
        return math.inf if end == t.INFINITY else -math.inf if end == -t.INFINITY else self.value(end, scope)

    def _chance(self, events: Sequence[t.Fact], law: str, scope: Scope) -> Value:
        whole = pr.AllOf(tuple(events))
        variables = _variables(whole)
        if any(variable in self.continuous for variable in variables):
            return self._measure(whole, variables, scope)
        plain = [each for each in events if isinstance(each, pr.Takes) and not _variables(each.value)]
        if len(plain) < len(events):
            return sum(
                (w for w in self._outcomes(whole, law, scope) if self.holds(whole, scope)), Fraction(0)
            )
        row: dict[Cell, int] = {}
        for event in plain:
            for cell, value in zip(
                self.cells(event.variable, scope), self._values(event.value, scope), strict=True
            ):
                states: Sequence[Value] = self.states[cell[0]]
                if value not in states or row.setdefault(cell, states.index(value)) != states.index(value):
                    return Fraction(0)
        cells = tuple(sorted(row, key=in_time_order))
        return self._marginal(law, cells)[tuple(row[cell] for cell in cells)] if row else Fraction(1)

    def _marginal(self, law: str, cells: tuple[Cell, ...]) -> dict[Row, Value]:
        if not self.tables[law].places.keys() >= set(cells):
            raise Unsupported("a variable at an index that the table lacks")
        return self.tables[law].marginal(cells)

    def _outcomes(self, tree: Node, law: str, scope: Scope) -> Iterator[Value]:
        """The probability of each state of the tree's variables, while `outcome` is that state."""
        cells, outside = tuple(self.cells_in(tree, scope)), self.outcome
        if any(variable in self.continuous for variable in _variables(tree)):
            raise Unsupported("a mean beside the inverse of a distribution function")
        try:
            for row, weight in self._marginal(law, cells).items():
                self.outcome = {cell: self.states[cell[0]][at] for cell, at in zip(cells, row, strict=True)}
                yield weight
        finally:
            self.outcome = outside

    def _measure(self, event: t.Fact, variables: Sequence[pr.Variable], scope: Scope) -> Value:
        if len(variables) > 1:
            raise Unsupported("an event in several continuous variables")
        [cell], outside = self.cells(variables[0], scope), self.outcome

        def happens(value: float) -> bool:
            self.outcome = {cell: value}
            return self.holds(event, scope)

        try:
            return self.continuous[variables[0]].measure(happens)
        finally:
            self.outcome = outside


def _variables(tree: Node) -> list[pr.Variable]:
    """Those whose values it depends on."""
    if isinstance(tree, pr.Variable | pr.Cdf):
        return [tree] if isinstance(tree, pr.Variable) else _variables(tree.at)
    if isinstance(tree, pr.Takes) and isinstance(tree.value, t.Symbol | pr.Run | t.Number):
        return [tree.variable]
    return list(dict.fromkeys(variable for child in tree.children for variable in _variables(child)))


def _power(base: Value, exponent: Value) -> Value:
    if exponent == int(exponent) and abs(int(exponent)) <= _LARGEST_POWER:
        return base ** int(exponent)
    return math.pow(base, exponent)
