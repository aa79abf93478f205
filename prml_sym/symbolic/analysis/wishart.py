"""Means under a Wishart law of any size: of polynomials in the entries, and the log determinant.

With ν degrees of freedom it is a sum of ν outer products of Gaussian vectors. So a product of entries is a
sum over the ways to pair their ends, with a factor ν for each loop. That polynomial holds for real ν too.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from prml_sym.symbolic.analysis.dummies import Dummy
from prml_sym.symbolic.atoms.elementary import log
from prml_sym.symbolic.atoms.inverses import INVERSE, determinant, inverse
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.special import polygamma
from prml_sym.symbolic.atoms.sums import flatten, summation
from prml_sym.symbolic.atoms.symbols import REAL, SYMBOL
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.polynomial import Monomial, Poly, is_natural, mentioning, partition

MOST_DEGREE = 3


def wishart_average(poly: Poly, dummy: Dummy, scale: Matrix, freedom: Matrix) -> Poly:
    groups = dummy.grouped(poly).items()
    return dummy.ring.total(_mean(monomial, dummy, scale, freedom.cell) * c for monomial, c in groups)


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
