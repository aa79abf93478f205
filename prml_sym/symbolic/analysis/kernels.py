"""Reads a monomial as powers of positive bases times an exponential, and integrates Euler's kernels.

On (0, ∞) those are x^(s-1) exp(-b x^q) and x^(s-1) (α + β x^q)^-r, and on (0, 1) x^(s-1) (1 - x^q)^(r-1).
A logarithm of a base comes in as the derivative by that base's exponent.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field

from prml_sym.symbolic.analysis.dummies import Conditions, Dummy
from prml_sym.symbolic.atoms.derivatives import derivative
from prml_sym.symbolic.atoms.elementary import ABS, EXP, LOG, POWER, exp, log
from prml_sym.symbolic.atoms.special import gamma, reciprocal_gamma
from prml_sym.symbolic.atoms.symbols import Use, replace_symbol, scalar_symbol
from prml_sym.symbolic.form.factoring import GROUP, lowest_terms, reciprocal
from prml_sym.symbolic.form.polynomial import Atom, Monomial, Poly, Rational, is_natural
from prml_sym.symbolic.form.ring import Ring
from prml_sym.terms.node import Key

MOST_LOGARITHMS = 4


@dataclass
class Kernel:
    """`sign` exp(`exponent`), times each base to its power, times the logarithm of each of `logarithms`."""

    dummy: Dummy
    is_positive: Callable[[Poly], bool]
    exponent: Poly
    sign: int = 1
    powers: dict[Poly, Poly] = field(default_factory=dict)
    logarithms: list[Poly] = field(default_factory=list)

    def take(self, atom: Atom, count: Rational) -> bool:
        """Multiply by a factor that mentions the dummy, if it is of a known sort."""
        ring = self.dummy.ring
        view = ring.open(atom)
        if self.dummy.row_of(atom) is not None:
            return self._take_signed(view.raised(), count)
        if view.kind is GROUP:
            return self._take_signed(view.operand, count)
        if view.kind is ABS:
            return self._take_size(view.operand, ring.coerce(count))
        if view.kind is POWER:
            base, power = view.parts
            is_plain = not self.dummy.is_in(power) and self.is_positive(base)
            return is_plain and self._take_size(base, power * count)
        if view.kind is EXP:
            return self._take_exponential(view.operand * count)
        is_logarithm = view.kind is LOG and is_natural(count) and count <= MOST_LOGARITHMS
        operand = self._oriented(view.operand) if is_logarithm else None
        self.logarithms += [] if operand is None else [operand] * int(count)
        return operand is not None and len(self.logarithms) <= MOST_LOGARITHMS

    def _oriented(self, base: Poly) -> Poly | None:
        return next((turned for turned in (base, -base) if self.is_positive(turned)), None)

    def _take_size(self, base: Poly, power: Poly) -> bool:
        if (oriented := self._oriented(base)) is not None:
            self.powers[oriented] = self.powers.get(oriented, base.ring.zero) + power
        return oriented is not None

    def _take_signed(self, base: Poly, count: Rational) -> bool:
        if count % 2 == 1 and not self.is_positive(base):
            self.sign = -self.sign
        return self._take_size(base, base.ring.coerce(count))

    def _take_exponential(self, operand: Poly) -> bool:
        ring = operand.ring
        for monomial, coefficient in self.dummy.grouped(operand).items():
            logarithm = ring.view(ring.monomial(monomial), LOG)
            if logarithm is None:
                self.exponent += ring.monomial(monomial) * coefficient
            elif not self._take_size(logarithm.operand, coefficient):
                return False
        return True


def kernel_of(
    monomial: Monomial, dummy: Dummy, is_positive: Callable[[Poly], bool] | None = None
) -> Kernel | None:
    """Every factor must mention the dummy."""
    kernel = Kernel(dummy, is_positive or dummy.ring.knowledge.is_positive, dummy.ring.zero)
    return kernel if all(kernel.take(*factor) for factor in monomial) else None


def positive_power(base: Poly, exponent: Poly) -> Poly:
    """The caller vouches that the base is positive."""
    return exp(lowest_terms(exponent) * log(base))


def fresh_key(ring: Ring, indices: int = 0) -> Key:
    return Key(f"#{ring.number(object())}", indices)


def _binomial(poly: Poly, dummy: Dummy) -> tuple[Poly, Poly, Poly] | None:
    """If `poly` is α + β x^q, then α, β and q."""
    groups = dummy.grouped(poly)
    constant = groups.pop((), poly.ring.zero)
    if len(groups) != 1:
        return None
    ((monomial, coefficient),) = groups.items()
    kernel = kernel_of(monomial, dummy)
    if kernel is None or kernel.exponent or kernel.logarithms or list(kernel.powers) != [dummy.value]:
        return None
    return constant, coefficient, kernel.powers[dummy.value]


def euler_integral(monomial: Monomial, dummy: Dummy, conditions: Conditions) -> Poly | None:
    """Over (0, ∞) or (0, 1), in which the dummy must be known to lie."""
    ring, kernel = dummy.ring, kernel_of(monomial, dummy)
    if kernel is None:
        return None
    others = [base for base in dict.fromkeys((*kernel.powers, *kernel.logarithms)) if base != dummy.value]
    if len(others) + bool(kernel.exponent) > 1:
        return None
    bases = [dummy.value, *others]
    powers = [kernel.powers.get(base, ring.zero) for base in bases]
    if dummy.region.second is None:
        formula = _gamma_or_beta_prime(kernel, others, powers, conditions)
    elif not kernel.exponent:
        formula = _beta(kernel, others, powers, conditions)
    else:
        return None
    if formula is None:
        return None
    if not kernel.logarithms:
        return formula(*powers) * kernel.sign
    keys = {base: fresh_key(ring) for base in bases}
    value = formula(
        *(power + scalar_symbol(ring, keys[base]) for base, power in zip(bases, powers, strict=True))
    )
    for base in kernel.logarithms:
        value = derivative(value, Use(keys[base], ring.one, ring.one))
    for key in keys.values():
        value = replace_symbol(value, key, lambda use: ring.zero)
    return value * kernel.sign


Formula = Callable[..., Poly]
"""An integral, from the powers of its bases."""


def _gamma_or_beta_prime(
    kernel: Kernel, others: list[Poly], powers: list[Poly], conditions: Conditions
) -> Formula | None:
    knowledge = kernel.dummy.ring.knowledge
    found = _binomial(others[0] if others else kernel.exponent, kernel.dummy)
    if found is None:
        return None
    constant, coefficient, degree = found
    size = next((turned for turned in (degree, -degree) if knowledge.is_positive(turned)), None)
    if size is None:
        return None
    step, width = reciprocal(degree), reciprocal(size)
    if not others:

        def gamma_formula(power: Poly) -> Poly:
            shape = lowest_terms((power + 1) * step)
            return gamma(shape) * positive_power(-coefficient, -shape) * width

        return gamma_formula if conditions.are_positive((powers[0] + 1) * step, -coefficient) else None

    def beta_prime_formula(power: Poly, outer: Poly) -> Poly:
        shape = lowest_terms((power + 1) * step)
        scale = positive_power(constant, outer + shape) * positive_power(coefficient, -shape)
        return scale * _beta_function(shape, -outer - shape) * width

    # ln(1 + x) is small near 0, so with it the plain kernel's conditions are not necessary.
    asked = conditions.unwritten if others[0] in kernel.logarithms else conditions
    shape = (powers[0] + 1) * step
    is_proper = conditions.unwritten.are_positive(constant, coefficient)
    return beta_prime_formula if is_proper and asked.are_positive(shape, -powers[1] - shape) else None


def _beta(kernel: Kernel, others: list[Poly], powers: list[Poly], conditions: Conditions) -> Formula | None:
    ring = kernel.dummy.ring
    found = _binomial(others[0] if others else 1 - kernel.dummy.value, kernel.dummy)
    if found is None or lowest_terms(found[0] + found[1]) or not ring.knowledge.is_positive(found[2]):
        return None
    constant, step = found[0], reciprocal(found[2])

    def formula(power: Poly, outer: Poly = ring.zero) -> Poly:
        shape = lowest_terms((power + 1) * step)
        if not outer:
            return reciprocal(power + 1)
        return positive_power(constant, outer) * _beta_function(shape, outer + 1) * step

    # A logarithm is small at one end, so with one the plain kernel's conditions are not necessary.
    asked = conditions.unwritten if kernel.logarithms and others else conditions
    return formula if asked.are_positive(*(power + 1 for power in powers)) else None


def _beta_function(first: Poly, second: Poly) -> Poly:
    return gamma(first) * gamma(second) * reciprocal_gamma(first + second)
