"""Means under the laws that are no integral of a kernel: counts with no end, and Wishart matrices."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import count, product
from math import factorial, prod
from typing import TYPE_CHECKING

from flint import arb, arb_mat, fmpq, fmpz

from prml_sym.numeric.arithmetic import matrices
from prml_sym.numeric.arithmetic.budget import BeyondQuadrature, Undefined, meter
from prml_sym.numeric.arithmetic.functions import divide, exp, gamma, polygamma, power
from prml_sym.numeric.arithmetic.matrices import Value, entries_of
from prml_sym.numeric.arithmetic.scalars import HALF, ONE, ZERO, Layer, Scalar, is_zero, sign
from prml_sym.numeric.evaluate import integration, limits
from prml_sym.numeric.evaluate.kernels import LeavesForm, kernels_of
from prml_sym.numeric.evaluate.quadrature import Integrand, distance, magnitude

if TYPE_CHECKING:
    from prml_sym.numeric.evaluate.evaluator import Evaluator

_Rule = list[tuple[Scalar, Scalar]]
"""Places, with their weights."""
_RICHEST_RULE, _AGREEMENT, _MOST_PLACES = 4, 1e-18, 400


def _poisson(rate: Scalar, ratio: Scalar, order: int) -> Scalar:
    return power(rate * ratio, fmpq(order)) * exp(rate * (ratio - 1))


def _geometric(p: Scalar, ratio: Scalar, order: int) -> Scalar:
    step = (1 - p) * ratio
    if sign(1 - step) <= 0:
        raise Undefined("a series does not converge")
    return p * factorial(order) * divide(power(step, fmpq(order)), power(1 - step, fmpq(order + 1)))


COUNTING: dict[str, tuple[Callable[[Scalar, int], Scalar], Callable[[Scalar, Scalar, int], Scalar]]] = {
    "Poisson": (lambda rate, k: divide(power(rate, fmpq(k)) * exp(-rate), gamma(fmpq(k + 1))), _poisson),
    "GeomFailures": (lambda p, k: power(1 - p, fmpq(k)) * p, _geometric),
}
"""The chance of k, and the mean of ratio^k times k(k - 1)... to `order` factors."""


def over_counts(evaluator: Evaluator, body: Integrand, family: str, parameter: Scalar) -> Value:
    chance, falling = COUNTING[family]

    def closed(entry: Scalar, level: int) -> Scalar:
        total = ZERO
        for kernel in kernels_of(entry, level):
            if kernel.ends is not None or not is_zero(kernel.quadratic):
                raise LeavesForm(level)
            for degree, coefficient in enumerate(kernel.polynomial):
                for order in () if is_zero(coefficient) else range(degree + 1):
                    ways = fmpq(fmpz.stirling_s2(degree, order))
                    total += coefficient * ways * falling(parameter, exp(kernel.linear), order)
        return total

    with evaluator.coordinates.next() as is_held:
        if is_held:
            return body(ONE)
        if (value := integration.in_closed_form(body, "line", closed)) is not None:
            return value
        evaluator.estimated = True
        return limits.one_sided(lambda k: matrices.multiply(chance(parameter, k), body(fmpq(k))), 0, 1)


def over_wishart(evaluator: Evaluator, body: Integrand, scale: Value, freedom: Scalar) -> Value:
    """By Bartlett's factors, with rules that are exact for low powers and logarithms of them.

    A value counts only if the next richer rule, which has other places, gives it too.
    """
    if isinstance(freedom, Layer):
        raise BeyondQuadrature("the degrees of freedom of a Wishart law are varied")
    evaluator.estimated = True
    values = (_by_rule(body, matrices.cholesky(scale), freedom, richness) for richness in count(1))
    before = next(values)
    for _ in range(_RICHEST_RULE - 1):
        value = next(values)
        if (change := distance(value, before)) <= (1 + magnitude(value)) * _AGREEMENT:
            return matrices.widened(value, 10 * change)
        before = value
    if matrices.size_of(scale) == (1, 1):
        return _over_gamma(evaluator, body, freedom * HALF, divide(HALF, entries_of(scale)[0]))
    raise BeyondQuadrature("the mean of such a function of a Wishart matrix is not computed")


def _over_gamma(evaluator: Evaluator, body: Integrand, shape: Scalar, rate: Scalar) -> Value:
    """The Wishart law of size 1, under which any function can be integrated."""
    height = divide(power(rate, shape), gamma(shape))

    def weighted(x: Scalar) -> Value:
        return matrices.multiply(body(x), height * power(x, shape - 1) * exp(-rate * x))

    return integration.integrate(evaluator, weighted, ZERO, None)


def _by_rule(body: Integrand, root: Value, freedom: Scalar, richness: int) -> Value:
    size = matrices.size_of(root)[0]
    below = [(row, column) for row in range(size) for column in range(row)]
    rules = [_chi_rule(freedom - row, richness) for row in range(size)]
    rules += [_normal_rule(richness)] * len(below)
    if prod(map(len, rules)) > _MOST_PLACES:
        raise BeyondQuadrature("a Wishart matrix is too large")

    def shares() -> Iterator[Value]:
        for choice in product(*rules):
            meter.charge(size**3)
            places = [(row, row) for row in range(size)] + below
            cells = {place: value for place, (value, _) in zip(places, choice, strict=True)}
            entries = [cells.get((row, column), ZERO) for row in range(size) for column in range(size)]
            factor = matrices.multiply(root, matrices.matrix(size, size, entries))
            weight = prod((weight for _, weight in choice), start=ONE)
            yield matrices.multiply(weight, body(matrices.multiply(factor, matrices.transpose(factor))))

    return reduce(matrices.add, shares())


def _chi_rule(freedom: Scalar, richness: int) -> _Rule:
    """For the root of a chi-squared variable c: exact for ln c, and for 1, c, 1/c, c^2 and c^3 in turn."""
    half = freedom * HALF
    powers = [n for n in (0, 1, -1, 2, 3)[: richness + 1] if sign(half + n) > 0]
    roots = [fmpq(n + 1, 2) + fmpq(richness, 7) for n in range(len(powers) + 1)]
    rows = [[2 * arb(root).log() for root in roots], *([root ** (2 * n) for root in roots] for n in powers)]
    means = [
        polygamma(0, half) + arb(2).log(),
        *(fmpq(2) ** n * gamma(half + n) / gamma(half) for n in powers),
    ]
    weights = arb_mat(rows).solve(arb_mat([[mean] for mean in means])).entries()
    return list(zip(roots, weights, strict=True))


def _normal_rule(richness: int) -> _Rule:
    """Gauss and Hermite's, with from two to five places."""
    six, ten = arb(6).sqrt(), arb(10).sqrt()
    squares: _Rule = [
        [(ONE, HALF)],
        [(fmpq(3), fmpq(1, 6))],
        [(3 + way * six, (3 - way * six) / 12) for way in (1, -1)],
        [(5 + way * ten, (7 - 2 * way * ten) / 60) for way in (1, -1)],
    ][richness - 1]
    rule = [(side * power(square, HALF), weight) for square, weight in squares for side in (1, -1)]
    return rule if richness % 2 else [*rule, (ZERO, 1 - sum(weight for _, weight in rule))]
