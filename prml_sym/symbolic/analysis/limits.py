"""Limits, by expanding each atom about the point: in a Taylor series, or by its asymptotic series.

A limit passes through finite sums and smooth functions. It does not pass through an integral.
"""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction
from math import inf

from prml_sym.symbolic.analysis.dummies import Dummy, inside
from prml_sym.symbolic.analysis.expansions import (
    CONSTANT,
    LOGARITHM,
    Expansion,
    added,
    direction,
    leading_order,
)
from prml_sym.symbolic.atoms.elementary import ABS, EXP, LOG, POWER, SIGN, Function, log, pi
from prml_sym.symbolic.atoms.guards import GUARD
from prml_sym.symbolic.atoms.inverses import DETERMINANT, INVERSE, determinant, inverse, is_invertible
from prml_sym.symbolic.atoms.matrix import Matrix
from prml_sym.symbolic.atoms.rewriting import rebuilt
from prml_sym.symbolic.atoms.special import ARCTAN, COSINE, ERF, POLYGAMMA, RECIPROCAL_GAMMA, SINE
from prml_sym.symbolic.atoms.sums import SUM, summation
from prml_sym.symbolic.form.budget import Undefined, Unsupported
from prml_sym.symbolic.form.factoring import GROUP, base_of, reciprocal
from prml_sym.symbolic.form.polynomial import NEGATIVE, POSITIVE, Atom, Monomial, Poly, View, is_natural

DEPTHS = (0, 1, 2, 4)
HALF = Fraction(1, 2)


def one_sided_limit(poly: Poly, dummy: Dummy, target: Poly | None, side: int) -> Poly:
    """As the dummy nears the target from above (1) or below (-1). None is -∞ from above and ∞ from below."""
    small = Dummy.positive(dummy.ring)
    with inside(small):
        near = -reciprocal(small.value) * side if target is None else target + small.value * side
        moved = dummy.at(poly, near)
        failure = Unsupported("this limit")
        for depth in DEPTHS:
            try:
                return Expander(small, depth).limit(moved)
            except Unsupported as reason:
                failure = reason
        raise failure


class Expander:
    def __init__(self, small: Dummy, depth: int) -> None:
        self.small, self.ring = small, small.ring
        self.zero = Expansion(small.ring, depth, {}, inf, {})
        self._atoms: dict[Atom, Expansion] = {}

    def limit(self, poly: Poly) -> Poly:
        total = self.zero
        for monomial, coefficient in self.small.grouped(poly).items():
            term = self._of_monomial(monomial).unscaled()
            total += term.times(coefficient)
        growing, constant, _ = total.parts()
        if growing:
            raise Unsupported("a limit that is not seen to be finite")
        return constant

    def of(self, poly: Poly) -> Expansion:
        groups = self.small.grouped(poly).items()
        return sum((self._of_monomial(monomial).times(c) for monomial, c in groups), self.zero)

    def _of_monomial(self, monomial: Monomial) -> Expansion:
        """Exponentials are taken together, since their exponents may cancel."""
        self.ring.budget.spend(2 + len(monomial))
        result, exponent = self.zero.constant(1), self.ring.zero
        for atom, count in monomial:
            if atom[0].kind is EXP:
                exponent += self.ring.open(atom).operand * count
            elif atom == self.small.value.as_atom:
                result *= self.zero.like([((count, 0), self.ring.one)])
            else:
                if atom not in self._atoms:
                    self._atoms[atom] = self._of_atom(self.ring.open(atom))
                result *= self._atoms[atom].raised(count)
        return result * self.of(exponent).exp() if exponent else result

    def _of_atom(self, view: View) -> Expansion:
        kind = view.kind
        if kind is GROUP:
            return self.of(view.operand)
        if kind is LOG:
            return self.of(view.operand).log()
        if kind in (ABS, SIGN, GUARD):
            return self._by_sign(view)
        if kind is POWER:
            return self._of_power(*view.parts)
        if isinstance(kind, Function) or kind is POLYGAMMA:
            return self._of_function(view)
        if kind is SUM and not self._is_in_range(view):
            body = self.of(view.operand).unscaled()
            if all(c.variables.isdisjoint(view.bound) for c in body.scale.values()):
                terms = ((order, summation(c, *view.bound)) for order, c in body.terms.items())
                return body.like(terms, body.reach, body.scale)
        if kind in (INVERSE, DETERMINANT) and not self._is_smooth(view.raised()):
            return self._of_matrix(view)
        return self._smooth(view.raised(), self.of(self.small.value))

    def _of_matrix(self, view: View) -> Expansion:
        """The first term alone, where the matrix over a power of ε tends to an invertible one."""
        *place, cell = view.parts
        entries = self.of(cell).unscaled()
        order = leading_order(entries.terms)
        lead = Matrix.unbound(entries.terms[order], *view.bound)
        moves = self._is_in_range(view) or any(map(self.small.is_in, place))
        if moves or entries.scale or order[1] or not is_invertible(lead):
            raise Unsupported("the limit of an inverse or a determinant of such a matrix")
        if view.kind is INVERSE:
            return self.zero.like([((-order[0], 0), inverse(lead).entry(*place))], -order[0])
        scale = added([(LOGARITHM, lead.height * order[0])])
        return self.zero.like([(CONSTANT, determinant(lead))], 0, scale)

    def _is_in_range(self, view: View) -> bool:
        ends = (end for variable in view.bound for end in self.ring.spans[variable] if end is not None)
        return any(map(self.small.is_in, ends))

    def _by_sign(self, view: View) -> Expansion:
        operand = self.of(view.operand)
        if view.kind is ABS and not operand.scale and operand.valuation > 0 and not operand.terms:
            return operand
        sign = direction(operand.terms)
        if view.kind is GUARD:
            return self.zero.constant(int(bool(view.label & (POSITIVE if sign > 0 else NEGATIVE))))
        return operand.times(sign) if view.kind is ABS else self.zero.constant(sign)

    def _of_power(self, base: Poly, exponent: Poly) -> Expansion:
        knowledge, rate = self.ring.knowledge, self.of(exponent)
        is_small = not self.small.is_in(base) and all(map(knowledge.is_positive, (1 - base, 1 + base)))
        if is_small and not rate.scale and leading_order(rate.terms)[0] < 0 and direction(rate.terms) > 0:
            return self.zero.error(self.zero.depth)
        size = self.of(base)
        if direction(size.terms) < 0:
            raise Unsupported("the limit of a power of a negative base")
        return (rate * size.log()).exp()

    def _of_function(self, view: View) -> Expansion:
        operand = self.of(view.operand).unscaled()
        if operand.scale or operand.valuation < 0 or operand.parts()[0]:
            return self._at_infinity(view, operand)
        _, centre, small = operand.parts()
        if view.kind is RECIPROCAL_GAMMA and not centre:
            return operand * self._of_function(replace(view, parts=(view.operand + 1,)))
        return self._smooth(rebuilt(replace(view, parts=(centre + self.small.value,))), small)

    def _at_infinity(self, view: View, operand: Expansion) -> Expansion:
        if view.kind in (SINE, COSINE):
            return self.zero.error(-HALF)
        argument, sign = view.operand, direction(operand.terms)
        if operand.scale or operand.valuation >= 0:
            raise Unsupported("a limit of a function whose argument grows other than as a power")
        if view.kind is ERF:
            return self.zero.constant(sign) + self.zero.error(self.zero.depth)
        if view.kind is ARCTAN:
            rest = self._smooth(-ARCTAN.of(self.small.value), operand.raised(-1))
            return self.zero.constant(pi(self.ring) * HALF * sign) + rest
        inverse, error = reciprocal(argument), self.zero.error(-2 * operand.valuation)
        if sign > 0 and view.kind is RECIPROCAL_GAMMA:
            stirling = (argument - HALF) * log(argument) - argument + log(2 * pi(self.ring)) * HALF
            return (self.of(-stirling - inverse.over(12)) + error).exp()
        if sign > 0 and view.kind is POLYGAMMA and view.label == 0:
            return self.of(log(argument) - inverse * HALF - (inverse**2).over(12)) + error
        raise Unsupported("the limit of this function at infinity")

    def _smooth(self, function: Poly, argument: Expansion) -> Expansion:
        """A function of ε that is smooth at 0, at a vanishing argument."""
        if not self._is_smooth(function):
            raise Unsupported("a limit of something that is not known to be smooth there")
        slopes = [function]

        def derivative(count: int) -> Poly:
            while len(slopes) <= count:
                slopes.append(self.small.slope(slopes[-1]))
            value = self._at_zero(slopes[count])
            if value is None:
                raise Unsupported("a limit that needs a derivative with no known value")
            return value

        return argument.taylor(derivative)

    def _at_zero(self, poly: Poly) -> Poly | None:
        try:
            value = self.small.at(poly, self.ring.zero)
        except Undefined:
            return None
        return value if self.ring.knowledge.is_defined(value) else None

    def _is_smooth(self, poly: Poly) -> bool:
        for atom, exponent in (factor for monomial in self.small.grouped(poly) for factor in monomial):
            view = self.ring.open(atom)
            is_inner = atom != self.small.value.as_atom
            if is_inner and not (view.kind.is_continuous and all(map(self._is_smooth, view.parts))):
                return False
            value = None if self._is_in_range(view) else self._at_zero(base_of(poly, atom))
            needs_size = view.kind is ABS or not is_natural(exponent)
            if value is None or (needs_size and not self.ring.knowledge.is_nonzero(value)):
                return False
        return True
