"""Arithmetic on asymptotic expansions in a small positive ε.

An expansion is exp(scale) times a sum of terms c ε^p (ln ε)^k, and an error of less than ε^reach by some
power of ε. The scale is a sum of such terms that grow. Whatever cannot be compared is unsupported.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import ceil, factorial, inf

from prml_sym.symbolic.atoms.elementary import exp, log, rational_power
from prml_sym.symbolic.form.budget import Unsupported
from prml_sym.symbolic.form.factoring import lowest_terms, reciprocal
from prml_sym.symbolic.form.polynomial import NEGATIVE, POSITIVE, Poly, Rational
from prml_sym.symbolic.form.ring import Ring

Order = tuple[Rational, int]
"""The power of ε and that of its logarithm."""
Terms = dict[Order, Poly]
CONSTANT, LOGARITHM = (0, 0), (0, 1)
MOST_TAYLOR_TERMS = 8


def added(pairs: Iterable[tuple[Order, Poly]]) -> Terms:
    found: Terms = {}
    for order, coefficient in pairs:
        found[order] = found[order] + coefficient if order in found else coefficient
    return {order: lowest for order, coefficient in found.items() if (lowest := lowest_terms(coefficient))}


def scaled(terms: Terms, factor: Poly | Rational) -> list[tuple[Order, Poly]]:
    return [(order, coefficient * factor) for order, coefficient in terms.items()]


def leading_order(terms: Terms) -> Order:
    if not terms:
        raise Unsupported("a limit whose leading term was not found")
    return min(terms, key=lambda order: (order[0], -order[1]))


def direction(terms: Terms) -> int:
    """The sign for all small ε."""
    order = leading_order(terms)
    signs = terms[order].ring.knowledge.signs(terms[order])
    if signs not in (POSITIVE, NEGATIVE):
        raise Unsupported("a limit that turns on a sign that is not known")
    return (1 if signs == POSITIVE else -1) * (-1 if order[1] % 2 else 1)


@dataclass(frozen=True)
class Expansion:
    ring: Ring
    depth: int
    """How many powers of ε are kept after the first."""
    terms: Terms
    reach: Rational | float
    scale: Terms

    @property
    def valuation(self) -> Rational | float:
        return min((power for power, _ in self.terms), default=self.reach)

    def like(
        self, pairs: Iterable[tuple[Order, Poly]], reach: Rational | float = inf, scale: Terms | None = None
    ) -> Expansion:
        terms = added(pair for pair in pairs if pair[0][0] <= reach)
        deepest = min((power for power, _ in terms), default=inf) + self.depth
        if any(power > deepest for power, _ in terms):
            terms, reach = {order: c for order, c in terms.items() if order[0] <= deepest}, deepest
        return Expansion(self.ring, self.depth, terms, reach, scale or {})

    def constant(self, value: Poly | Rational) -> Expansion:
        return self.like([(CONSTANT, self.ring.coerce(value))])

    def error(self, reach: Rational | float) -> Expansion:
        return self.like((), reach)

    def __add__(self, other: Expansion) -> Expansion:
        if self.valuation == inf or other.valuation == inf:
            return other if self.valuation == inf else self
        if not added([*self.scale.items(), *scaled(other.scale, -1)]):
            return self.like(
                [*self.terms.items(), *other.terms.items()], min(self.reach, other.reach), self.scale
            )
        for small, large in ((self, other), (other, self)):
            if (reach := small._reach_beside(large)) is not None:
                return large.like(large.terms.items(), min(large.reach, reach), large.scale)
        raise Unsupported("a limit of terms whose rates cannot be compared")

    def _reach_beside(self, large: Expansion) -> Rational | float | None:
        """If this is negligible beside an expansion on another scale, the reach of the error that it is."""
        gap = added([*self.scale.items(), *scaled(large.scale, -1)])
        deepest = large.valuation + self.depth
        if leading_order(gap) != LOGARITHM:
            return deepest if direction(gap) < 0 else None
        least = large.valuation if large.terms else min(large.valuation, 0)
        for reach in sorted({deepest, self.valuation, least}, reverse=True):
            margin = self.valuation - reach
            assert not isinstance(margin, float)
            if reach >= least and self.ring.knowledge.is_positive(gap[LOGARITHM] + margin):
                return reach
        return None

    def __mul__(self, other: Expansion) -> Expansion:
        self.ring.budget.spend(2 + len(self.terms) * len(other.terms))
        reach = min(self.reach + other.valuation, other.reach + self.valuation)
        pairs = (
            ((p + q, k + n), a * b)
            for (p, k), a in self.terms.items()
            for (q, n), b in other.terms.items()
            if p + q <= reach
        )
        return self.like(pairs, reach, added([*self.scale.items(), *other.scale.items()]))

    def times(self, factor: Poly | Rational) -> Expansion:
        return self * self.constant(factor)

    def unscaled(self) -> Expansion:
        """The same with no scale, if that decays. If it grows, it stays."""
        return self + self.error(self.depth) if self.scale else self

    def parts(self) -> tuple[Terms, Poly, Expansion]:
        """What grows, the constant, and what vanishes."""
        plain = self.unscaled()
        if plain.scale or plain.reach < 0:
            raise Unsupported("a limit whose constant term was not reached")
        growing = {order: c for order, c in plain.terms.items() if order[0] <= 0 and order != CONSTANT}
        small = plain.like((pair for pair in plain.terms.items() if pair[0][0] > 0), plain.reach)
        return growing, plain.terms.get(CONSTANT, self.ring.zero), small

    def taylor(self, derivative: Callable[[int], Poly]) -> Expansion:
        """A smooth function of this vanishing expansion, given its derivatives at 0."""
        total, raised = self.constant(derivative(0)), self.constant(1)
        if not self.terms:
            return total + self
        count = min(ceil(self.depth / self.valuation), MOST_TAYLOR_TERMS)
        for n in range(1, count + 1):
            raised *= self
            total += raised.times(derivative(n).over(factorial(n)))
        return total + self.error(count * self.valuation)

    def _grows_as_a_power(self) -> bool:
        """Whether its scale is known to outgrow its terms, by some power of ε at least."""
        if not self.scale or not self.terms:
            return False
        if leading_order(self.scale) != LOGARITHM:
            return direction(self.scale) > 0
        return self.ring.knowledge.is_positive(-self.scale[LOGARITHM] - leading_order(self.terms)[0])

    def exp(self) -> Expansion:
        plain = self.unscaled()
        if plain._grows_as_a_power() and direction(plain.terms) < 0:
            return self.error(self.depth)
        growing, constant, small = plain.parts()
        shift = growing[LOGARITHM].offset if LOGARITHM in growing else 0
        scale = added([*growing.items(), (LOGARITHM, self.ring.coerce(-shift))])
        return self.like([((shift, 0), exp(constant))], scale=scale) * small.taylor(lambda n: self.ring.one)

    def _normalised(self) -> tuple[Poly, Rational, Expansion]:
        """c, p and u, if the terms are c ε^p (1 + u) with c not 0 and u vanishing."""
        order = leading_order(self.terms)
        lead, shift = self.terms[order], order[0]
        if order[1] or not self.ring.knowledge.is_nonzero(lead):
            raise Unsupported("a limit whose leading term may be zero")
        rest = (((p - shift, k), c * reciprocal(lead)) for (p, k), c in self.terms.items() if p != shift)
        return lead, shift, self.like(rest, self.reach - shift)

    def log(self) -> Expansion:
        """Of the absolute value."""
        lead, shift, small = self._normalised()
        head = self.like([*self.scale.items(), (CONSTANT, log(lead)), (LOGARITHM, self.ring.coerce(shift))])
        return head + small.taylor(lambda n: self.ring.coerce(n and (-1) ** (n - 1) * factorial(n - 1)))

    def raised(self, exponent: Rational) -> Expansion:
        if exponent.denominator == 1 and exponent >= 0:
            result = self.constant(1)
            for _ in range(int(exponent)):
                result *= self
            return result
        lead, shift, small = self._normalised()
        order, scale = (shift * exponent, 0), added(scaled(self.scale, exponent))
        head = self.like([(order, rational_power(lead, exponent))], scale=scale)
        return head * small.taylor(
            lambda n: self.ring.product(self.ring.coerce(exponent - k) for k in range(n))
        )
