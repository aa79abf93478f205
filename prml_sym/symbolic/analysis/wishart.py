"""Means under a Wishart law of any size: of polynomials, the log determinant, and other Wishart kernels.

With ν degrees of freedom it is a sum of ν outer products of Gaussian vectors. So a product of entries is a
sum over the ways to pair their ends, with a factor ν for each loop. That polynomial holds for real ν too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from prml_sym.symbolic.analysis.dummies import Conditions, Dummy
from prml_sym.symbolic.analysis.kernels import kernel_of
from prml_sym.symbolic.atoms.elementary import exp, log
from prml_sym.symbolic.atoms.guards import delta
from prml_sym.symbolic.atoms.inverses import INVERSE, determinant, inverse
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.special import gamma, polygamma, reciprocal_gamma
from prml_sym.symbolic.atoms.sums import flatten, summation
from prml_sym.symbolic.atoms.symbols import REAL, SYMBOL
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.polynomial import Monomial, Poly, is_natural, mentioning, partition

MOST_DEGREE = 3


def wishart_average(poly: Poly, dummy: Dummy, conditions: Conditions, scale: Matrix, freedom: Matrix) -> Poly:
    total = dummy.ring.zero
    for monomial, coefficient in dummy.grouped(poly).items():
        tilted = _of_kernel(monomial, dummy, conditions, scale, freedom.cell)
        total += (_mean(monomial, dummy, scale, freedom.cell) if tilted is None else tilted) * coefficient
    return total


def _of_kernel(
    monomial: Monomial, dummy: Dummy, conditions: Conditions, scale: Matrix, freedom: Poly
) -> Poly | None:
    """The mean of |X|^s exp(-Tr(AX)/2) is the ratio of two Wishart normalisers."""
    ring, volume = dummy.ring, determinant(dummy.matrix)
    factors, bound = flatten(ring, monomial, mentioning(dummy.variable))
    own, weight = partition(factors, mentioning(dummy.variable))
    plain, others = partition(own, lambda atom: atom == volume.as_atom)
    kernel = kernel_of(others, dummy, lambda base: base == volume) if own else None
    if kernel is None or kernel.logarithms or (slope := _slope(kernel.exponent, dummy)) is None:
        return None
    power = kernel.powers.get(volume, ring.zero) + sum(count for _, count in plain)
    size, precision = dummy.shape[0], inverse(scale) - slope - slope.T
    if not conditions.are_positive(freedom + 2 * power + 1 - size) or not conditions.is_definite(precision):
        return None
    exponent = size * power * log(ring.coerce(2)) - freedom.over(2) * log(determinant(scale))
    exponent -= (freedom.over(2) + power) * log(determinant(precision))
    return summation(exp(exponent) * _gamma_ratio(size, freedom, power) * ring.monomial(weight), *bound)


def _slope(exponent: Poly, dummy: Dummy) -> Matrix | None:
    """If the exponent is the sum of B_ij X_ij, the matrix B."""
    ring, terms = dummy.ring, []
    for monomial, coefficient in dummy.grouped(exponent).items():
        factors, bound = flatten(ring, monomial, mentioning(dummy.variable))
        own, weight = partition(factors, mentioning(dummy.variable))
        if len(own) != 1 or own[0][1] != 1 or dummy.row_of(own[0][0]) is None:
            return None
        terms.append((ring.open(own[0][0]).parts, ring.monomial(weight), bound, coefficient))

    def entry(i: Poly, j: Poly) -> Poly:
        return ring.total(
            summation(delta(place[0], i) * delta(place[1], j) * weight, *bound) * coefficient
            for place, weight, bound, coefficient in terms
        )

    return Matrix.build(dummy.shape[0], dummy.shape[0], entry)


def _gamma_ratio(size: Poly, freedom: Poly, power: Poly) -> Poly:
    """Of the multivariate gamma function at ν/2 + s and at ν/2. If 2s is whole, it telescopes."""
    ring, halves = size.ring, (2 * power).constant
    if halves is not None and 0 <= halves <= 2 * MOST_DEGREE and halves % 1 == 0:
        return ring.product(
            gamma((freedom + n).over(2)) * reciprocal_gamma((freedom - size + n).over(2))
            for n in range(1, int(halves) + 1)
        )
    i = ring.variable(ring.one, size)
    start = (freedom + 1 - ring.index(i)).over(2)
    return exp(summation(log(gamma(start + power)) - log(gamma(start)), i))


def _mean(monomial: Monomial, dummy: Dummy, scale: Matrix, freedom: Poly) -> Poly:
    ring = dummy.ring
    if ring.monomial(monomial) == log(determinant(dummy.matrix)):
        size = dummy.shape[0]
        i = ring.variable(ring.one, size)
        digammas = summation(polygamma(0, (freedom + 1 - ring.index(i)).over(2)), i)
        return digammas + size * log(ring.coerce(2)) + log(determinant(scale))
    if INVERSE in ring.monomial(monomial).kinds and ring.monomial(monomial) == _against_its_inverse(dummy):
        return dummy.shape[0]
    factors, bound = flatten(ring, monomial, mentioning(dummy.variable))
    own, weight = partition(factors, mentioning(dummy.variable))
    ends: list[Poly] = []
    for atom, exponent in own:
        is_entry = atom[0].kind is SYMBOL and atom[0].label.key == REAL and is_natural(exponent)
        if not is_entry or len(ends) + 2 * exponent > 2 * MOST_DEGREE:
            raise Unsupported("the mean of such a function of a Wishart matrix")
        ends += ring.open(atom).parts[:2] * int(exponent)
    if any(map(dummy.is_in, ends)):
        raise Unsupported("the mean of an entry whose place is random")
    shares = (
        ring.product(scale.entry(ends[a], ends[b]) for a, b in pairs) * freedom ** _loops(pairs)
        for pairs in _pairings(range(len(ends)))
    )
    return summation(ring.total(shares) * ring.monomial(weight), *bound)


def _against_its_inverse(dummy: Dummy) -> Poly:
    """What a Gaussian with this precision leaves. The normal form does not know the dummy to be symmetric."""
    return (dummy.matrix.T @ inverse(dummy.matrix)).trace()


def _pairings(ends: Sequence[int]) -> Iterator[list[tuple[int, int]]]:
    if not ends:
        yield []
    for other in ends[1:]:
        yield from ([(ends[0], other), *rest] for rest in _pairings([e for e in ends[1:] if e != other]))


def _loops(pairs: list[tuple[int, int]]) -> int:
    """Ends 2n and 2n + 1 are those of entry n."""
    loop_of = list(range(len(pairs)))
    for first, second in pairs:
        old, new = loop_of[first // 2], loop_of[second // 2]
        loop_of = [new if loop == old else loop for loop in loop_of]
    return len(set(loop_of))
