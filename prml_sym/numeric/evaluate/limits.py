"""Limits and infinite series, from values that must be seen to settle. The error is an estimate."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING

from flint import arb, ctx, fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import (
    USUAL_BITS,
    BeyondQuadrature,
    Unbounded,
    Undefined,
    meter,
    precision,
)
from prml_sym.numeric.arithmetic.matrices import Value, entries_of
from prml_sym.numeric.arithmetic.scalars import ZERO, Scalar, parts, plain
from prml_sym.numeric.evaluate import facts
from prml_sym.numeric.evaluate.quadrature import distance, magnitude
from prml_sym.numeric.evaluate.scope import Bound, Scope, index_binding
from prml_sym.terms import nodes as t
from prml_sym.terms import queries as q

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator

SERIES_LENGTHS = (96, 192, 384)
SEQUENCE_LENGTHS = (72, 109, 144)
"""One is odd, so that a sequence that alternates is seen to."""
FAR_STEPS, FAR_TERM_BUDGET = 30, 1000
SETTLED, GROWTH = 1e-9, 10**6
_NEARNESS = ((fmpq(7, 5), 50), (fmpq(11, 7), 100), (fmpq(13, 11), 200))
"""Distances from a target, as a factor and a number of halvings. The factors break up periodic patterns."""


def limit(evaluator: Evaluator, term: t.Limit, scope: Scope) -> Value:
    evaluator.estimated = True
    counted = (q.counters(part) for part in evaluator.vocabulary.reached([term.body]))
    if term.target == t.INFINITY and any(term.variable.key in keys for keys in counted):
        return _of_a_sequence(evaluator, term, scope)
    gaps = [factor / fmpq(2) ** halvings for factor, halvings in _NEARNESS]
    estimates = []
    with precision(max(ctx.prec, 1024)):
        if facts.is_infinite(term.target):
            paths = [[(1 if term.target == t.INFINITY else -1) / gap for gap in gaps]]
        else:
            target = evaluator.scalar(term.target, scope)
            paths = [[target + side * gap for gap in gaps] for side in (1, -1)]
        for path in paths:
            try:
                scopes = [scope.with_reaching({term.variable.key: Bound(x)}) for x in path]
                values = [evaluator.value(term.body, inside) for inside in scopes]
                least = [sum(arb(plain(e)).abs_lower() for e in entries_of(value)) for value in values]
                if least[2] > GROWTH * magnitude(values[1]) and least[1] > GROWTH * magnitude(values[0]):
                    raise Unbounded("a limit's body grows beyond all bounds")
                if distance(values[2], values[1]) > 2 * distance(values[1], values[0]) + _width(values):
                    raise BeyondQuadrature("a limit's body moves more as it nears its target")
                estimates.append(_settled(values))
            except Undefined:
                continue
    if not estimates and term.target == t.INFINITY:
        return _of_a_sequence(evaluator, term, scope)
    if not estimates:
        raise BeyondQuadrature("a limit's body has no value near its target")
    return _settled([estimates[0], estimates[-1]]) if len(estimates) > 1 else estimates[0]


def _of_a_sequence(evaluator: Evaluator, term: t.Limit, scope: Scope) -> Value:
    """The body has values only at whole numbers, and small ones alone can be afforded."""
    symbols = (part for part in evaluator.vocabulary.reached([term.body]) if isinstance(part, t.Symbol))
    if any(not s.scalar or (s.indices and s.key not in evaluator.vocabulary.definitions) for s in symbols):
        raise BeyondQuadrature("a limit in the size of arbitrary data need not exist")

    @cache
    def value(count: int) -> Value:
        return evaluator.value(term.body, scope.with_reaching({term.variable.key: Bound(fmpq(count))}))

    try:
        with precision(max(ctx.prec, 256)):
            ends = [value(count) for count in SEQUENCE_LENGTHS]
            if distance(ends[0], ends[-1]) + distance(ends[1], ends[-1]) < SETTLED * (
                1 + magnitude(ends[-1])
            ):
                return matrices.widened(ends[-1], 10 * distance(ends[0], ends[-1]) + 1e-30)
            if not distance(ends[1], ends[2]) < distance(ends[0], ends[1]):
                raise BeyondQuadrature("a sequence does not seem to settle")
            estimates = [_extrapolated(value, stride) for stride in (6, 8, 12)]
            if distance(estimates[0], estimates[-1]) > SETTLED * (1 + magnitude(estimates[-1])):
                raise BeyondQuadrature("a sequence does not settle as a series in 1/n does")
            return matrices.widened(estimates[-1], 10 * distance(estimates[0], estimates[-1]) + 1e-30)
    except Undefined:
        raise BeyondQuadrature("a limit's body has no value near its target") from None


def _width(values: Sequence[Value]) -> Scalar:
    return (
        sum(arb(part).rad() for value in values for entry in entries_of(value) for part in parts(entry)) * 4
    )


def _settled(values: Sequence[Value]) -> Value:
    """The last value, if the others lead to it: to many digits, or towards 0."""
    size, change = magnitude(values[-1]), distance(values[-1], values[-2])
    vanishing = magnitude(values[0]) < SETTLED**0.5 and size <= magnitude(values[0]) and change < SETTLED
    if not vanishing and not all(distance(values[-1], value) <= size * SETTLED**0.5 for value in values):
        raise BeyondQuadrature("a limit or a series does not seem to settle")
    return matrices.widened(values[-1], 10 * change + size * 1e-30)


def series(evaluator: Evaluator, term: t.Sum, scope: Scope) -> Value:
    evaluator.estimated = True
    whole = term.domain
    while isinstance(whole, t.Without):
        whole = whole.whole
    if not isinstance(whole, t.Range) or _runs_over_a_family(evaluator, term):
        raise BeyondQuadrature("an infinite sum of arbitrary terms need not converge")

    def part(index: int) -> Value:
        if facts.contains(evaluator, term.domain, fmpq(index), scope):
            return evaluator.value(term.body, scope.with_index(term.variable.key, index_binding(index)))
        return matrices.tabulate(*evaluator.size(term.shape, scope), lambda row, column: ZERO)

    if not facts.is_infinite(whole.lower):
        return one_sided(part, evaluator.integer(whole.lower, scope), 1)
    if not facts.is_infinite(whole.upper):
        return one_sided(part, evaluator.integer(whole.upper, scope), -1)
    return matrices.add(one_sided(part, 0, 1), one_sided(part, -1, -1))


def _runs_over_a_family(evaluator: Evaluator, term: t.Sum) -> bool:
    vocabulary = evaluator.vocabulary
    symbols = [part for part in vocabulary.reached([term.body]) if isinstance(part, t.Symbol)]
    bound = {term.variable.key} | {
        parameter.key
        for symbol in symbols
        if symbol.key in vocabulary.definitions
        for parameter in vocabulary.definitions[symbol.key].parameters
    }
    return any(
        index.free & bound for s in symbols if s.key not in vocabulary.definitions for index in s.indices
    )


def one_sided(part: Callable[[int], Value], start: int, direction: int) -> Value:
    if ctx.prec > USUAL_BITS:
        _check_far_terms(lambda n: part(start + direction * n))
    terms: list[Value] = []
    for length in SERIES_LENGTHS:
        terms += [matrices.multiply(arb(1), part(start + direction * n)) for n in range(len(terms), length)]
        sums = list(accumulate(terms, matrices.add))
        sizes = [magnitude(term) for term in terms]
        tail = sum(sizes[length * 3 // 4 :])
        if tail <= sum(sizes) * 1e-12:
            return matrices.widened(sums[-1], 100 * tail)
    if not sum(sizes[-16:]) < sum(sizes[length // 2 - 16 : length // 2]) * 0.75:
        raise BeyondQuadrature("a series does not seem to converge")
    return _settled([_extrapolated(lambda length: sums[length - 1], stride) for stride in (16, 22, 32)])


def _check_far_terms(part: Callable[[int], Value]) -> None:
    """Terms that rise again beyond those that are summed may hold any share of the sum."""
    sizes: list[Scalar] = []
    for step in range(FAR_STEPS):
        begun, place = meter.spent, int(SERIES_LENGTHS[0] / 2 * 1.4**step)
        sizes.append(magnitude(part(place)) + magnitude(part(place + 1)))
        if step > 1 and sizes[-1] > 1000 * max(sizes[-3:-1]) > 0:
            raise BeyondQuadrature("the terms of a series rise again")
        if meter.spent - begun > FAR_TERM_BUDGET:
            return


def _extrapolated(value: Callable[[int], Value], stride: int) -> Value:
    """Richardson's limit of a sequence whose error is a power series in 1/n. Strides are even."""
    lengths = range(stride, 12 * stride + 1, stride)
    total = matrices.multiply(ZERO, value(stride))
    for length in lengths:
        weight: Scalar = fmpq(1)
        for other in lengths:
            weight *= fmpq(length, length - other) if other != length else 1
        total = matrices.add(total, matrices.multiply(weight, value(length)))
    return total
