"""The value of a term at a point, with one rule for each kind of node.

Definitions, binders and `At` are evaluated through scopes, and derivatives by dual numbers. A subclass says
where the values of free symbols come from. An evaluator remembers values, so it serves one point only.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import Any

from flint import arb, fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import Uncomputable, Undefined, meter
from prml_sym.numeric.arithmetic.functions import SMOOTH, power, reciprocal
from prml_sym.numeric.arithmetic.matrices import Matrix, Size, Value, entries_of, size_of
from prml_sym.numeric.arithmetic.scalars import (
    HALF,
    ONE,
    SOLVER_LEVEL,
    ZERO,
    Dual,
    Layer,
    Scalar,
    bounded,
    derivative_order,
    integer,
    may_be_zero,
    new_level,
    plain,
    rational,
    sign,
    slope_of,
)
from prml_sym.numeric.evaluate import arrays, expectation, extrema, facts, integration, limits
from prml_sym.numeric.evaluate.convergence import Coordinates
from prml_sym.numeric.evaluate.scope import Binding, Bound, Deferred, Scope, Varied, index_binding
from prml_sym.numeric.evaluate.vocabulary import Vocabulary
from prml_sym.terms import abbreviations
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key
from prml_sym.terms.optimisation import EXTREMA, Eigenvalue

Indices = tuple[int, ...]
Rule = Callable[["Evaluator", Any, Scope], Value]


class Evaluator:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.remembered: dict[Hashable, Value] = {}
        self.branches: list[tuple[int, int]] = []
        """The side taken at each kink, and how many derivatives move it: quadrature finds breaks by them."""
        self.operands: list[Scalar] | None = None
        """If kept, what each function, power and division is applied to: these show the landmarks."""
        self.free_values: dict[tuple[Key, Indices], Value] = {}
        self.free_integers: dict[Key, int] = {}
        self.indices_used: set[int] = set()
        self.quadrature_depth = 0
        self.coordinates = Coordinates()
        self.estimated = False
        """Some enclosure rests on an estimate of error, not on a bound."""
        self.by_tolerance = False
        """Two balls were taken as equal because they overlap."""

    def free_value(
        self, symbol: t.Symbol, indices: Indices, arguments: Sequence[Value], size: Size, outcome: int = 0
    ) -> Value:
        """A symbol that is neither bound nor defined; for a `Random` one, at one of its outcomes."""
        raise NotImplementedError

    def in_subset(self, label: t.Symbol, indices: Indices, element: int) -> bool:
        raise NotImplementedError

    def probabilities(self, group: t.Random) -> list[Scalar]:
        """Of the outcomes of a finite joint distribution."""
        raise NotImplementedError

    def value(self, term: t.Term, scope: Scope) -> Value:
        meter.spent += 1  # `charge`, unrolled in the innermost call.
        if meter.spent > meter.limit:
            meter.charge(0)
        return _RULES.get(type(term), _abbreviation)(self, term, scope)

    def scalar(self, term: t.Term, scope: Scope) -> Scalar:
        value = self.value(term, scope)
        if type(value) is Matrix:
            raise Undefined("a matrix stands where a scalar must")
        return value

    def operand(self, term: t.Term, scope: Scope) -> Scalar:
        value = self.scalar(term, scope)
        if self.operands is not None:
            self.operands.append(value)
        return value

    def integer(self, term: t.Term, scope: Scope) -> int:
        if term is t.ONE:
            return 1
        if type(term) is not t.Symbol or term.indices or term.arguments:
            return integer(_number(term) if type(term) is t.Number else self.scalar(term, scope))
        key, binding = term.key, scope.visible.get(term.key)
        if type(binding) is Bound and binding.index is not None:
            return binding.index
        if binding is not None or key in self.vocabulary.special:
            return integer(self.scalar(term, scope))
        if key not in self.free_integers:
            self.free_integers[key] = integer(self.scalar(term, scope))
        return self.free_integers[key]

    def indices(self, symbol: t.Symbol, scope: Scope) -> Indices:
        indices = symbol.indices
        if len(indices) == 1:
            return (self.integer(indices[0], scope),)
        return tuple([self.integer(index, scope) for index in indices])

    def size(self, shape: t.Shape, scope: Scope) -> Size:
        if shape is t.SCALAR:
            return (1, 1)
        rows, columns = self.integer(shape[0], scope), self.integer(shape[1], scope)
        if rows < 1 or columns < 1:
            raise Undefined("a size is not positive")
        meter.require(rows * columns - 1)
        return rows, columns

    def branch(self, difference: Scalar) -> int:
        """The sign that chooses a side of a kink. There is no derivative on the kink itself."""
        side = sign(difference)
        if not side and isinstance(difference, Dual) and difference.level != SOLVER_LEVEL:
            raise Undefined("a derivative is taken at a kink")
        self.branches.append((side, derivative_order(difference)))
        return side

    def remember(self, rule: Rule, tree: Any, scope: Scope) -> Value:
        """`rule`'s result, computed once for each state of the bindings that `tree` depends on."""
        needs = self.vocabulary.needs(tree)
        outer = tuple(map(scope.reaching.get, needs)) if scope.reaching else (None,) * len(needs)
        state = (*map(scope.visible.get, needs), *outer)
        chance = scope.chance if scope.chance and self._by_chance(tree, state) else None
        place = (tree, state, chance)
        value = self.remembered.get(place)
        if value is None:
            value = self.remembered[place] = rule(self, tree, scope)
        return value

    def _by_chance(self, tree: t.Term, state: tuple[Binding | None, ...]) -> bool:
        if isinstance(tree, t.Average) and not tree.given:
            return False
        lazy = any(isinstance(binding, Deferred | Varied) for binding in state)
        return lazy or not self.vocabulary.random.isdisjoint(self.vocabulary.needs(tree))


def _remembered(rule: Rule) -> Rule:
    return lambda evaluator, term, scope: evaluator.remember(rule, term, scope)


# Symbols


def _symbol(evaluator: Evaluator, symbol: t.Symbol, scope: Scope) -> Value:
    key = symbol.key
    binding = scope.visible.get(key)
    if type(binding) is Bound:
        return binding.value
    if binding is not None or symbol.arguments or key in evaluator.vocabulary.definitions:
        return evaluator.remember(_use, symbol, scope)
    if key in evaluator.vocabulary.random or (symbol.sizes is not t.SCALAR and _is_resized(symbol, scope)):
        return _use(evaluator, symbol, scope)
    member = key, evaluator.indices(symbol, scope) if symbol.indices else ()
    value = evaluator.free_values.get(member)
    if value is None:
        evaluator.indices_used.update(member[1])
        value = evaluator.free_value(symbol, member[1], (), evaluator.size(symbol.sizes, scope))
        evaluator.free_values[member] = value
    return value


def _is_resized(symbol: t.Symbol, scope: Scope) -> bool:
    rows, columns = symbol.sizes
    bound = scope.visible.keys()
    return not (bound.isdisjoint(rows.free) and bound.isdisjoint(columns.free))


def _use(evaluator: Evaluator, symbol: t.Symbol, scope: Scope) -> Value:
    indices = evaluator.indices(symbol, scope) if symbol.indices else ()
    evaluator.indices_used.update(indices)
    arguments = [evaluator.value(argument, scope) for argument in symbol.arguments]
    return _look_up(evaluator, symbol, indices, arguments, scope, scope)


def _look_up(
    evaluator: Evaluator, symbol: t.Symbol, indices: Indices, arguments: list[Value], use: Scope, home: Scope
) -> Value:
    """A symbol that is written in the scope `use`, as the scope `home` understands its name."""
    binding = home.visible.get(symbol.key)
    if isinstance(binding, Bound):
        return binding.value
    if isinstance(binding, Varied):
        value = _look_up(evaluator, symbol, indices, arguments, use, binding.scope)
        return _seeded(value, binding) if _is_varied(binding, indices, arguments) else value
    if binding is None:
        definition = evaluator.vocabulary.definitions.get(symbol.key)
        if definition is None:
            size = evaluator.size(symbol.sizes, use)
            if use.chance is not None and symbol.key in evaluator.vocabulary.random:
                return expectation.random_value(evaluator, symbol, indices, arguments, size, use.chance)
            return evaluator.free_value(symbol, indices, arguments, size)
        binding = Deferred(definition.parameters, definition.body, home.inside_definition())
    actual: list[Binding] = [index_binding(index) for index in indices]
    for term, value in zip(symbol.arguments, arguments, strict=True):
        # An expectation in the body averages over a random argument too.
        random = evaluator.vocabulary.random and _holds_expectation(evaluator.vocabulary, binding.body)
        actual.append(Deferred((), term, use) if random else Bound(value))
    bound = {parameter.key: given for parameter, given in zip(binding.parameters, actual, strict=True)}
    inside = binding.scope.with_reaching(bound).with_chance(use.chance)
    return matrices.each(evaluator.value(binding.body, inside), bounded)


@lru_cache(maxsize=256)
def _holds_expectation(vocabulary: Vocabulary, body: t.Term) -> bool:
    return any(isinstance(part, t.Average) for part in vocabulary.reached([body]))


def _is_varied(varied: Varied, indices: Indices, arguments: list[Value]) -> bool:
    return indices == varied.indices and all(
        may_be_zero(plain(gap))
        for argument, chosen in zip(arguments, varied.arguments, strict=True)
        for gap in entries_of(matrices.subtract(argument, chosen))
    )


def _seeded(value: Value, varied: Varied) -> Value:
    def seed(entry: Scalar, place: int) -> Scalar:
        if isinstance(entry, Layer) and entry.level > varied.level:
            return entry + Dual(varied.level, ZERO, {place: ONE})  # An inner mean's layer stays outermost.
        return Dual(varied.level, entry, {place: ONE})

    entries = [
        seed(entry, place) if varied.entry in (None, place) else entry
        for place, entry in enumerate(entries_of(value))
    ]
    return matrices.matrix(*size_of(value), entries)


def _at(evaluator: Evaluator, term: t.At, scope: Scope) -> Value:
    bindings = {b.head.key: Deferred(b.parameters, b.body, scope) for b in term.bindings}
    return evaluator.value(term.body, scope.with_reaching(bindings))


def _derivative(evaluator: Evaluator, term: t.Derivative, scope: Scope) -> Value:
    symbol, variable = term.symbol, term.variable
    size = size_of(evaluator.value(symbol, scope))
    entry = _place(evaluator, variable, size, scope) if isinstance(variable, t.Entry) else None
    arguments = tuple(evaluator.value(argument, scope) for argument in symbol.arguments)
    level = new_level()
    varied = Varied(scope, level, evaluator.indices(symbol, scope), arguments, entry)
    body = evaluator.value(term.body, scope.with_reaching({symbol.key: varied}))
    if variable.scalar:
        return matrices.each(body, lambda number: slope_of(number, level, entry or 0))
    slopes = [
        slope_of(number, level, place) for number in entries_of(body) for place in range(size[0] * size[1])
    ]
    if term.body.scalar:
        return matrices.matrix(*size, slopes)
    return matrices.matrix(len(entries_of(body)), size[0] * size[1], slopes)


# Arithmetic


@lru_cache(maxsize=1024)
def _number(term: t.Number) -> Scalar:
    return rational(term.value)


def _constant(evaluator: Evaluator, term: t.Constant, scope: Scope) -> Value:
    if term.label == "infinity":
        raise Uncomputable("infinity is not a number")
    return arb.pi()


def _add(evaluator: Evaluator, term: t.Add, scope: Scope) -> Value:
    total = evaluator.value(term.terms[0], scope)
    for part in term.terms[1:]:
        value = evaluator.value(part, scope)
        total = (
            matrices.add(total, value) if type(total) is Matrix or type(value) is Matrix else total + value
        )
    return total


def _mul(evaluator: Evaluator, term: t.Mul, scope: Scope) -> Value:
    left, right = evaluator.value(term.left, scope), evaluator.value(term.right, scope)
    return matrices.multiply(left, right) if type(left) is Matrix or type(right) is Matrix else left * right


def _div(evaluator: Evaluator, term: t.Div, scope: Scope) -> Value:
    numerator = evaluator.value(term.numerator, scope)
    return matrices.multiply(numerator, reciprocal(evaluator.operand(term.denominator, scope)))


def _power(evaluator: Evaluator, term: t.Power, scope: Scope) -> Value:
    if term.base.shape is not t.SCALAR and not term.base.scalar:
        return evaluator.remember(_matrix_power, term, scope)
    exponent = evaluator.scalar(term.exponent, scope)
    if isinstance(term.base, t.Norm):  # Its square is exact, and smooth at 0.
        return power(_square_norm(evaluator, term.base, scope), exponent * HALF)
    return power(evaluator.operand(term.base, scope), exponent)


def _matrix_power(evaluator: Evaluator, term: t.Power, scope: Scope) -> Value:
    base, exponent = evaluator.value(term.base, scope), evaluator.scalar(term.exponent, scope)
    return matrices.matrix_power(base, exponent) if type(base) is Matrix else power(base, exponent)


def _square_norm(evaluator: Evaluator, norm: t.Norm, scope: Scope) -> Scalar:
    entries = entries_of(evaluator.value(norm.operand, scope))
    return matrices.dot(entries, entries)


def _call(evaluator: Evaluator, term: t.Call, scope: Scope) -> Value:
    operands = [evaluator.operand(operand, scope) for operand in term.operands]
    if term.function in SMOOTH:
        return SMOOTH[term.function](*operands)
    if term.function in ("max", "min"):
        first_is_larger = evaluator.branch(operands[0] - operands[1]) > 0
        return operands[0] if first_is_larger == (term.function == "max") else operands[1]
    if term.function == "abs" and type(operands[0]) is arb and may_be_zero(operands[0]):
        return abs(operands[0])
    side = fmpq(evaluator.branch(operands[0]))
    return side * operands[0] if term.function == "abs" else side


def _delta(evaluator: Evaluator, term: t.Delta, scope: Scope) -> Value:
    gap = evaluator.scalar(term.left, scope) - evaluator.scalar(term.right, scope)
    return ZERO if evaluator.branch(gap) else ONE


def _cases(evaluator: Evaluator, term: t.Cases, scope: Scope) -> Value:
    for value, conditions in term.branches:
        if all(facts.decide(evaluator, condition, scope) for condition in conditions):
            return evaluator.value(value, scope)
    raise Undefined("no case applies")


# Matrices


def _place(evaluator: Evaluator, entry: t.Entry, size: Size, scope: Scope) -> int:
    row, column = evaluator.integer(entry.row, scope), evaluator.integer(entry.column, scope)
    if not (1 <= row <= size[0] and 1 <= column <= size[1]):
        raise facts.OutOfRange("an entry is out of range")
    evaluator.indices_used.update(size)
    return (row - 1) * size[1] + column - 1


def _entry(evaluator: Evaluator, term: t.Entry, scope: Scope) -> Value:
    # A whole product or inverse is computed once, for all its entries.
    cheap = isinstance(term.matrix, t.Symbol)
    whole = (
        evaluator.value(term.matrix, scope)
        if cheap
        else evaluator.remember(Evaluator.value, term.matrix, scope)
    )
    return entries_of(whole)[_place(evaluator, term, size_of(whole), scope)]


def _diag(evaluator: Evaluator, term: t.Diag, scope: Scope) -> Value:
    entries = entries_of(evaluator.value(term.vector, scope))
    return matrices.tabulate(len(entries), len(entries), lambda i, j: entries[i] if i == j else ZERO)


def _block(evaluator: Evaluator, term: t.Block, scope: Scope) -> Value:
    return matrices.assemble([[evaluator.value(block, scope) for block in row] for row in term.rows])


def _stack(evaluator: Evaluator, term: t.Stack, scope: Scope) -> Value:
    height = evaluator.size((term.height, t.ONE), scope)[0]
    scopes = (scope.with_index(term.variable.key, index_binding(row + 1)) for row in range(height))
    return matrices.assemble([[evaluator.value(term.body, inside)] for inside in scopes])


# Sums and densities


def _sum(evaluator: Evaluator, term: t.Sum, scope: Scope) -> Value:
    if facts.is_endless(term.domain):
        return limits.series(evaluator, term, scope)
    total = None
    for element in facts.elements(evaluator, term.domain, scope):
        part = evaluator.value(term.body, scope.with_index(term.variable.key, element))
        total = part if total is None else matrices.add(total, part)
        if type(total) is fmpq:
            total = bounded(total)
    return _zero(evaluator, term, scope) if total is None else total


def _product(evaluator: Evaluator, term: t.Product, scope: Scope) -> Value:
    total = ONE
    for element in facts.elements(evaluator, term.domain, scope):
        total = bounded(total * evaluator.scalar(term.body, scope.with_index(term.variable.key, element)))
    return total


def _zero(evaluator: Evaluator, term: t.Term, scope: Scope) -> Value:
    return matrices.tabulate(*evaluator.size(term.shape, scope), lambda row, column: ZERO)


_unfolded = lru_cache(maxsize=1024)(abbreviations.unfold)
_requirements = lru_cache(maxsize=1024)(abbreviations.requirements)


def _abbreviation(evaluator: Evaluator, term: t.Abbreviation, scope: Scope) -> Value:
    for requirement in _requirements(term):
        if not evaluator.remember(facts.holds, requirement, scope):
            raise Undefined(
                "a density is used outside its support, or with parameters that it does not allow"
                if isinstance(term, t.Density)
                else f"{type(term).__name__.lower()} is used where it is not defined"
            )
    return evaluator.value(_unfolded(term), scope)


def _of_part(name: str, operation: Callable[[Value], Value]) -> Rule:
    return lambda evaluator, term, scope: operation(evaluator.value(getattr(term, name), scope))


_RULES: dict[type, Rule] = {
    **{kind: _remembered(rule) for kind, rule in arrays.RULES.items()},
    t.Number: lambda evaluator, term, scope: _number(term),
    t.Constant: _constant,
    t.Symbol: _symbol,
    t.Identity: lambda evaluator, term, scope: matrices.identity(evaluator.size(term.shape, scope)[0]),
    t.Zero: _zero,
    t.Add: _add,
    t.Neg: _of_part("operand", matrices.negate),
    t.Mul: _mul,
    t.Div: _div,
    t.Power: _power,
    t.Call: _call,
    t.Delta: _delta,
    t.Cases: _cases,
    t.Transpose: _of_part("matrix", matrices.transpose),
    t.Trace: _of_part("matrix", matrices.trace),
    t.Det: _remembered(_of_part("matrix", matrices.determinant)),
    t.Entry: _entry,
    t.Diag: _diag,
    t.Block: _block,
    t.Stack: _remembered(_stack),
    t.Sum: _remembered(_sum),
    t.Product: _remembered(_product),
    t.Integral: _remembered(integration.integral),
    t.Limit: _remembered(limits.limit),
    t.Derivative: _remembered(_derivative),
    t.At: _at,
    **dict.fromkeys(EXTREMA, _remembered(extrema.extremum)),
    Eigenvalue: _remembered(extrema.eigenvalue),
    t.Expectation: _remembered(expectation.expectation),
    t.Norm: lambda evaluator, term, scope: power(_square_norm(evaluator, term, scope), HALF),
}
