"""Expectations, over just the random variables that the body turns out to read.

The body is evaluated until it reads a variable that has no value yet. That variable is then averaged over,
parents first, and the body starts again. A `Random` group has a finite distribution, which is summed exactly.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, reduce
from typing import TYPE_CHECKING

from flint import arb, fmpq

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import BeyondQuadrature, Undefined, meter
from prml_sym.numeric.arithmetic.functions import divide, exp, gamma, power
from prml_sym.numeric.arithmetic.matrices import Size, Value, entries_of
from prml_sym.numeric.arithmetic.scalars import HALF, ONE, ZERO, Scalar
from prml_sym.numeric.evaluate import conditioning, facts, integration, moments, named_laws
from prml_sym.numeric.evaluate.convergence import absolutely
from prml_sym.numeric.evaluate.quadrature import Integrand
from prml_sym.numeric.evaluate.scope import ROOT, Bound, Chance, Scope
from prml_sym.numeric.evaluate.vocabulary import Law, Vocabulary
from prml_sym.terms import abbreviations
from prml_sym.terms import nodes as t
from prml_sym.terms.node import Node

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator, Indices


class _Unchosen(Exception):
    def __init__(self, choice: Hashable, source: Law | t.Random, indices: Indices = ()) -> None:
        self.choice, self.source, self.indices = choice, source, indices


def random_value(
    evaluator: Evaluator,
    symbol: t.Symbol,
    indices: Indices,
    arguments: Sequence[Value],
    size: Size,
    chance: Chance,
) -> Value:
    if not arguments and (symbol.key, indices) in chance.outcomes:
        return chance.outcomes[symbol.key, indices]
    group = evaluator.vocabulary.groups.get(symbol.key)
    if group is not None:
        member = indices[:1] if group.independent_members else ()
        if (group, member) not in chance.outcomes:
            raise _Unchosen((group, member), group)
        alike = (1,) * len(member) + indices[len(member) :]
        outcome = conditioning.tied(
            evaluator.vocabulary, group, symbol, alike, chance.outcomes[group, member]
        )
        return evaluator.free_value(symbol, alike, arguments, size, outcome)
    if arguments:
        raise BeyondQuadrature("a function cannot be given a density")
    for law in evaluator.vocabulary.laws[symbol.key]:
        if _member_scope(evaluator, law, indices, ROOT) is not None:
            raise _Unchosen((symbol.key, indices), law, indices)
    return evaluator.free_value(symbol, indices, arguments, size)


def _member_scope(evaluator: Evaluator, law: Law, indices: Indices, scope: Scope) -> Scope | None:
    return facts.matches(evaluator, law.quantifiers, law.head.indices, [fmpq(i) for i in indices], scope)


def expectation(evaluator: Evaluator, term: t.Expectation, scope: Scope) -> Value:
    # An inner expectation is computed once, so it does not add to the dimension of an outer one.
    held, weight = conditioning.conditions(evaluator, term.given, scope)
    depth, evaluator.quadrature_depth = evaluator.quadrature_depth, 0

    def mean(body: Callable[[Scope], Value]) -> Value:
        return _average(evaluator, body, scope.with_chance(Chance(dict(held))))

    def average() -> Value:
        if weight is None:
            return mean(lambda at: evaluator.value(term.body, at))
        total = mean(lambda at: matrices.multiply(weight(at), evaluator.value(term.body, at)))
        return matrices.multiply(total, divide(ONE, mean(weight)))

    try:
        return absolutely(evaluator, average, _may_diverge(evaluator.vocabulary, term.body))
    finally:
        evaluator.quadrature_depth = depth


@lru_cache(maxsize=1024)
def _may_diverge(vocabulary: Vocabulary, body: t.Term) -> bool:
    """False for a polynomial in variables that have all their moments."""
    densities = [law.density for key in vocabulary.needs(body) for law in vocabulary.laws.get(key, ())]
    parts = vocabulary.reached([body, *(parameter for each in densities for parameter in each.parameters)])
    return any(density.family in ("St", "Cauchy", "InvGam") for density in densities) or any(
        not vocabulary.laws.keys().isdisjoint(vocabulary.needs(operand))
        for part in parts
        for operand in _beyond_polynomials(part)
    )


def _beyond_polynomials(part: Node) -> Sequence[Node]:
    match part:
        case t.Div(_, denominator):
            return (denominator,)
        case t.Power(_, t.Number(value)) if value >= 0:
            return ()
        case t.Power() | t.Call() | t.Density() | t.Integral() | t.Limit():
            return part.children
        case t.Symbol():
            return part.arguments
    return ()


def _average(evaluator: Evaluator, body: Callable[[Scope], Value], scope: Scope) -> Value:
    try:
        return body(scope)
    except _Unchosen as found:
        unchosen = found
    while isinstance(unchosen.source, Law):
        law = unchosen.source
        home = _member_scope(evaluator, law, unchosen.indices, scope.inside_definition())
        if home is None:
            raise Undefined("a random variable has no distribution")
        try:
            # A random spread is chosen before a random mean, which can then stay in closed form.
            parameters = [evaluator.value(part, home) for part in law.density.parameters[::-1]][::-1]
            break
        except _Unchosen as parent:
            meter.charge(100)
            unchosen = parent

    def given(outcome: Value) -> Value:
        assert scope.chance is not None
        chance = Chance({**scope.chance.outcomes, unchosen.choice: outcome})
        return _average(evaluator, body, scope.with_chance(chance))

    if isinstance(unchosen.source, t.Random):
        weights = evaluator.probabilities(unchosen.source)
        return _total(evaluator, (matrices.multiply(w, given(outcome)) for outcome, w in enumerate(weights)))
    assert home is not None
    return _over_law(evaluator, given, law, parameters, home)


def _total(evaluator: Evaluator, values: Iterable[Value]) -> Value:
    """Over the outcomes of a discrete variable. To hold it is to weigh them so that they do not cancel."""
    with evaluator.coordinates.next() as is_held:
        if is_held:
            values = (matrices.multiply(fmpq(37, 71 + 13 * n), value) for n, value in enumerate(values))
        return reduce(matrices.add, values)


def _over_law(evaluator: Evaluator, body: Integrand, law: Law, parameters: list[Value], home: Scope) -> Value:
    density = law.density
    if image := abbreviations.image_of(density):
        return _through(evaluator, body, law._replace(density=image.source), image.values, home)
    if density.family == "Wishart":
        return named_laws.over_wishart(evaluator, body, *parameters)
    if density.family in named_laws.COUNTING:
        return named_laws.over_counts(evaluator, body, density.family, parameters[0])
    if density.family == "Normal":
        return _over_normal(evaluator, body, *parameters)
    if density.family == "Dir":
        return _over_dirichlet(evaluator, body, entries_of(parameters[0]), [])
    if density.family == "Beta":
        return _over_beta(evaluator, body, *parameters)
    if density.family == "Gam":
        shape, rate = parameters
        closed = _by_moments(evaluator, body, lambda n: _rising(shape, n) * power(rate, fmpq(-n)))
        if closed is not None:
            return closed
    value = t.Symbol("the value", law.head.sizes)
    formula = t.Density(density.family, value, density.parameters)

    def weighted(x: Value) -> Value:
        return matrices.multiply(evaluator.value(formula, home.with_index(value.key, Bound(x))), body(x))

    size = evaluator.size(value.shape, home)
    if density.family == "Mult":
        trials = evaluator.integer(density.parameters[1], home)
        return _total(
            evaluator, (weighted(matrices.matrix(*size, n)) for n in _compositions(trials, size[0]))
        )
    support = abbreviations.support(density)
    if facts.is_continuous(support):
        return integration.over_domain(evaluator, weighted, support, size, home)
    return _total(evaluator, (weighted(each.value) for each in facts.elements(evaluator, support, home)))


def _through(evaluator: Evaluator, body: Integrand, law: Law, values: Sequence[t.Term], home: Scope) -> Value:
    """`law` is that of the variable of which the `values` are functions."""
    source = law.density.value
    assert isinstance(source, t.Symbol)

    def given(x: Value) -> Value:
        outcomes = (body(evaluator.value(value, home.with_index(source.key, Bound(x)))) for value in values)
        return matrices.multiply(fmpq(1, len(values)), reduce(matrices.add, outcomes))

    return _over_law(evaluator, given, law, [evaluator.value(p, home) for p in law.density.parameters], home)


def _over_normal(evaluator: Evaluator, body: Integrand, mean: Value, covariance: Value) -> Value:
    root, size = matrices.cholesky(covariance), len(entries_of(mean))
    scale = (2 * arb.pi()).rsqrt() ** size

    def weighted(standard: list[Scalar]) -> Value:
        x = matrices.add(mean, matrices.multiply(root, matrices.matrix(size, 1, standard)))
        return matrices.multiply(body(x), exp(-matrices.dot(standard, standard) * HALF) * scale)

    return integration.over_space(evaluator, weighted, size, [])


def _over_beta(evaluator: Evaluator, body: Integrand, a: Scalar, b: Scalar) -> Value:
    closed = _by_moments(evaluator, body, lambda n: divide(_rising(a, n), _rising(a + b, n)))
    if closed is not None:
        return closed
    scale = divide(gamma(a + b), gamma(a) * gamma(b))
    return integration.integrate(
        evaluator,
        lambda x: matrices.multiply(body(x), scale * power(x, a - 1) * power(1 - x, b - 1)),
        ZERO,
        ONE,
    )


def _over_dirichlet(
    evaluator: Evaluator, body: Integrand, counts: list[Scalar], fixed: list[Scalar]
) -> Value:
    """By breaking a stick: each entry's share of what is left has a beta distribution."""
    rest = ONE - sum(fixed, ZERO)
    if len(counts) == 1:
        return body(matrices.matrix(len(fixed) + 1, 1, [*fixed, rest]))

    def given(share: Scalar) -> Value:
        return _over_dirichlet(evaluator, body, counts[1:], [*fixed, share * rest])

    return _over_beta(evaluator, given, counts[0], sum(counts[1:], ZERO))


def _by_moments(evaluator: Evaluator, body: Integrand, moment: Callable[[int], Scalar]) -> Value | None:
    with evaluator.coordinates.next() as is_held:
        if is_held:
            return None
        return integration.in_closed_form(
            body, "line", lambda entry, level: moments.by_moments(entry, level, moment)
        )


def _rising(start: Scalar, length: int) -> Scalar:
    return reduce(lambda product, step: product * (start + step), range(length), ONE)


def _compositions(total: int, length: int) -> Iterator[list[Scalar]]:
    if length == 1:
        yield [fmpq(total)]
        return
    for first in range(total + 1):
        yield from ([fmpq(first), *rest] for rest in _compositions(total - first, length - 1))
