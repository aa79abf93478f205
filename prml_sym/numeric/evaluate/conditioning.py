"""Conditional expectations, by their definition: the mean over the outcomes at which the given values occur.

That says nothing unless values occur more than once. So the outcomes of a group in which something is given
form a grid, and each such symbol varies along just one of its axes.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import prod
from typing import TYPE_CHECKING

from flint import arb, fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import BeyondQuadrature
from prml_sym.numeric.arithmetic.functions import reciprocal
from prml_sym.numeric.arithmetic.matrices import Value, entries_of
from prml_sym.numeric.arithmetic.scalars import ONE, SOLVER_LEVEL, ZERO, Dual, Scalar, may_be_zero, plain
from prml_sym.numeric.evaluate.scope import Chance, Deferred, Scope
from prml_sym.numeric.evaluate.vocabulary import Vocabulary
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Key

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator, Indices

MOST_AXES = 3
Member = tuple[Key, "Indices"]


@lru_cache(maxsize=256)
def _axes(vocabulary: Vocabulary, group: t.Random) -> tuple[list[Key], list[int]]:
    """The symbols that are given somewhere, and the number of values along each axis."""
    keys = [symbol.key for symbol in group.symbols if symbol.key in vocabulary.observed]
    count = min(len(keys) + any(key.indices for key in keys), MOST_AXES)
    return keys, [3] if count == 1 else [2] * count


def outcome_count(vocabulary: Vocabulary, group: t.Random) -> int:
    keys, lengths = _axes(vocabulary, group)
    return 2 * prod(lengths) if keys else 4 - group.independent_members


def tied(vocabulary: Vocabulary, group: t.Random, symbol: t.Symbol, indices: Indices, outcome: int) -> int:
    """The first outcome at which the symbol has the value that it has at this one."""
    keys, lengths = _axes(vocabulary, group)
    if symbol.key not in keys:
        return outcome
    axis = (keys.index(symbol.key) + sum(indices)) % len(lengths)
    stride = prod(lengths[:axis])
    return outcome // stride % lengths[axis] * stride


def conditions(
    evaluator: Evaluator, given: t.Given, scope: Scope
) -> tuple[dict[Hashable, Value], Callable[[Scope], Scalar] | None]:
    """The values that are given, and the weight of an outcome if those bear on it."""
    vocabulary = evaluator.vocabulary
    variables = [_variable(evaluator, variable, scope) for variable, _ in given]
    held: dict[Hashable, Value] = {}
    tests = []
    for (symbol, home), (_, term) in zip(variables, given, strict=True):
        member, value = (symbol.key, evaluator.indices(symbol, home)), evaluator.value(term, scope)
        held[member] = value
        if symbol.key in vocabulary.groups:
            tests.append(_test(evaluator, symbol, member, value, home))
        elif not vocabulary.random.intersection(vocabulary.needs(symbol)) <= _whole(variables):
            raise BeyondQuadrature("a mean is given a variable but not its parents")

    def weight(at: Scope) -> Scalar:
        assert at.chance is not None
        drawn = Chance({choice: one for choice, one in at.chance.outcomes.items() if choice not in held})
        return prod((test(drawn) for test in tests), start=ONE)

    return held, weight if tests else None


def _whole(variables: list[tuple[t.Symbol, Scope]]) -> set[Key]:
    return {symbol.key for symbol, _ in variables if not symbol.indices}


def _variable(evaluator: Evaluator, term: t.Term, scope: Scope) -> tuple[t.Symbol, Scope]:
    """The random symbol that is meant, through the parameters of definitions."""
    if isinstance(term, t.Symbol) and not term.arguments:
        binding = scope.visible.get(term.key)
        if isinstance(binding, Deferred) and not binding.parameters:
            return _variable(evaluator, binding.body, binding.scope)
        if binding is None and term.key in evaluator.vocabulary.random:
            return term, scope
    raise BeyondQuadrature("a mean is given something other than a random symbol")


def _test(
    evaluator: Evaluator, symbol: t.Symbol, member: Member, value: Value, home: Scope
) -> Callable[[Chance], Scalar]:
    """1 where the symbol has the value, and otherwise 0.

    Given a value that never occurs, any distribution will do. Nearness gives one that varies smoothly.
    """
    vocabulary, size = evaluator.vocabulary, matrices.size_of(value)
    group = vocabulary.groups[symbol.key]
    indices = (1, *member[1][1:]) if group.independent_members and member[1] else member[1]

    def gaps(other: Value) -> list[Scalar]:
        return entries_of(matrices.subtract(other, value))

    def is_met(other: Value) -> bool:
        return all(may_be_zero(plain(gap)) for gap in gaps(other))

    def nearness(chance: Chance) -> Scalar:
        apart = gaps(evaluator.value(symbol, home.with_chance(chance)))
        return reciprocal(1 + matrices.dot(apart, apart))

    outcomes = {tied(vocabulary, group, symbol, indices, n) for n in range(outcome_count(vocabulary, group))}
    if not any(is_met(evaluator.free_value(symbol, indices, (), size, n)) for n in sorted(outcomes)):
        return nearness
    if not all(map(_is_fixed, entries_of(value))):
        raise BeyondQuadrature("a mean is differentiated by the value that it is given")
    return lambda chance: ONE if is_met(evaluator.value(symbol, home.with_chance(chance))) else ZERO


def _is_fixed(number: Scalar) -> bool:
    return isinstance(number, fmpq | arb) or (isinstance(number, Dual) and number.level == SOLVER_LEVEL)
